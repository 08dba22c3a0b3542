import { expect, it } from 'vitest';
import { nearestShare } from '../../src/core/geometry/polyline.ts';
import { lerp3 } from '../../src/core/geometry/vec3.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { LanePaths } from '../../src/roads/conflicts/lane-paths.ts';
import { jointsOf } from '../../src/roads/conflicts/topology.ts';
import { LaneIndex } from '../../src/runtime/spatial/lane-index.ts';
import { Locator } from '../../src/runtime/traffic/network/locator.ts';

const random = new Random(3);
const near = ([x, y, z]: Vec3, reachM: number): Vec3 => [
  x + random.range(-reachM, reachM),
  y + random.range(-2, 2),
  z + random.range(-reachM, reachM),
];
const lanes = Array.from({ length: 60 }, (_, lane) => {
  const points = [near([0, 0, 0], 200)];
  while (points.length <= lane % 6) points.push(near(points.at(-1), 30));
  return { points };
});
const locatorOf = (own) => new Locator(new LanePaths(own, jointsOf(own.map(() => []))));
const [index, grid] = [locatorOf(lanes), new LaneIndex(lanes)];
const inPlan = ([x, , z]: Vec3) => ({ x, z });

/** From a point to each segment of a lane, in plan and in space. */
const distancesTo = (at: Vec3, { points }: { points: Vec3[] }) =>
  points.map((a, i) => {
    const b = points[i + 1] ?? points[i - 1] ?? a;
    const [x, y, z] = lerp3(a, b, nearestShare(inPlan(a), inPlan(b), inPlan(at)));
    return { planM: Math.hypot(x - at[0], z - at[2]), spaceM: Math.hypot(x - at[0], y - at[1], z - at[2]) };
  });

it('finds the lanes that a search of every segment finds', () => {
  for (let i = 0; i < 200; i++) {
    const at = near([0, 0, 0], 300);
    const [x, y, z] = at;
    const all = lanes.map((lane) => distancesTo(at, lane));
    expect(index.nearest(x, z, y).apartM).toBeCloseTo(Math.min(...all.flat().map(({ spaceM }) => spaceM)), 9);
    expect(grid.locate({ x, y, z }, 1, { distanceM: 0, lateralM: 0 })).toBe(index.nearest(x, z, y).lane);

    const radiusM = random.range(0, 60);
    const expected = all.flatMap((segments, lane) => {
      const reached = segments.filter(({ planM }) => planM <= radiusM).map(({ spaceM }) => spaceM);
      return reached.length > 0 ? { lane, apartM: expect.closeTo(Math.min(...reached), 9) } : [];
    });
    expect(index.within(x, z, radiusM, y)).toMatchObject(expected);
  }
});

it('finds nothing where there are no lanes', () => {
  expect(locatorOf([]).nearest(0, 0)).toBeUndefined();
  expect(locatorOf([]).within(0, 0, 100)).toEqual([]);
});
