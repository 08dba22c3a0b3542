import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { areaOf, intersection } from '../../src/core/geometry/polygons.ts';
import { createLandscape, defineNode, fillGrid, type Graph, gridOver, setting } from '../../src/generate.ts';

const formula = defineNode({
  type: 'formula',
  outputs: { height: 'height' },
  settings: { of: z.enum(['x', 'z', 'bowl']), scale: setting.number(1) },
  create: (_, { of, scale }) => ({
    height: (grid) => fillGrid(grid, (x, z) => scale * { x, z, bowl: x * x }[of]),
  }),
});
const SOURCES: Graph['nodes'] = {
  x: { type: 'formula', settings: { of: 'x' } },
  z: { type: 'formula', settings: { of: 'z' } },
  bowl: { type: 'formula', settings: { of: 'bowl' } },
  east: { type: 'threshold', inputs: { value: 'x' }, settings: { level: 2 } },
};
const files = new Map([
  ['ramp.png', encode({ width: 2, height: 2, channels: 1, data: Uint8Array.of(0, 255, 0, 255) })],
]);

type Inputs = Record<string, string | number>;

function landscapeWith(type: string, inputs: Inputs, settings = {}, more: Graph['nodes'] = {}) {
  const nodes = { ...SOURCES, ...more, it: { type, inputs, settings } };
  return createLandscape({ version: 1, nodes, outputs: { height: 'x' } }, { nodeTypes: [formula], files });
}

/** At z = 8. */
function valuesOf(type: string, inputs: Inputs, settings: object, xs: number[], port = 'it') {
  const field = landscapeWith(type, inputs, settings).output(port, 'field');
  return xs.map((x) => Number(field.at(x, 8).toFixed(2)) + 0);
}

const square = (halfM: number, x = 0) => boxOf([{ x, z: 0 }], halfM);

describe('heights and masks', () => {
  const range = { fromLow: 0, fromHigh: 16, toLow: 10, toHigh: 20 };
  const image = { file: 'ramp.png', sizeM: 80, x: 40, maxY: 10 };
  const disc = { x: 40, z: 8, radiusM: 32, hardness: 0.5 };
  // biome-ignore format: a table
  const cases: [type: string, inputs: Inputs, settings: object, xs: number[], expected: number[], port?: string][] = [
    ['remap', { value: 'x' }, range, [-8, 4, 24], [10, 12.5, 20]],
    ['remap', { value: 'x' }, { ...range, shape: 'linear' }, [-8, 24], [5, 25]],
    ['remap', { value: 'x' }, { ...range, shape: 'smooth' }, [4, 8], [11.56, 15]],
    ['remap', { value: 'x' }, { fromHigh: 16, shape: 'linear' }, [-8, 4, 24], [0, 0.25, 1], 'it.mask'],
    ['curve', { value: 'x' }, { points: [[0, 1], [8, 5], [16, 5], [32, 0]] }, [-4, 8, 12, 40], [1, 5, 5, 0]],
    ['terrace', { value: 'x' }, { step: 40, levelShare: 0.6 }, [-8, 8, 20, 32, 48], [0, 0, 20, 40, 40]],
    ['math', { a: 'x', b: 'z' }, { operation: 'subtract' }, [20], [12]],
    ['math', { a: 'x', b: 'z' }, { operation: 'difference' }, [4, 20], [4, 12]],
    ['math', { a: 24, b: 'x' }, { operation: 'divide' }, [0, 12], [0, 2]],
    ['math', { a: 'x', b: 'z' }, { operation: 'min' }, [4, 12], [4, 8]],
    ['blend', { a: 'x', b: 100, mask: 0.25 }, {}, [20], [40]],
    ['threshold', { value: 'x' }, { level: 8, softness: 16, keep: 'below' }, [0, 8, 16], [1, 0.5, 0]],
    ['slope', { ground: 'bowl' }, {}, [-4, 0, 20], [8, 0, 40]],
    ['blur', { value: 'x' }, { radiusM: 300 }, [-400, 4], [-400, 4]],
    ['blur', { value: 'east' }, { radiusM: 8 }, [-4, 0, 4, 8], [0, 0.26, 0.74, 1]],
    ['image', {}, image, [-40, 20, 100], [0, 2.5, 10]],
    ['image', {}, { ...image, beyond: 'repeat' }, [-20, 100], [7.5, 2.5]],
    ['image', {}, { ...image, beyond: 'mirror' }, [-20, 100], [0.25, 0.75], 'it.mask'],
    ['stamps', { ground: 'x' }, { stamps: [{ ...disc, heightM: 10 }] }, [40, 56, 64, 72], [50, 66, 69, 72]],
    ['stamps', { ground: 'x' }, { stamps: [{ ...disc, mode: 'lower' }] }, [40], [20]],
    ['stamps', { ground: 'x' }, { stamps: [{ ...disc, mode: 'level' }] }, [28, 56, 80], [40, 40, 80]],
    ['stamps', { ground: 'x' }, { stamps: [disc] }, [40, 64, 80], [1, 0.5, 0], 'it.mask'],
    ['water', { ground: 'x', level: 6 }, { shoreM: 4 }, [4, 8, 12], [1, 0.5, 0], 'it.wet'],
  ];
  it.each(cases)('%s of %j with %j', (type, inputs, settings, xs, expected, port) => {
    expect(valuesOf(type, inputs, settings, xs, port)).toEqual(expected);
  });

  it('warp moves places, but no farther than it may', () => {
    const grid = gridOver(square(400), 4);
    const warped = landscapeWith('warp', { value: 'x' }, { amountM: 50, sizeM: 150 }).output('it', 'height');
    const heights = warped.sample(grid);
    const shiftsM = fillGrid(grid, (x, _, i) => Math.abs(heights[i] - x)).sort();
    expect(shiftsM.at(-1)).toBeGreaterThan(25);
    expect(shiftsM.at(-1)).toBeLessThanOrEqual(50);
  });

  it.each(['perlin', 'simplex', 'ridged', 'cell'])('%s noise keeps to its range, and is its node’s own', (kind) => {
    const settings = { kind, sizeM: 100, minY: 20, maxY: 30 };
    const landscape = landscapeWith('noise', {}, settings, {
      other: { type: 'noise', settings },
      renamed: { type: 'noise', settings, seed: 'it' },
    });
    const [own, other, renamed] = ['it', 'other', 'renamed'].map((id) =>
      landscape.output(id, 'height').sample(gridOver(square(400), 16)),
    );
    expect(own).not.toEqual(other);
    expect(own).toEqual(renamed);
    expect(Math.min(...own)).toBeGreaterThanOrEqual(20);
    expect(Math.max(...own)).toBeLessThanOrEqual(30);
    expect(Math.max(...own) - Math.min(...own)).toBeGreaterThan(4);
  });
});

