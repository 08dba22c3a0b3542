import FlatQueue from 'flatqueue';
import { length2, type Point } from '../../../../core/geometry/vector.ts';
import type { Cells } from '../island.ts';
import { nextHalfedge, squareAt } from './cells.ts';

/** The cells round a cell, in order. */
export const neighboursOf = ({ neighbour, firstEdge }: Cells, cell: number): Uint32Array =>
  neighbour.subarray(firstEdge[cell], firstEdge[cell + 1]);

/** The cell that holds a place. */
export function cellAt(cells: Cells, x: number, z: number): number {
  const { firstEdge, neighbour, nearCell } = cells;
  let nearest = nearCell[squareAt(cells.sizeM, Math.sqrt(nearCell.length), x, z)];
  let leastM = length2(cells.x[nearest] - x, cells.z[nearest] - z);
  for (let cell = -1; cell !== nearest; ) {
    cell = nearest;
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const distanceM = length2(cells.x[neighbour[edge]] - x, cells.z[neighbour[edge]] - z);
      if (distanceM >= leastM) continue;
      leastM = distanceM;
      nearest = neighbour[edge];
    }
  }
  return nearest;
}

/** The corners of a cell, in order. One on the border has its site among them. */
export function cellOutline(cells: Cells, cell: number): Point[] {
  return Array.from(cells.edgeCorner.subarray(cells.firstEdge[cell], cells.firstEdge[cell + 1]), (corner) =>
    corner < 0 ? { x: cells.x[cell], z: cells.z[cell] } : { x: cells.cornerX[corner], z: cells.cornerZ[corner] },
  );
}

/** The cheapest ways out from some starts, by Dijkstra's search. Each array is by cell or by corner; -1 is not reached. */
export interface Walk {
  cost: Float64Array;
  /** The step before, on the way from the start. */
  previous: Int32Array;
  /** The index, among the starts, of the start that the way comes from. */
  start: Int32Array;
}

/** The cost of a step between neighbours; infinite where there is no way. */
export type StepCost = (from: number, to: number, distanceM: number) => number;

/** Where a walk stops short. */
export interface WalkLimits {
  /** The walk stops on reaching this cell or corner. */
  to?: number;
  mostCost?: number;
}

type CellAdjacency = Pick<Cells, 'firstEdge' | 'neighbour' | 'distanceM'>;

function walk(
  graph: CellAdjacency,
  starts: ArrayLike<number>,
  costOf: StepCost,
  { to, mostCost = Infinity }: WalkLimits,
): Walk {
  const { firstEdge, neighbour, distanceM } = graph;
  const count = firstEdge.length - 1;
  const cost = new Float64Array(count).fill(Infinity);
  const previous = new Int32Array(count).fill(-1);
  const start = new Int32Array(count).fill(-1);
  const isDone = new Uint8Array(count);
  const queue = new FlatQueue<number>();
  for (let index = 0; index < starts.length; index++) {
    cost[starts[index]] = 0;
    start[starts[index]] = index;
    queue.push(starts[index], 0);
  }
  for (let from = queue.pop(); from !== undefined && from !== to; from = queue.pop()) {
    if (isDone[from]) continue;
    isDone[from] = 1;
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++) {
      const next = neighbour[edge];
      if (isDone[next]) continue;
      const total = cost[from] + costOf(from, next, distanceM[edge]);
      if (!(total < cost[next]) || total > mostCost) continue;
      cost[next] = total;
      previous[next] = from;
      start[next] = start[from];
      queue.push(next, total);
    }
  }
  return { cost, previous, start };
}

const byDistance: StepCost = (_from, _to, distanceM) => distanceM;

/** Walks from cell to cell, outward from all the starts at once. */
export const walkCells = (cells: Cells, starts: ArrayLike<number>, costOf = byDistance, limits: WalkLimits = {}) =>
  walk(cells, starts, costOf, limits);

/** Walks from corner to corner, along the edges of the cells. */
export function walkEdges(cells: Cells, starts: ArrayLike<number>, costOf = byDistance, limits: WalkLimits = {}): Walk {
  const { halfedges, cornerX, cornerZ } = cells;
  // Past the border a corner is its own neighbour, which a walk never steps to.
  const neighbour = Uint32Array.from(halfedges, (opposite, edge) => (opposite < 0 ? edge : opposite) / 3);
  const distanceM = Float32Array.from(neighbour, (to, edge) => {
    const from = Math.floor(edge / 3);
    return length2(cornerX[to] - cornerX[from], cornerZ[to] - cornerZ[from]);
  });
  const firstEdge = Uint32Array.from({ length: cornerX.length + 1 }, (_, corner) => 3 * corner);
  return walk({ firstEdge, neighbour, distanceM }, starts, costOf, limits);
}

/** The steps of a walk from its start to `end`; empty if it did not get there. */
export function wayTo({ previous, start }: Walk, end: number): number[] {
  const way: number[] = [];
  for (let at = start[end] < 0 ? -1 : end; at >= 0; at = previous[at]) way.push(at);
  return way.reverse();
}

/** The cells for which `holds` is true, in order. */
export function cellsWhere({ count }: Pick<Cells, 'count'>, holds: (cell: number) => unknown): Uint32Array {
  const found = new Uint32Array(count);
  let length = 0;
  for (let cell = 0; cell < count; cell++) if (holds(cell)) found[length++] = cell;
  return found.slice(0, length);
}

/** Flood fill: the largest groups of cells that are joined through neighbours with the same label. NaN is in none. */
export function groupsOf({ count, firstEdge, neighbour }: Cells, labels: ArrayLike<number>): Uint32Array[] {
  const found = new Uint32Array(count);
  const isFound = new Uint8Array(count);
  const groups: Uint32Array[] = [];
  for (let seed = 0, end = 0; seed < count; seed++) {
    if (isFound[seed] || Number.isNaN(labels[seed])) continue;
    const first = end;
    found[end++] = seed;
    isFound[seed] = 1;
    for (let at = first; at < end; at++) {
      for (let edge = firstEdge[found[at]]; edge < firstEdge[found[at] + 1]; edge++) {
        const next = neighbour[edge];
        if (isFound[next] || labels[next] !== labels[seed]) continue;
        isFound[next] = 1;
        found[end++] = next;
      }
    }
    groups.push(found.slice(first, end));
  }
  return groups;
}

export const areaOf = ({ areaM2 }: Cells, group: Uint32Array) => group.reduce((sum, cell) => sum + areaM2[cell], 0);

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
