import { describe, expect, it } from 'vitest';
import { length2 } from '../../src/core/geometry/vector.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { cellAt, neighboursOf, walkCells, walkEdges, wayTo } from '../../src/generate/island/land/cells/walks.ts';
import { landOfHeights } from '../../src/generate/island/land/land.ts';
import {
  continueNaturalIsland,
  makeNaturalIsland,
  NATURAL_STEPS,
} from '../../src/generate/island/land/natural-island.ts';
import { growRealms } from '../../src/generate/island/land/realms.ts';
import { regionOf } from '../../src/generate/island/land/regions.ts';
import { allCells, SMALL, sumOf } from './support.ts';

const THREE_CELLS_M = 73;
const TINY = { ...SMALL, cellCount: 3000 };
const island = makeNaturalIsland(TINY);

describe('the steps', () => {
  it('run in order as far as asked, and go on from there to the same island', () => {
    const names: string[] = [];
    const half = makeNaturalIsland(TINY, { until: 'rivers', onStep: (name) => names.push(name) });
    expect(half.channels).toBeUndefined();
    const whole = continueNaturalIsland(structuredClone(half), { onStep: (name) => names.push(name) });
    expect(names).toEqual(NATURAL_STEPS);
    expect(whole.marks.suitability).toEqual(island.marks.suitability);
    expect(whole.realms).toEqual(island.realms);
  });

  it('feed a replaced result to those after it', () => {
    const { rivers, replaced } = makeNaturalIsland(TINY, {
      until: 'rivers',
      replace: {
        climate(_, usual) {
          const climate = usual();
          return { ...climate, rainMm: { ...climate.rainMm, values: climate.rainMm.values.map((mm) => 2 * mm) } };
        },
      },
    });
    expect(replaced).toEqual(['climate']);
    expect(sumOf(rivers.rainM3ps) / sumOf(island.rivers.rainM3ps)).toBeCloseTo(2);
  });

  it('rain more on the side that the wind comes from', () => {
    const [west, east] = [270, 90].map((windDeg) => makeNaturalIsland({ windDeg }, { until: 'climate' }).climate);
    const { values, side } = west.relief.y;
    const gains = (sign: number) =>
      [...values.keys()]
        .filter((at) => sign * (values[at + 4] - values[at - 4]) > 40 && at % side > 4)
        .map((at) => west.rainMm.values[at] / east.rainMm.values[at]);
    const [facingWest, facingEast] = [1, -1].map((sign) => sumOf(gains(sign)) / gains(sign).length);
    expect(facingWest).toBeGreaterThan(1.3);
    expect(facingEast).toBeLessThan(0.8);
  });

  it('walk between cells and along their edges by nearly straight ways', () => {
    const { cells } = island;
    const [from, to] = [cellAt(cells, -600, -300), cellAt(cells, 700, 200)];
    const straightM = length2(cells.x[to] - cells.x[from], cells.z[to] - cells.z[from]);
    const walk = walkCells(cells, [from]);
    expect(wayTo(walk, to).every((cell, i, way) => i === 0 || neighboursOf(cells, cell).includes(way[i - 1]))).toBe(
      true,
    );
    const [first, last] = [from, to].map((cell) => cells.edgeCorner[cells.firstEdge[cell]]);
    for (const lengthM of [walk.cost[to], walkEdges(cells, [first]).cost[last]]) {
      expect(lengthM / straightM).toBeGreaterThan(0.95);
      expect(lengthM / straightM).toBeLessThan(1.4);
    }
  });

  it('find a kind of region that the user defines', () => {
    const holds = (cell: number) => island.cells.x[cell] > 0;
    const { regions } = continueNaturalIsland(
      { ...island, regions: undefined },
      { regionKinds: [{ name: 'east woods', within: 'forest', holds }] },
    );
    const own = allCells(island).filter((cell) => regionOf(regions, 'east woods', cell));
    expect(own.length).toBeGreaterThan(0);
    expect(own).toEqual(allCells(island).filter((cell) => holds(cell) && regionOf(regions, 'forest', cell)));
  });
});

describe('realms', () => {
  /** The median x of the border between capitals at -600 and 300, which on a plain is -150. */
  function borderX(heightAt: (x: number, z: number) => number): number {
    const made = makeNaturalIsland(
      { ...SMALL, rainMm: 3000 },
      {
        until: 'rivers',
        replace: {
          land: ({ cells }) =>
            landOfHeights(
              cells,
              cells.x.map((x, cell) => heightAt(x, cells.z[cell])),
            ),
        },
      },
    );
    const { cells } = made;
    const { realm } = growRealms(made, [cellAt(cells, -600, 600), cellAt(cells, 300, 600)]);
    const border = allCells(made).filter(
      (cell) => realm[cell] === 0 && cells.z[cell] > 300 && neighboursOf(cells, cell).some((next) => realm[next] === 1),
    );
    return border.map((cell) => cells.x[cell]).sort((a, b) => a - b)[border.length >> 1];
  }

  it('meet on a ridge that is not midway', () => {
    expect(Math.abs(borderX((x) => 5 + Math.max(0, 70 - Math.abs(x - 50) / 3)) - 50)).toBeLessThan(THREE_CELLS_M);
  });

  it('meet at a river that is not midway', () => {
    expect(Math.abs(borderX((x, z) => 14 - z / 100 + Math.abs(x - 50) / 60) - 50)).toBeLessThan(THREE_CELLS_M);
  });

  it('share out all the land, each round its capital', () => {
    const { realm, all, travelM } = island.realms;
    expect(allCells(island).filter((cell) => realm[cell] < 0 !== Boolean(island.land.isSea[cell]))).toEqual([]);
    expect(all.map(({ capital }) => [realm[capital], travelM[capital]])).toEqual([
      [0, 0],
      [1, 0],
    ]);
    expect(travelM.every(Number.isFinite)).toBe(true);
  });
});

describe('bad input', () => {
  const limitIn = (make: () => unknown) => {
    try {
      make();
    } catch (error) {
      if (error instanceof InputError) return Number(/at (?:most|least) (\d+)/.exec(error.message)?.[1]);
    }
    return Number.NaN;
  };

  it.each([
    ['realms', 64, 1, 'realms'],
    ['seaLevelM', 200, 3, 'land'],
    ['cellCount', 2000, -1, 'climate'],
  ] as const)('names a limit of %s that holds', (key, asked, beyond, until) => {
    const sizeM = key === 'cellCount' ? 6000 : TINY.sizeM;
    const make = (value: number) => () => makeNaturalIsland({ ...TINY, sizeM, [key]: value }, { until });
    const limit = limitIn(make(asked));
    expect(make(limit)).not.toThrow();
    expect(make(limit + beyond)).toThrow(InputError);
  });

  it.each<[RegExp, () => unknown]>([
    [/mountains/, () => makeNaturalIsland({ mountains: 2 })],
    [/sizeM/, () => makeNaturalIsland({ sizeM: Number.NaN })],
    [/rainMm/, () => makeNaturalIsland({ rainmm: 1 } as never)],
    [/"rivers"/, () => makeNaturalIsland({}, { until: 'river' as never })],
    [/returned nothing/, () => makeNaturalIsland({}, { replace: { climate: () => undefined as never } })],
    [/not a finite/, () => landOfHeights(island.cells, island.cells.x.map(Math.sqrt))],
    [/"forest"/, () => regionOf(island.regions, 'forrest', 0)],
  ])('is refused with %s', (message, make) => expect(make).toThrow(message));
});
