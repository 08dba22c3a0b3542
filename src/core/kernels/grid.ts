/**
 * A window on the lattice that has a sample at every multiple of `cellM`. Samples lie in rows from north to south, and
 * the first is at x = `column * cellM`, z = `row * cellM`.
 */
export interface Grid {
  column: number;
  row: number;
  columns: number;
  rows: number;
  cellM: number;
}
