import type { Point } from '../../../../core/geometry/vector.ts';
import type { Cells } from '../island.ts';
import { nextHalfedge } from './cells.ts';

/**
 * The closed lines, along the edges of cells, round those for which `holds` is true. Outer lines run one way and
 * holes the other. The cells on the square's border count as outside.
 */
export function outlinesOf(cells: Cells, holds: (cell: number) => unknown): Point[][] {
  const { triangles, halfedges, cornerX, cornerZ } = cells;
  const inside = cells.onBorder.map((isBorder, cell) => Number(!isBorder && Boolean(holds(cell))));
  const leaves = (edge: number) => inside[triangles[edge]] && !inside[triangles[nextHalfedge(edge)]];
  const isWalked = new Uint8Array(triangles.length);
  const outlines: Point[][] = [];
  for (let first = 0; first < triangles.length; first++) {
    if (isWalked[first] || !leaves(first)) continue;
    const outline: Point[] = [];
    for (let edge = first; !isWalked[edge]; ) {
      isWalked[edge] = 1;
      const corner = Math.floor(edge / 3);
      outline.push({ x: cornerX[corner], z: cornerZ[corner] });
      edge = nextHalfedge(halfedges[edge]);
      if (!leaves(edge)) edge = nextHalfedge(edge);
    }
    outlines.push(outline);
  }
  return outlines;
}