describe('points', () => {
  const lattice = { lattice: { type: 'scatter', settings: { spacingM: 10, randomness: 0 } } };
  const pointsOf = (type: string, inputs: Inputs, settings = {}) =>
    landscapeWith(type, { points: 'lattice', ...inputs }, settings, lattice).output('it', 'points');

  it('are filtered by a mask, as a chance or as a limit', () => {
    expect(pointsOf('filter', { mask: 'east' }, { above: 0.5 }).within(square(100))).toHaveLength(200);
    expect(pointsOf('filter', { mask: 0.25 }).within(square(500)).length / 10_000).toBeCloseTo(0.25, 1);
  });

  it('are dropped onto the ground, and placed by hand', () => {
    expect(pointsOf('drop', { ground: 'x' }, { liftM: 2 }).within(square(2, 15))).toEqual([]);
    const [first] = pointsOf('drop', { ground: 'x' }, { liftM: 2 }).within(square(10));
    expect(first).toMatchObject({ x: -5, y: -3, z: -5 });
    expect(pointsOf('points', {}, { points: [{ x: 1, z: 2 }] }).within(square(3))).toMatchObject([{ x: 1, z: 2 }]);
  });

  it('are in one box each, when jitter takes them over its border', () => {
    const points = pointsOf('jitter', {}, { amountM: 30 });
    const idsIn = (minX: number, maxX: number) => points.within({ ...square(50), minX, maxX }).map(({ id }) => id);
    expect([...idsIn(-50, 0), ...idsIn(0, 50)].sort()).toEqual(idsIn(-50, 50).sort());
    expect(points.within(square(50)).every(({ x }) => x % 5 !== 0)).toBe(true);
  });
});

describe('results', () => {
  it('lays colours over each other by their masks', () => {
    const red = { red: { type: 'color', settings: { color: '#ff0000' } } };
    const over = landscapeWith('color', { under: 'red', mask: 'east' }, { color: '#0000ff', strength: 0.5 }, red);
    const colorsAt = [-20, 20].map((x) => {
      const out = new Float32Array(3);
      over.output('it', 'colors').paint(x, 0, out);
      return [...out];
    });
    expect(colorsAt.flat()).toEqual([1, 0, 0, 0.5, 0, 0.5]);
  });

  it('lays out fields that fill the mask, keep apart, and have their rows inside and hedges outside', () => {
    const rows = { rows: { type: 'rows', inputs: { parcels: 'it' }, settings: { cover: 'vines' } } };
    const landscape = landscapeWith('parcels', { mask: 'east' }, { covers: ['vines', 'hay'] }, rows);
    const { parcels } = landscape.output('it', 'colors');
    const fields = parcels?.within(square(500, 400)) ?? [];
    expect(fields.flatMap(({ outline }) => outline).filter(({ x }) => x < 0)).toEqual([]);
    const shared = fields.flatMap((a, i) => fields.slice(0, i).flatMap((b) => intersection([a.outline], [b.outline])));
    expect(shared).toEqual([]);
    const box = square(300, 500);
    const inBox = intersection(
      fields.map(({ outline }) => outline),
      [[0, 1, 2, 3].map((k) => ({ x: k < 2 ? box.minX : box.maxX, z: k % 3 ? box.maxZ : box.minZ }))],
    );
    expect(areaOf(inBox) / 600 ** 2).toBeGreaterThan(0.85);
    const coversAt = (wire: string) =>
      new Set(
        landscape
          .output(wire, 'points')
          .within(box)
          .map(({ x, z }) => parcels?.at(x, z)?.cover),
      );
    expect(coversAt('rows')).toEqual(new Set(['vines']));
    expect(coversAt('it.hedges')).toEqual(new Set([undefined]));
  });
});
