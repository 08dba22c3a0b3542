import { expect, test } from 'vitest';
import { SparseGrid } from '../../src/scenery/terrain/land/sparse-grid.ts';

const STEPS = [-4000, -33, -17, -16, -1, 0, 1, 15, 16, 31, 4000];
const CELLS = STEPS.flatMap((row) => STEPS.map((column) => [column, row]));

test('a sparse grid keeps each cell apart, across blocks and on both sides of the origin', () => {
  const grid = new SparseGrid();
  for (const [i, [column, row]] of CELLS.entries()) {
    expect(grid.at(column, row)).toBe(0);
    grid.add(column, row, i);
  }
  for (const [column, row] of CELLS) grid.add(column, row, 0.5);
  expect(CELLS.map(([column, row]) => grid.at(column, row))).toEqual(CELLS.map((_, i) => i + 0.5));
});

test('dividing one grid by another leaves untouched cells at 0', () => {
  const [sums, weights] = [new SparseGrid(), new SparseGrid()];
  sums.add(-3, 20, 6);
  weights.add(-3, 20, 4);
  sums.divideBy(weights);
  expect([sums.at(-3, 20), sums.at(-2, 20), sums.at(500, 0)]).toEqual([1.5, 0, 0]);
});
