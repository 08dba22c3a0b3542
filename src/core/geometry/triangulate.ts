import { Scratch } from '../collections/scratch.ts';
import { constrainedMesh } from './triangulate/mesh.ts';
import { type Constraints, nodeConstraints } from './triangulate/noding.ts';
import { DistinctPoints } from './triangulate/points.ts';

export interface Triangulation {
  /** x, z pairs: the input points unchanged, then those added where constraints cross. */
  points: Float64Array;
  /** They cover the convex hull, counter-clockwise seen from above. Of duplicate points they use the first. */
  triangles: Uint32Array;
  /** For each triangle, +1 for every loop of edges that runs counter-clockwise round it, seen from above. */
  winding: Int16Array;
}

/** A point this near to a constraint lies on it. Two points within a quarter of this of each other are merged. */
const SNAP_M = 2.5e-7;
const ATTEMPTS = 6;

const standInScratch = /* @__PURE__ */ new Scratch(Int32Array);

/**
 * The constrained Delaunay triangulation of `points` (x, z pairs). `edges` are directed pairs of indices that form
 * closed loops; `breakLines` are pairs that constrain without counting toward the winding number. Constraints may
 * overlap, cross, and pass through points. Points that are not finite are left out, with their constraints.
 */
export function triangulate(
  points: ArrayLike<number>,
  edges: ArrayLike<number>,
  breakLines: ArrayLike<number> = [],
): Triangulation {
  let largest = 0;
  for (let i = 0; i < points.length; i++) {
    if (Number.isFinite(points[i])) largest = Math.max(largest, Math.abs(points[i]));
  }
  const snapM = Math.max(SNAP_M, 64 * Number.EPSILON * largest);
  let best = attempt(points, edges, breakLines, snapM, 0);
  // A knot of features at the scale of the tolerance can fail to resolve; a coarser tolerance swallows it.
  for (let retry = 1; retry < ATTEMPTS && best.faults > 0; retry++) {
    const next = attempt(points, edges, breakLines, snapM * 4 ** retry, retry);
    if (next.faults < best.faults) best = next;
  }
  return best.result;
}

function attempt(
  input: ArrayLike<number>,
  edges: ArrayLike<number>,
  breakLines: ArrayLike<number>,
  snapM: number,
  skew: number,
): { result: Triangulation; faults: number } {
  const count = input.length >> 1;
  const points = new DistinctPoints(4 * snapM, count);
  const standIn = standInScratch.of(count);
  for (let i = 0; i < count; i++) standIn[i] = points.add(input[2 * i], input[2 * i + 1]);

  const wanted: Constraints = [];
  const want = (from: number, to: number, winding: number, hull: number) => {
    const isPlaced = from < count && to < count && standIn[from] >= 0 && standIn[to] >= 0;
    if (isPlaced) wanted.push(standIn[from], standIn[to], winding, hull);
  };
  for (let i = 0; i < edges.length; i += 2) want(edges[i], edges[i + 1], 1, 0);
  for (let i = 0; i < breakLines.length; i += 2) want(breakLines[i], breakLines[i + 1], 0, 0);
  const hull = points.hull();
  if (hull.length < 3) {
    const empty = { triangles: new Uint32Array(), winding: new Int16Array() };
    return { result: { points: new Float64Array(points.coords), ...empty }, faults: 0 };
  }
  for (let i = 0; i < hull.length; i++) want(hull[i], hull[(i + 1) % hull.length], 0, 1);

  const constraints = nodeConstraints(points, wanted, snapM);
  const { triangles, winding, faults } = constrainedMesh(points, constraints, skew);
  return { result: { points: new Float64Array(points.coords), triangles, winding }, faults };
}
