import type { Mesh } from '../../../world/built/mesh.ts';

/** Samples on a square of the plan, in rows from north to south. */
export interface Canvas {
  x: number;
  z: number;
  cellM: number;
  size: number;
}

/** A triangle in the canvas's columns and rows. */
export interface Facet {
  columns: number[];
  rows: number[];
  lowY: number;
  highY: number;
  /** Rise per metre down its steepest line. */
  slope: number;
  /** Of its plane, also beyond its sides. */
  heightAt(column: number, row: number): number;
  /** Whether it reaches into the square that extends `radius` cells each way from a place. */
  touches(column: number, row: number, radius: number): boolean;
}

/** A sample on a triangle's side belongs to it. */
const ON_SIDE = 1e-7;

/** The faces of a mesh that look up. */
export function* facetsOf({ positions: p, indices }: Mesh, canvas: Canvas): Generator<Facet> {
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    const u = corners.map((at) => (p[at] - canvas.x) / canvas.cellM);
    const v = corners.map((at) => (p[at + 2] - canvas.z) / canvas.cellM);
    const y = corners.map((at) => p[at + 1]);
    const area = (v[1] - v[0]) * (u[2] - u[0]) - (u[1] - u[0]) * (v[2] - v[0]);
    if (!(area > 0)) continue;
    const byColumn = ((v[1] - v[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (v[2] - v[0])) / area;
    const byRow = ((y[1] - y[0]) * (u[2] - u[0]) - (u[1] - u[0]) * (y[2] - y[0])) / area;
    const insideOf = (a: number, b: number, column: number, row: number, radius: number) =>
      (v[b] - v[a]) * (column - u[a]) - (u[b] - u[a]) * (row - v[a]) >=
      -(radius + ON_SIDE) * (Math.abs(u[b] - u[a]) + Math.abs(v[b] - v[a]));
    yield {
      columns: u,
      rows: v,
      lowY: Math.min(...y),
      highY: Math.max(...y),
      slope: Math.sqrt(byColumn * byColumn + byRow * byRow) / canvas.cellM,
      heightAt: (column, row) => y[0] + byColumn * (column - u[0]) + byRow * (row - v[0]),
      touches: (column, row, radius) =>
        insideOf(0, 1, column, row, radius) &&
        insideOf(1, 2, column, row, radius) &&
        insideOf(2, 0, column, row, radius),
    };
  }
}

/** Visits the samples within `radius` cells of the facet: with 0 those on it, with 1 all that shape the ground there. */
export function eachSample(
  facet: Facet,
  { size }: Canvas,
  radius: number,
  visit: (index: number, column: number, row: number) => void,
): void {
  const first = (values: number[]) => Math.max(0, Math.ceil(Math.min(...values) - radius - ON_SIDE));
  const last = (values: number[]) => Math.min(size - 1, Math.floor(Math.max(...values) + radius + ON_SIDE));
  const [firstColumn, lastColumn, lastRow] = [first(facet.columns), last(facet.columns), last(facet.rows)];
  for (let row = first(facet.rows); row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      if (facet.touches(column, row, radius)) visit(row * size + column, column, row);
    }
  }
}
