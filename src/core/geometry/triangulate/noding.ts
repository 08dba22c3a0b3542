import Flatbush from 'flatbush';
import { append } from '../../collections/group-by.ts';
import type { DistinctPoints } from './points.ts';

/** An edge that the triangulation must have, between two of its points. */
export interface Constraint {
  a: number;
  b: number;
  /** The winding number on the constraint's left, less that on its right. */
  winding: number;
  /** The same difference for the convex hull. */
  hull: number;
}

/** A cut bends a constraint by up to the tolerance, which can make new crossings, though seldom more than twice. */
const MAX_ROUNDS = 12;

/** Cuts constraints at the points within `snapM` of them and where they cross, until they meet only at their ends. */
export function nodeConstraints(points: DistinctPoints, input: Constraint[], snapM: number): Constraint[] {
  let constraints = withoutRepeats(input, points);
  for (let round = 0; round < MAX_ROUNDS && constraints.length > 0; round++) {
    const index = indexConstraints(points.coords, constraints, snapM);
    const cuts = new Map<number, number[]>();
    const cut = (id: number, point: number) => {
      if (point !== constraints[id].a && point !== constraints[id].b) append(cuts, id, point);
    };
    cutAtPoints(points, constraints, index, snapM, cut);
    // Only once no point lies on a constraint is every crossing a clear one.
    if (cuts.size === 0) cutAtCrossings(points, constraints, index, cut);
    if (cuts.size === 0) break;
    constraints = withoutRepeats(applyCuts(points.coords, constraints, cuts), points);
  }
  return constraints;
}

type Cut = (constraint: number, point: number) => void;

function indexConstraints(p: number[], constraints: Constraint[], marginM: number): Flatbush {
  const index = new Flatbush(constraints.length, 8);
  for (const { a, b } of constraints) {
    index.add(
      Math.min(p[2 * a], p[2 * b]) - marginM,
      Math.min(p[2 * a + 1], p[2 * b + 1]) - marginM,
      Math.max(p[2 * a], p[2 * b]) + marginM,
      Math.max(p[2 * a + 1], p[2 * b + 1]) + marginM,
    );
  }
  index.finish();
  return index;
}

/** Where `point` projects on the line a-b: 0 at a, 1 at b. */
function along(p: number[], a: number, b: number, point: number): number {
  const dx = p[2 * b] - p[2 * a];
  const dz = p[2 * b + 1] - p[2 * a + 1];
  return ((p[2 * point] - p[2 * a]) * dx + (p[2 * point + 1] - p[2 * a + 1]) * dz) / (dx * dx + dz * dz);
}

function cutAtPoints(points: DistinctPoints, constraints: Constraint[], index: Flatbush, snapM: number, cut: Cut) {
  const p = points.coords;
  for (const point of points.kept) {
    for (const id of index.search(p[2 * point], p[2 * point + 1], p[2 * point], p[2 * point + 1])) {
      const { a, b } = constraints[id];
      if (point === a || point === b) continue;
      const lengthSquared = (p[2 * b] - p[2 * a]) ** 2 + (p[2 * b + 1] - p[2 * a + 1]) ** 2;
      if (points.turn(a, b, point) ** 2 > snapM * snapM * lengthSquared) continue;
      const t = along(p, a, b, point);
      if (t > 0 && t < 1) cut(id, point);
    }
  }
}

function cutAtCrossings(points: DistinctPoints, constraints: Constraint[], index: Flatbush, cut: Cut) {
  const p = points.coords;
  constraints.forEach(({ a, b }, id) => {
    const [ax, az, bx, bz] = [p[2 * a], p[2 * a + 1], p[2 * b], p[2 * b + 1]];
    for (const other of index.search(Math.min(ax, bx), Math.min(az, bz), Math.max(ax, bx), Math.max(az, bz))) {
      const { a: c, b: d } = constraints[other];
      if (other <= id || c === a || c === b || d === a || d === b) continue;
      const sideA = points.turn(c, d, a);
      const sideB = points.turn(c, d, b);
      if (sideA * sideB >= 0 || points.turn(a, b, c) * points.turn(a, b, d) >= 0) continue;
      const t = sideA / (sideA - sideB);
      const x = ax + (bx - ax) * t;
      const z = az + (bz - az) * t;
      let point = points.find(x, z);
      if (point < 0) point = points.add(x, z);
      cut(id, point);
      cut(other, point);
    }
  });
}

function applyCuts(p: number[], constraints: Constraint[], cuts: Map<number, number[]>): Constraint[] {
  const pieces: Constraint[] = [];
  constraints.forEach((whole, id) => {
    const stops = cuts.get(id);
    if (!stops) {
      pieces.push(whole);
      return;
    }
    stops.sort((i, j) => along(p, whole.a, whole.b, i) - along(p, whole.a, whole.b, j));
    let from = whole.a;
    for (const to of [...stops, whole.b]) {
      pieces.push({ ...whole, a: from, b: to });
      from = to;
    }
  });
  return pieces;
}

/** Merges constraints between the same two points into the first of them, which takes their summed windings. */
function withoutRepeats(constraints: Constraint[], points: DistinctPoints): Constraint[] {
  const distinct: Constraint[] = [];
  const heads = new Int32Array(points.coords.length / 2).fill(-1);
  const chain: number[] = [];
  for (const constraint of constraints) {
    const { a, b } = constraint;
    if (a === b) continue;
    const low = Math.min(a, b);
    let id = heads[low];
    while (id >= 0 && distinct[id].a + distinct[id].b !== a + b) id = chain[id];
    if (id < 0) {
      chain.push(heads[low]);
      heads[low] = distinct.push(constraint) - 1;
    } else {
      const sign = distinct[id].a === a ? 1 : -1;
      distinct[id].winding += sign * constraint.winding;
      distinct[id].hull += sign * constraint.hull;
    }
  }
  return distinct;
}
