import { simplifiedLoop } from '../../core/geometry/loops.ts';
import { type Loop, type Region, union } from '../../core/geometry/polygons.ts';
import { between } from '../../core/geometry/polyline.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import type { Cells } from './land/island.ts';

const SMOOTH_TOLERANCE_M = 3;

export const siteOf = (cells: Cells, cell: number): Point => ({ x: cells.x[cell], z: cells.z[cell] });

/** The land that some cells cover, but for those on the border. It takes time only for those cells. */
export function regionOfCells(cells: Cells, group: Iterable<number>): Region {
  const { firstEdge, neighbour, edgeCorner, cornerX, cornerZ, onBorder } = cells;
  const inside = new Set([...group].filter((cell) => !onBorder[cell]));
  const next = new Map<number, number>();
  for (const cell of inside) {
    for (let edge = firstEdge[cell], before = firstEdge[cell + 1] - 1; edge < firstEdge[cell + 1]; before = edge++) {
      if (!inside.has(neighbour[edge])) next.set(edgeCorner[before], edgeCorner[edge]);
    }
  }
  const loops: Loop[] = [];
  for (const first of next.keys()) {
    const loop: Loop = [];
    for (let corner = first; next.has(corner); ) {
      loop.push({ x: cornerX[corner], z: cornerZ[corner] });
      const after = next.get(corner) as number;
      next.delete(corner);
      corner = after;
    }
    loops.push(loop);
  }
  return union(loops);
}

/** Like `regionOfCells`, but smoothed to few points, without the cells' corners. */
export function smoothRegionOf(cells: Cells, group: Iterable<number>, toleranceM = SMOOTH_TOLERANCE_M): Region {
  const eased = (loop: Loop) => loop.map((point, i) => between(point, loop[(i + 1) % loop.length], 0.5));
  return union(regionOfCells(cells, group).map((loop) => simplifiedLoop(eased(eased(eased(loop))), toleranceM)));
}

/** Points all over a rectangle, its edges included. */
export function pointsIn([a, b, c, d]: Loop, stepM: number): Point[] {
  const shares = (from: Point, to: Point) => {
    const steps = Math.ceil(distance(from, to) / stepM);
    return Array.from({ length: steps + 1 }, (_, step) => step / steps);
  };
  return shares(a, b).flatMap((u) => shares(a, d).map((v) => between(between(a, b, u), between(d, c, u), v)));
}
