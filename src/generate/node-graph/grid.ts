import type { Box } from '../../core/geometry/loops.ts';
import type { Grid } from '../../core/kernels/grid.ts';

export type { Grid };

/** The smallest grid that covers a box. */
export function gridOver({ minX, minZ, maxX, maxZ }: Box, cellM: number): Grid {
  const column = Math.floor(minX / cellM);
  const row = Math.floor(minZ / cellM);
  return { column, row, columns: Math.ceil(maxX / cellM) - column + 1, rows: Math.ceil(maxZ / cellM) - row + 1, cellM };
}

/** The first and the last column and row of the squares that a box touches. */
export const squaresOver = ({ minX, minZ, maxX, maxZ }: Box, sideM: number) =>
  [minX, minZ, maxX, maxZ].map((m) => Math.floor(m / sideM));

/** The grid with `cells` more samples on every side. */
export const withMargin = ({ column, row, columns, rows, cellM }: Grid, cells: number): Grid => ({
  column: column - cells,
  row: row - cells,
  columns: columns + 2 * cells,
  rows: rows + 2 * cells,
  cellM,
});

export const boxOfGrid = ({ column, row, columns, rows, cellM }: Grid): Box => ({
  minX: column * cellM,
  minZ: row * cellM,
  maxX: (column + columns - 1) * cellM,
  maxZ: (row + rows - 1) * cellM,
});

/** Fills a grid from a function of the place. `index` finds the same place in other samples of that grid. */
export function fillGrid(grid: Grid, valueAt: (x: number, z: number, index: number) => number): Float32Array {
  const { column, row, columns, rows, cellM } = grid;
  const values = new Float32Array(columns * rows);
  for (let j = 0, index = 0; j < rows; j++) {
    for (let i = 0; i < columns; i++, index++) values[index] = valueAt((column + i) * cellM, (row + j) * cellM, index);
  }
  return values;
}
