import { append } from '../../collections/group-by.ts';
import { Scratch } from '../../collections/scratch.ts';
import type { DistinctPoints } from './points.ts';

/**
 * The edges that a triangulation must have. Each is four numbers: its two points, the winding number on its left less
 * that on its right, and the same difference for the convex hull.
 */
export type Constraints = number[];
export const CONSTRAINT = { size: 4, winding: 2, hull: 3 };

/** A cut bends a constraint by up to the tolerance, which can make new crossings, though seldom more than twice. */
const MAX_ROUNDS = 12;
const CELLS_PER_CONSTRAINT = 4;

const headsScratch = /* @__PURE__ */ new Scratch(Int32Array);
const chainScratch = /* @__PURE__ */ new Scratch(Int32Array);

/** Cuts constraints at the points within `snapM` of them and where they cross, until they meet only at their ends. */
export function nodeConstraints(points: DistinctPoints, input: Constraints, snapM: number): Constraints {
  let constraints = withoutRepeats(input, points);
  for (let round = 0; round < MAX_ROUNDS && constraints.length > 0; round++) {
    const grid = new ConstraintGrid(points, constraints, snapM);
    const cuts = grid.pointsOnConstraints();
    // Only where no point lies on either constraint is a crossing a clear one.
    for (const [first, second] of grid.crossings.filter((pair) => !pair.some((at) => cuts.has(at)))) {
      const point = crossingOf(points, constraints, first, second);
      for (const at of [first, second]) {
        if (point !== constraints[at] && point !== constraints[at + 1]) append(cuts, at, point);
      }
    }
    if (cuts.size === 0) break;
    constraints = withoutRepeats(applyCuts(points.coords, constraints, cuts), points);
  }
  return constraints;
}

/** Lists, for each cell of a uniform grid, the constraints that pass near it. A constraint is known by its offset. */
class ConstraintGrid {
  readonly crossings: [first: number, second: number][] = [];
  readonly #points: DistinctPoints;
  readonly #constraints: Constraints;
  readonly #snapM: number;
  readonly #cellsPerM: number;
  readonly #columns: number;
  /** For each cell, its latest entry. An entry is a constraint and then the entry before it. */
  readonly #heads: Int32Array;
  readonly #entries: number[] = [];
  /** For each constraint, the last one that was tested against it. */
  readonly #testedBy: Int32Array;

  constructor(points: DistinctPoints, constraints: Constraints, snapM: number) {
    const count = constraints.length / CONSTRAINT.size;
    const widthM = points.maxX - points.minX + 4 * snapM;
    const depthM = points.maxZ - points.minZ + 4 * snapM;
    const cells = CELLS_PER_CONSTRAINT * count;
    this.#points = points;
    this.#constraints = constraints;
    this.#snapM = snapM;
    this.#cellsPerM = Math.min(Math.sqrt(cells / (widthM * depthM)), cells / Math.max(widthM, depthM));
    this.#columns = Math.floor(widthM * this.#cellsPerM) + 1;
    this.#heads = headsScratch.filled(this.#columns * (Math.floor(depthM * this.#cellsPerM) + 1), -1);
    this.#testedBy = chainScratch.filled(count, -1);
    for (let at = 0; at < constraints.length; at += CONSTRAINT.size) this.#insert(at);
  }

