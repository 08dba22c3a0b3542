import { clamp } from '../../core/geometry/vector.ts';

/** Heights in rows from north to south. NaN is a void. */
export interface Samples {
  columns: number;
  rows: number;
  heights: Float32Array;
}

/** Samples laid on the world's plan; `x` and `z` are the place of the first. */
export interface HeightGrid extends Samples {
  x: number;
  z: number;
  cellM: number;
}

/** The Catmull-Rom curve from `b` to `c`. */
export const cubic = (a: number, b: number, c: number, d: number, t: number) =>
  b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));

function cubicInRow({ columns, rows, heights }: Samples, column: number, row: number, t: number): number {
  const start = clamp(row, 0, rows - 1) * columns;
  const b = heights[start + column];
  const c = heights[start + column + 1];
  const a = column > 0 ? heights[start + column - 1] : 2 * b - c;
  return cubic(a, b, c, column + 2 < columns ? heights[start + column + 2] : 2 * c - b, t);
}

/** A smooth height between the samples; past the border, that at the border. NaN beside a void. */
export function smoothSample(samples: Samples, atColumn: number, atRow: number): number {
  const u = clamp(atColumn, 0, samples.columns - 1);
  const v = clamp(atRow, 0, samples.rows - 1);
  const column = Math.min(Math.floor(u), samples.columns - 2);
  const row = Math.min(Math.floor(v), samples.rows - 2);
  const b = cubicInRow(samples, column, row, u - column);
  const c = cubicInRow(samples, column, row + 1, u - column);
  const a = row > 0 ? cubicInRow(samples, column, row - 1, u - column) : 2 * b - c;
  const d = row + 2 < samples.rows ? cubicInRow(samples, column, row + 2, u - column) : 2 * c - b;
  return cubic(a, b, c, d, v - row);
}

/** A weighted mean of the four samples round a place, leaving voids out. NaN where voids have most of the weight. */
export function linearSample({ columns, rows, heights }: Samples, atColumn: number, atRow: number): number {
  const u = clamp(atColumn, 0, columns - 1);
  const v = clamp(atRow, 0, rows - 1);
  let sum = 0;
  let known = 0;
  for (let row = Math.floor(v); row <= Math.ceil(v); row++) {
    for (let column = Math.floor(u); column <= Math.ceil(u); column++) {
      const y = heights[row * columns + column];
      if (Number.isNaN(y)) continue;
      const weight = (1 - Math.abs(u - column)) * (1 - Math.abs(v - row));
      sum += weight * y;
      known += weight;
    }
  }
  return known >= 0.5 ? sum / known : Number.NaN;
}

export const gridHeightAt = (grid: HeightGrid, x: number, z: number) =>
  smoothSample(grid, (x - grid.x) / grid.cellM, (z - grid.z) / grid.cellM);
