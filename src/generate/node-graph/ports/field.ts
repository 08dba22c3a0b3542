import type { Grid } from '../grid.ts';

/** A height in metres, or a mask from 0 to 1, at every place. */
export interface Field {
  /** The values on a grid of any spacing, in a new array that is the caller's to change. */
  sample(grid: Grid): Float32Array;
  /** The value at any place, between the samples of the graph's own spacing: smooth for heights, linear for masks. */
  at(x: number, z: number): number;
}

/** How a node makes a field. The value of a sample must not depend on which window it is asked for in. */
export type FieldMaker = (grid: Grid) => Float32Array;

export const constantField = (value: number): Field => ({
  sample: ({ columns, rows }) => new Float32Array(columns * rows).fill(value),
  at: () => value,
});