  /** For each constraint that has any, the points that lie on it between its ends. */
  pointsOnConstraints(): Map<number, number[]> {
    const { coords: p, kept, minX, minZ } = this.#points;
    const entries = this.#entries;
    const snapM = this.#snapM;
    const cuts = new Map<number, number[]>();
    for (const point of kept) {
      const column = Math.floor((p[2 * point] - minX + 2 * snapM) * this.#cellsPerM);
      const row = Math.floor((p[2 * point + 1] - minZ + 2 * snapM) * this.#cellsPerM);
      for (let entry = this.#heads[row * this.#columns + column]; entry >= 0; entry = entries[entry + 1]) {
        const a = this.#constraints[entries[entry]];
        const b = this.#constraints[entries[entry] + 1];
        if (point === a || point === b) continue;
        const t = along(p, a, b, point);
        if (!(t > 0 && t < 1)) continue;
        const lengthSquared = (p[2 * b] - p[2 * a]) ** 2 + (p[2 * b + 1] - p[2 * a + 1]) ** 2;
        if (this.#points.turn(a, b, point) ** 2 <= snapM * snapM * lengthSquared) append(cuts, entries[entry], point);
      }
    }
    return cuts;
  }

  /** Takes only the cells along the constraint, row by row, since a long diagonal's box would hold most of the grid. */
  #insert(at: number): void {
    const { coords: p, minX, minZ } = this.#points;
    const scale = this.#cellsPerM;
    const margin = this.#snapM * scale;
    const a = 2 * this.#constraints[at];
    const b = 2 * this.#constraints[at + 1];
    const north = p[a + 1] <= p[b + 1] ? a : b;
    const south = a + b - north;
    const fromX = (p[north] - minX) * scale + 2 * margin;
    const fromZ = (p[north + 1] - minZ) * scale + 2 * margin;
    const eastward = (p[south] - p[north]) * scale;
    const southward = (p[south + 1] - p[north + 1]) * scale;
    for (let row = Math.floor(fromZ - margin); row <= fromZ + southward + margin; row++) {
      const enter = row - margin > fromZ ? (row - margin - fromZ) / southward : 0;
      const leave = row + 1 + margin < fromZ + southward ? (row + 1 + margin - fromZ) / southward : 1;
      const last = fromX + eastward * (eastward > 0 ? Math.min(1, leave) : Math.min(1, enter)) + margin;
      const first = fromX + eastward * (eastward > 0 ? Math.min(1, enter) : Math.min(1, leave)) - margin;
      for (let column = Math.floor(first); column <= last; column++) this.#enter(at, row * this.#columns + column);
    }
  }

  #enter(at: number, cell: number): void {
    const { coords: p } = this.#points;
    const constraints = this.#constraints;
    const entries = this.#entries;
    const c = constraints[at];
    const d = constraints[at + 1];
    const westX = Math.min(p[2 * c], p[2 * d]);
    const eastX = Math.max(p[2 * c], p[2 * d]);
    for (let entry = this.#heads[cell]; entry >= 0; entry = entries[entry + 1]) {
      const other = entries[entry];
      const a = constraints[other];
      const b = constraints[other + 1];
      if (c === a || c === b || d === a || d === b) continue;
      if ((p[2 * a] < westX && p[2 * b] < westX) || (p[2 * a] > eastX && p[2 * b] > eastX)) continue;
      if (this.#testedBy[other / CONSTRAINT.size] === at) continue;
      this.#testedBy[other / CONSTRAINT.size] = at;
      if (this.#parts(c, d, a, b) && this.#parts(a, b, c, d)) this.crossings.push([other, at]);
    }
    entries.push(at, this.#heads[cell]);
    this.#heads[cell] = entries.length - 2;
  }

  /** Whether the line through `a` and `b` runs between the other two. */
  #parts(a: number, b: number, c: number, d: number): boolean {
    return this.#points.turn(a, b, c) * this.#points.turn(a, b, d) < 0;
  }
}

/** Where `point` projects on the line a-b: 0 at a, 1 at b. */
function along(p: number[], a: number, b: number, point: number): number {
  const dx = p[2 * b] - p[2 * a];
  const dz = p[2 * b + 1] - p[2 * a + 1];
  return ((p[2 * point] - p[2 * a]) * dx + (p[2 * point + 1] - p[2 * a + 1]) * dz) / (dx * dx + dz * dz);
}

function crossingOf(points: DistinctPoints, constraints: Constraints, first: number, second: number): number {
  const p = points.coords;
  const a = constraints[first];
  const b = constraints[first + 1];
  const sideA = points.turn(constraints[second], constraints[second + 1], a);
  const t = sideA / (sideA - points.turn(constraints[second], constraints[second + 1], b));
  const x = p[2 * a] + (p[2 * b] - p[2 * a]) * t;
  const z = p[2 * a + 1] + (p[2 * b + 1] - p[2 * a + 1]) * t;
  const point = points.find(x, z);
  return point < 0 ? points.add(x, z) : point;
}

function applyCuts(p: number[], constraints: Constraints, cuts: Map<number, number[]>): Constraints {
  const pieces = constraints.slice();
  for (const [at, stops] of cuts) {
    const a = constraints[at];
    const b = constraints[at + 1];
    stops.sort((i, j) => along(p, a, b, i) - along(p, a, b, j));
    pieces[at + 1] = stops[0];
    for (let i = 0; i < stops.length; i++) {
      const to = i + 1 < stops.length ? stops[i + 1] : b;
      pieces.push(stops[i], to, constraints[at + CONSTRAINT.winding], constraints[at + CONSTRAINT.hull]);
    }
  }
  return pieces;
}

/** Merges constraints between the same two points into the first of them, which takes their summed windings. In place. */
function withoutRepeats(constraints: Constraints, points: DistinctPoints): Constraints {
  const { size, winding, hull } = CONSTRAINT;
  const heads = headsScratch.filled(points.coords.length / 2, -1);
  const chain = chainScratch.of(constraints.length);
  let end = 0;
  for (let at = 0; at < constraints.length; at += size) {
    const a = constraints[at];
    const b = constraints[at + 1];
    if (a === b) continue;
    const low = Math.min(a, b);
    let twin = heads[low];
    while (twin >= 0 && constraints[twin] + constraints[twin + 1] !== a + b) twin = chain[twin];
    if (twin < 0) {
      for (let i = 0; i < size; i++) constraints[end + i] = constraints[at + i];
      chain[end] = heads[low];
      heads[low] = end;
      end += size;
    } else if (constraints[twin] === a) {
      constraints[twin + winding] += constraints[at + winding];
      constraints[twin + hull] += constraints[at + hull];
    } else {
      constraints[twin + winding] -= constraints[at + winding];
      constraints[twin + hull] -= constraints[at + hull];
    }
  }
  constraints.length = end;
  return constraints;
}
