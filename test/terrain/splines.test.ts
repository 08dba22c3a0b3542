import { expect, test } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { bentToPins } from '../../src/scenery/terrain/land/plate.ts';
import { controlsOver, refinedToPins, SparseSpline, surfaceOf } from '../../src/scenery/terrain/land/splines.ts';

const STEPS = [-400_000, -33, -16, -1, 4, 15, 32, 400_000];
const CELLS = STEPS.flatMap((row) => STEPS.map((column) => [column, row]));
const level = () => 0;

function randomPins(count: number, heightAt: (x: number, z: number) => number) {
  const random = new Random(count);
  return Array.from({ length: count }, () => {
    const [x, z] = [random.range(-128, 128), random.range(-64, 64)];
    return { x, y: heightAt(x, z), z, weightM: 10 };
  });
}

test('a sparse spline keeps each control apart, across blocks and on both sides of the origin', () => {
  const spline = new SparseSpline(2);
  for (const [i, [column, row]] of CELLS.entries()) spline.spread(2 * column + 1, 2 * row + 1, i);
  const heights = CELLS.map(([column, row]) => spline.heightAt(2 * column + 1, 2 * row + 1));
  const squaredWeights = 0.75 ** 2 + 2 * 0.125 ** 2;
  expect(heights).toEqual(CELLS.map((_, i) => squaredWeights ** 2 * i));
  expect(spline.heightAt(900, 900)).toBe(0);
});

test('a plate without tension takes the plane of its pins, out to its corners', () => {
  const plane = (x: number, z: number) => 5 + 0.1 * x - 0.3 * z;
  const grid = controlsOver({ minX: -256, minZ: -64, maxX: 128, maxZ: 64 }, 16, level);
  const plate = { stiffnessM: 8, carryM: Infinity, returnM: Infinity, slopeReachM: 0 };
  const heightAt = surfaceOf(bentToPins(grid, level, randomPins(12, plane), plate));
  for (const x of [-256, 3, 128]) for (const z of [-64, 64]) expect(heightAt(x, z)).toBeCloseTo(plane(x, z), 5);
});

test('fine splines are the same to the bit without the pins that are over 32 m away', () => {
  const pins = randomPins(900, (x, z) => Math.sin(x / 9) + Math.cos(z / 7));
  const [whole, near] = [pins, pins.filter(({ x }) => x < 32)].map((own) => refinedToPins(level, own, 8, 4));
  for (let z = -60; z < 60; z += 1.7) expect(near(7.9, z)).toBe(whole(7.9, z));
  expect(Math.max(...pins.map(({ x, y, z }) => Math.abs(whole(x, z) - y)))).toBeLessThan(0.5);
});
