import type { MeshBuilder } from './mesh-builder.ts';

export interface SweepCorner {
  x: number;
  y: number;
  z: number;
  u: number;
  v: number;
}

const scratch: SweepCorner = { x: 0, y: 0, z: 0, u: 0, v: 0 };

/**
 * Joins `rows` cross-sections of `columns` corners each into one smooth sheet; sweep twice for a crease. With rows that
 * advance away from you and columns that run from left to right, the sheet faces up. Vertices are added row by row.
 */
export function sweep(
  mesh: MeshBuilder,
  rows: number,
  columns: number,
  place: (row: number, column: number, corner: SweepCorner) => void,
): void {
  mesh.reserve(rows * columns, Math.max(0, 2 * (rows - 1) * (columns - 1)));
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      place(row, column, scratch);
      const at = mesh.vertex(scratch.x, scratch.y, scratch.z, scratch.u, scratch.v);
      if (row > 0 && column > 0) mesh.quad(at - columns - 1, at - columns, at, at - 1);
    }
  }
}
