import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { orient2d } from 'robust-predicates';
import type { Constraint } from './noding.ts';
import type { DistinctPoints } from './points.ts';

/** Stands in for Constrainautor's bit set of flipped edges, which it would scan whole for every constraint. */
class SparseFlags extends Set<number> {
  set(index: number, value: boolean): boolean {
    if (value) this.add(index);
    else this.delete(index);
    return value;
  }
}

/** Gives up on a constraint, by throwing, where the library would loop for ever. */
class BoundedConstrainer extends Constrainautor {
  stepsLeft = 0;

  protected override intersectSegments(a: number, b: number, c: number, d: number): boolean {
    this.#step();
    return super.intersectSegments(a, b, c, d);
  }

  protected override inCircle(a: number, b: number, c: number, d: number): boolean {
    this.#step();
    return super.inCircle(a, b, c, d);
  }

  #step(): void {
    if (this.stepsLeft-- < 0) throw new Error('The constraint does not settle');
  }
}

interface ConstrainedMesh {
  triangles: Uint32Array;
  winding: Int16Array;
  /** How many points, constraints and triangles came out wrong. */
  faults: number;
}

/**
 * The kept points about the origin, then the four corners of a frame round them. The frame keeps nearly collinear
 * points off the hull, where Delaunator's inexact circle test can fold slivers over. `skew` moves where its sweep starts.
 */
function framedCoords({ coords, kept }: DistinctPoints, skew: number): Float64Array {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const i of kept) {
    left = Math.min(left, coords[2 * i]);
    right = Math.max(right, coords[2 * i]);
    top = Math.min(top, coords[2 * i + 1]);
    bottom = Math.max(bottom, coords[2 * i + 1]);
  }
  const framed = new Float64Array(2 * kept.length + 8);
  const middleX = Math.round((left + right) / 2);
  const middleZ = Math.round((top + bottom) / 2);
  kept.forEach((i, k) => {
    framed[2 * k] = coords[2 * i] - middleX;
    framed[2 * k + 1] = coords[2 * i + 1] - middleZ;
  });
  const near = Math.max(right - left, bottom - top) + 2;
  const far = near * (1 + 0.29 * skew);
  framed.set([-near, -near, far, -near, far, far, -near, far], 2 * kept.length);
  return framed;
}

/** Triangulates the inside of the hull. The constraints meet only at their ends. */
export function constrainedMesh(points: DistinctPoints, constraints: Constraint[], skew: number): ConstrainedMesh {
  const { kept } = points;
  const xz = framedCoords(points, skew);
  const delaunay = new Delaunator(xz);
  const { triangles, halfedges } = delaunay;
  const constrainer = new BoundedConstrainer(delaunay);
  Object.assign(constrainer, { flips: new SparseFlags() });
  let faults = constrainer.untriangulatedPoints().length;

  const local = new Int32Array(points.coords.length / 2);
  kept.forEach((i, k) => {
    local[i] = k;
  });
  const held = constraints.filter(({ a, b }) => {
    constrainer.stepsLeft = 1e4 + Math.min(triangles.length ** 2, 5e7);
    try {
      constrainer.constrainOne(local[a], local[b]);
      return true;
    } catch {
      faults++;
      return false;
    }
  });

  // Entering a triangle across one of its half-edges adds that half-edge's steps.
  const windingSteps = new Int16Array(triangles.length);
  const hullSteps = new Int8Array(triangles.length);
  for (const { a, b, winding, hull } of held) {
    if (winding === 0 && hull === 0) continue;
    const edge = constrainer.findEdge(local[a], local[b]);
    windingSteps[edge] = winding;
    windingSteps[halfedges[edge]] = -winding;
    hullSteps[edge] = hull;
    hullSteps[halfedges[edge]] = -hull;
  }

  const count = triangles.length / 3;
  const windings = new Int16Array(count);
  const inHull = new Int8Array(count);
  const seen = new Uint8Array(count);
  const queue = new Int32Array(count);
  queue[0] = Math.floor(halfedges.indexOf(-1) / 3);
  seen[queue[0]] = 1;
  for (let head = 0, tail = 1; head < tail; head++) {
    const from = queue[head];
    for (let edge = 3 * from; edge < 3 * from + 3; edge++) {
      const twin = halfedges[edge];
      const to = Math.floor(twin / 3);
      if (twin < 0 || seen[to]) continue;
      seen[to] = 1;
      windings[to] = windings[from] + windingSteps[twin];
      inHull[to] = inHull[from] + hullSteps[twin];
      queue[tail++] = to;
    }
  }

  const corners = new Uint32Array(triangles.length);
  const winding = new Int16Array(count);
  let size = 0;
  for (let t = 0; t < count; t++) {
    const a = triangles[3 * t];
    const b = triangles[3 * t + 1];
    const c = triangles[3 * t + 2];
    if (orient2d(xz[2 * a], xz[2 * a + 1], xz[2 * b], xz[2 * b + 1], xz[2 * c], xz[2 * c + 1]) <= 0) faults++;
    else if (inHull[t] > 0 && Math.max(a, b, c) < kept.length && points.turn(kept[a], kept[b], kept[c]) > 0) {
      corners[3 * size] = kept[a];
      corners[3 * size + 1] = kept[b];
      corners[3 * size + 2] = kept[c];
      winding[size++] = windings[t];
    }
  }
  return { triangles: corners.slice(0, 3 * size), winding: winding.slice(0, size), faults };
}
