import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { orient2d } from 'robust-predicates';
import { Scratch } from '../../collections/scratch.ts';
import { CONSTRAINT, type Constraints } from './noding.ts';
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
  #stepsLeft = 0;

  /** Returns whether the edge could be made. Most are there already. */
  hold(a: number, b: number, mostSteps: number): boolean {
    const edge = this.findEdge(a, b);
    this.#stepsLeft = mostSteps;
    try {
      if (edge > 0 && edge < Infinity) this.protect(edge);
      else this.constrainOne(a, b);
      return true;
    } catch {
      return false;
    }
  }

  protected override intersectSegments(a: number, b: number, c: number, d: number): boolean {
    this.#step();
    return super.intersectSegments(a, b, c, d);
  }

  protected override inCircle(a: number, b: number, c: number, d: number): boolean {
    this.#step();
    return super.inCircle(a, b, c, d);
  }

  #step(): void {
    if (this.#stepsLeft-- < 0) throw new Error('The constraint does not settle');
  }
}

const framedScratch = /* @__PURE__ */ new Scratch(Float64Array);
const localScratch = /* @__PURE__ */ new Scratch(Int32Array);
const stepsScratch = /* @__PURE__ */ new Scratch(Int32Array);
const sumsScratch = /* @__PURE__ */ new Scratch(Int32Array);
const queueScratch = /* @__PURE__ */ new Scratch(Int32Array);
const UNSEEN = -(2 ** 30);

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
function framedCoords({ coords, kept, minX, minZ, maxX, maxZ }: DistinctPoints, skew: number): Float64Array {
  const framed = framedScratch.of(2 * kept.length + 8).subarray(0, 2 * kept.length + 8);
  const middleX = Math.round((minX + maxX) / 2);
  const middleZ = Math.round((minZ + maxZ) / 2);
  for (let k = 0; k < kept.length; k++) {
    framed[2 * k] = coords[2 * kept[k]] - middleX;
    framed[2 * k + 1] = coords[2 * kept[k] + 1] - middleZ;
  }
  const near = Math.max(maxX - minX, maxZ - minZ) + 2;
  const far = near * (1 + 0.29 * skew);
  framed.set([-near, -near, far, -near, far, far, -near, far], 2 * kept.length);
  return framed;
}

/** Triangulates the inside of the hull. The constraints meet only at their ends. */
export function constrainedMesh(points: DistinctPoints, constraints: Constraints, skew: number): ConstrainedMesh {
  const { kept } = points;
  const xz = framedCoords(points, skew);
  const delaunay = new Delaunator(xz);
  const { triangles, halfedges } = delaunay;
  const constrainer = new BoundedConstrainer(delaunay);
  Object.assign(constrainer, { flips: new SparseFlags() });
  let faults = constrainer.untriangulatedPoints().length;

  const local = localScratch.of(points.coords.length / 2);
  for (let k = 0; k < kept.length; k++) local[kept[k]] = k;
  const mostSteps = 1e4 + Math.min(triangles.length ** 2, 5e7);
  const bounding: number[] = [];
  for (let at = 0; at < constraints.length; at += CONSTRAINT.size) {
    if (!constrainer.hold(local[constraints[at]], local[constraints[at + 1]], mostSteps)) faults++;
    else if (constraints[at + CONSTRAINT.winding] || constraints[at + CONSTRAINT.hull]) bounding.push(at);
  }

  // Entering a triangle across one of its half-edges adds that half-edge's two steps: of the winding, and of the hull.
  const steps = stepsScratch.filled(2 * triangles.length, 0);
  for (const at of bounding) {
    const edge = constrainer.findEdge(local[constraints[at]], local[constraints[at + 1]]);
    for (let k = 0; k < 2; k++) {
      steps[2 * edge + k] = constraints[at + CONSTRAINT.winding + k];
      steps[2 * halfedges[edge] + k] = -steps[2 * edge + k];
    }
  }
  const sums = summedSteps(halfedges, steps);

  const wanted = queueScratch.of(triangles.length / 3);
  let size = 0;
  for (let t = 0; 3 * t < triangles.length; t++) {
    const a = triangles[3 * t];
    const b = triangles[3 * t + 1];
    const c = triangles[3 * t + 2];
    if (orient2d(xz[2 * a], xz[2 * a + 1], xz[2 * b], xz[2 * b + 1], xz[2 * c], xz[2 * c + 1]) <= 0) faults++;
    else if (sums[2 * t + 1] > 0 && Math.max(a, b, c) < kept.length && points.turn(kept[a], kept[b], kept[c]) > 0)
      wanted[size++] = t;
  }
  const corners = new Uint32Array(3 * size);
  const winding = new Int16Array(size);
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < 3; k++) corners[3 * i + k] = kept[triangles[3 * wanted[i] + k]];
    winding[i] = sums[2 * wanted[i]];
  }
  return { triangles: corners, winding, faults };
}

/** For each triangle, the sums of both steps on the way in from the frame. */
function summedSteps(halfedges: Int32Array, steps: Int32Array): Int32Array {
  const count = halfedges.length / 3;
  const sums = sumsScratch.filled(2 * count, UNSEEN);
  const queue = queueScratch.of(count);
  queue[0] = Math.floor(halfedges.indexOf(-1) / 3);
  sums.fill(0, 2 * queue[0], 2 * queue[0] + 2);
  for (let head = 0, tail = 1; head < tail; head++) {
    const from = queue[head];
    for (let edge = 3 * from; edge < 3 * from + 3; edge++) {
      const twin = halfedges[edge];
      const to = (twin / 3) | 0;
      if (twin < 0 || sums[2 * to] !== UNSEEN) continue;
      sums[2 * to] = sums[2 * from] + steps[2 * twin];
      sums[2 * to + 1] = sums[2 * from + 1] + steps[2 * twin + 1];
      queue[tail++] = to;
    }
  }
  return sums;
}
