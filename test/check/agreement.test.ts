import { describe, expect, it } from 'vitest';
import { length2, type Vec3 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { findFaults } from '../../src/pipeline/check/check-built.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { inspectBuilt } from '../support/judges.ts';
import { readScene } from '../support/paths.ts';

/** The inspector names one point for each 10 m square. */
const NEARBY_M = 15;

/** Moves some corners of the road, a little or a lot, and the start of one lane. */
function spoil({ parts, lanes }: BuiltWorld, random: Random): void {
  const roads = parts.filter(({ surface }) => surface === 'road');
  for (const byM of [0.2, 0.2, 1, 3]) {
    const { positions } = random.pick(roads);
    const at = random.int(positions.length / 3) * 3;
    for (let axis = 0; axis < 3; axis++) positions[at + axis] += random.range(-byM, byM) / (axis === 1 ? 4 : 1);
  }
  const { points } = random.pick(lanes);
  points[0] = [points[0][0] + random.range(0.2, 1), points[0][1], points[0][2]];
}

describe('check and the inspector', () => {
  it.each([1, 2, 3])('find the same faults in a spoilt crossroads (%i)', async (seed) => {
    const built = buildWorld(readScene('roads/crossroads-on-a-slope'), { check: false });
    spoil(built, new Random(seed));
    const ours = findFaults(built);
    const theirs = (await inspectBuilt(built)).faults.map(({ kind, at }) => ({ kind, at: at as Vec3 }));
    type Spot = (typeof theirs)[number];
    const isAmong =
      (others: Spot[]) =>
      ({ kind, at }: Spot) =>
        others.some((other) => other.kind === kind && length2(other.at[0] - at[0], other.at[2] - at[2]) < NEARBY_M);
    expect(theirs.length).toBeGreaterThan(0);
    expect(theirs.filter(isAmong(ours))).toEqual(theirs);
    expect(ours.filter(isAmong(theirs)).length).toBe(ours.length);
  });
});
