import { describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { bearing, distance, type Point, shifted } from '../../src/core/geometry/vector.ts';
import { COUNTRYSIDE, createLandscape, type Graph, type GraphSpline, gridOver } from '../../src/generate.ts';

const SEEDS = Array.from({ length: 6 }, (_, i) => i + 1);

/** Steep hills, which give rivers far more trouble than the countryside's swell does. */
const hilly = (settings = {}): Graph => ({
  version: 1,
  nodes: {
    hills: { type: 'noise', settings: { sizeM: 4000, octaves: 4, minY: 0, maxY: 160 } },
    rivers: { type: 'rivers', inputs: { ground: 'hills' }, settings },
  },
  outputs: { height: 'rivers.height', water: 'rivers.level' },
});

function riversOf(graph: Graph, seed: number, halfM: number) {
  const landscape = createLandscape(graph, { seed });
  const splines = landscape.output('rivers', 'splines');
  const middle = { x: seed % 2 ? 0 : 5_000_000, z: 0 };
  const levelAt = ({ x, z }: Point) => landscape.water?.at(x, z) as number;
  const groundAt = ({ x, z }: Point) => landscape.height.at(x, z);
  const next = ({ points, ends }: GraphSpline) =>
    splines.within(boxOf(points.slice(-1), 1)).find((other) => other.ends?.[0] === ends?.[1]);
  return { reaches: splines.within(boxOf([middle], halfM)), levelAt, groundAt, next };
}

describe.each([
  ['the countryside', COUNTRYSIDE, 1500],
  ['steep hills', hilly(), 1200],
  ['wide rivers close together', hilly({ spacingM: 800, widthM: 40, lakeShare: 0.6 }), 800],
])('the rivers of %s', (_, graph, halfM) => {
  const worlds = SEEDS.map((seed) => riversOf(graph, seed, halfM));

  it('fall all the way and are never dry, with no step where they join', () => {
    let fallM = 0;
    for (const { reaches, levelAt, groundAt } of worlds) {
      for (const { id, points } of reaches) {
        let lowestY = Infinity;
        for (const point of points) {
          const y = levelAt(point);
          expect(y - lowestY, id).toBeLessThan(0.01);
          // The reaches of a confluence end at one height, so this also ties them together.
          expect(Math.abs(y - (point.y as number)), id).toBeLessThan(0.05);
          expect(y - groundAt(point), id).toBeGreaterThan(1);
          lowestY = Math.min(lowestY, y);
        }
        fallM += levelAt(points[0]) - lowestY;
      }
    }
    expect(fallM).toBeGreaterThan(10 * SEEDS.length);
  });

  it('lie between banks that are higher than the water', () => {
    let banks = 0;
    for (const { reaches, levelAt, groundAt } of worlds) {
      for (const { id, points } of reaches) {
        for (let i = 4; i < points.length - 1; i += 8) {
          const middle = { ...points[i], headingRad: bearing(points[i - 1], points[i + 1]) };
          for (const side of [-1, 1]) {
            const across = Array.from({ length: 25 }, (_, step) => shifted(middle, 0, 2 * side * step));
            const shore = across.findIndex((place) => groundAt(place) > levelAt(place));
            // A lake, or a tributary, lies on this side.
            if (shore < 0) continue;
            const bank = shifted(middle, 0, side * (2 * shore + 8));
            if (groundAt(bank) < levelAt(bank) + 1) continue;
            expect(groundAt(bank), id).toBeGreaterThan(levelAt(middle));
            banks++;
          }
        }
      }
    }
    expect(banks).toBeGreaterThan(50 * SEEDS.length);
  });

  it('end in a level lake', () => {
    for (const { reaches, levelAt, groundAt, next } of worlds.filter(({ reaches }) => reaches.length > 0)) {
      let [last] = reaches;
      for (let reach = next(last); reach; reach = next(reach)) last = reach;
      const end = last.points[last.points.length - 1];
      for (const headingRad of [0, 1, 2, 3, 4, 5]) {
        const place = shifted({ ...end, headingRad }, 40, 0);
        expect(groundAt(place)).toBeLessThan(levelAt(place));
        expect(levelAt(place)).toBeCloseTo(levelAt(end), 2);
      }
    }
  });

  it('meet only at their ends', () => {
    for (const { reaches } of worlds) {
      for (const [i, { id, points }] of reaches.entries()) {
        const middle = points.slice(20, -20);
        const gapsM = reaches
          .slice(i + 1)
          .flatMap((other) => other.points.map((point) => Math.min(...middle.map((own) => distance(own, point)))));
        expect(Math.min(...gapsM), id).toBeGreaterThan(45);
      }
    }
  });
});

it('the countryside has water nowhere but in its rivers and lakes', () => {
  for (const seed of SEEDS) {
    const landscape = createLandscape(COUNTRYSIDE, { seed });
    const grid = gridOver(boxOf([{ x: 0, z: 0 }], 3000), 40);
    const [ground, level, shore] = ['ground', 'water.level', 'rivers.shore'].map((wire) =>
      landscape.output(wire, 'height').sample(grid),
    );
    expect(
      shore.filter((fromShoreM, i) => Math.abs(fromShoreM) > 0.1 && fromShoreM < 0 !== ground[i] < level[i]),
    ).toHaveLength(0);
  }
});
