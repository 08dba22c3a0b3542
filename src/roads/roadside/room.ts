import { flattened } from '../../core/collections/group-by.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distanceToSegment, projectedShare } from '../../core/geometry/polyline.ts';
import { length2, lerp, type Point } from '../../core/geometry/vector.ts';
import { HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import type { Edge, Face, SurfacePoint } from '../surface/face.ts';
import { TOLERANCE_M } from '../surface/stations.ts';

/** One straight piece of an edge. */
export interface Obstacle {
  a: SurfacePoint;
  b: SurfacePoint;
  edge: Edge;
}

/** A point of an edge, and the unit direction away from the road. */
export interface Outlook extends SurfacePoint {
  outX: number;
  outZ: number;
}

/** The chords of a curved edge cut this far into a circle that the curve itself would only touch. */
const CHORD_M = 2 * TOLERANCE_M;
const HAIRLINE_M = 1.5 * CHORD_M;
/** With this between their surfaces, a deck's sidewalks may hang over another road. */
const CLEAR_M = HEADROOM_M + SLAB_M - 0.25;

/** The tree holds so many pieces of an edge as one. */
const OBSTACLES_A_RUN = 8;
/** Questions come along an edge, so each search of the tree reaches this much farther, and answers the next few too. */
const AHEAD_M = 10;

/** The edges of all carriageways, to tell how much room there is between them. */
export class Room {
  readonly #obstacles: Obstacle[] = [];
  /** The least x and z and the most x and z of each. */
  readonly #bounds: Float64Array;
  readonly #runs: BoxIndex<{ first: number; end: number }>;
  #searched = boxOf([]);
  readonly #found: number[] = [];

  constructor(faces: readonly Face[]) {
    const obstacles = this.#obstacles;
    const runs: { first: number; end: number }[] = [];
    for (const edge of flattened(faces, (face) => face.edges)) {
      const points = edge.next ? edge.points : [...edge.points, edge.across.points[0]];
      let first = obstacles.length;
      for (let i = 1; i < points.length; i++) obstacles.push({ a: points[i - 1], b: points[i], edge });
      for (; first < obstacles.length; first += OBSTACLES_A_RUN) {
        runs.push({ first, end: Math.min(first + OBSTACLES_A_RUN, obstacles.length) });
      }
    }
    const bounds = new Float64Array(4 * obstacles.length);
    for (let i = 0; i < obstacles.length; i++) {
      const { a, b } = obstacles[i];
      bounds[4 * i] = Math.min(a.x, b.x);
      bounds[4 * i + 1] = Math.min(a.z, b.z);
      bounds[4 * i + 2] = Math.max(a.x, b.x);
      bounds[4 * i + 3] = Math.max(a.z, b.z);
    }
    this.#bounds = bounds;
    this.#runs = new BoxIndex(runs, ({ first, end }) => {
      const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
      for (let at = 4 * first; at < 4 * end; at += 4) {
        if (bounds[at] < box.minX) box.minX = bounds[at];
        if (bounds[at + 1] < box.minZ) box.minZ = bounds[at + 1];
        if (bounds[at + 2] > box.maxX) box.maxX = bounds[at + 2];
        if (bounds[at + 3] > box.maxZ) box.maxZ = bounds[at + 3];
      }
      return box;
    });
  }

  /** In the order of the faces. That of a tree would change with roads far away, and `roomAt` with it. */
  within(box: Box): Obstacle[] {
    const within: Obstacle[] = [];
    for (const i of this.#round(box)) if (meets(this.#bounds, i, box)) within.push(this.#obstacles[i]);
    return within;
  }

  /** What could cut short a roadside `widthM` wide between two neighbouring points of an edge. */
  facing(from: Outlook, to: Outlook, widthM: number): Obstacle[] {
    const first = { x: from.x + from.outX * widthM, z: from.z + from.outZ * widthM };
    const last = { x: to.x + to.outX * widthM, z: to.z + to.outZ * widthM };
    const box = boxRound(first, last, widthM);
    const facing: Obstacle[] = [];
    for (const i of this.#round(box)) {
      if (!meets(this.#bounds, i, box)) continue;
      const { a, b } = this.#obstacles[i];
      const isInReach =
        (isAhead(from, a) || isAhead(from, b) || isAhead(to, a) || isAhead(to, b)) &&
        comeWithin(a, b, first, last, widthM - CHORD_M / 2);
      if (isInReach || isAlongside(from, to, a, b)) facing.push(this.#obstacles[i]);
    }
    return facing;
  }

  /** The numbers of all the obstacles that meet a box, and of some that lie round it. */
  #round(box: Box): number[] {
    const { minX, minZ, maxX, maxZ } = this.#searched;
    if (box.minX >= minX && box.minZ >= minZ && box.maxX <= maxX && box.maxZ <= maxZ) return this.#found;
    this.#searched = grown(box, AHEAD_M);
    this.#found.length = 0;
    for (const { first, end } of this.#runs.within(this.#searched)) {
      for (let i = first; i < end; i++) if (meets(this.#bounds, i, this.#searched)) this.#found.push(i);
    }
    return this.#found;
  }
}

const meets = (bounds: Float64Array, i: number, box: Box) =>
  bounds[4 * i] <= box.maxX &&
  bounds[4 * i + 1] <= box.maxZ &&
  bounds[4 * i + 2] >= box.minX &&
  bounds[4 * i + 3] >= box.minZ;

/** The square of the distance from the point (x, z) to the segment from the origin to (dx, dz). */
function squaredAwayM2(x: number, z: number, dx: number, dz: number): number {
  const t = projectedShare(x, z, dx, dz);
  return (x - t * dx) ** 2 + (z - t * dz) ** 2;
}

/** Whether the segment from `a` to `b` comes within `reachM` of that from `c` to `d`. */
function comeWithin(a: Point, b: Point, c: Point, d: Point, reachM: number): boolean {
  const abX = b.x - a.x;
  const abZ = b.z - a.z;
  const cdX = d.x - c.x;
  const cdZ = d.z - c.z;
  const x = c.x - a.x;
  const z = c.z - a.z;
  const reachM2 = reachM > 0 ? reachM * reachM : 0;
  return (
    squaredAwayM2(x, z, abX, abZ) < reachM2 ||
    squaredAwayM2(x + cdX, z + cdZ, abX, abZ) < reachM2 ||
    squaredAwayM2(-x, -z, cdX, cdZ) < reachM2 ||
    squaredAwayM2(abX - x, abZ - z, cdX, cdZ) < reachM2 ||
    ((abX * z - abZ * x) * (abX * (z + cdZ) - abZ * (x + cdX)) < 0 &&
      (cdZ * x - cdX * z) * (cdX * (abZ - z) - cdZ * (abX - x)) < 0)
  );
}

const isAlongside = (from: Outlook, to: Outlook, a: Point, b: Point) =>
  isAgainst(from, a, b) || isAgainst(to, a, b) || (looksAt(from, a, b) && distanceToSegment(from, to, a) < HAIRLINE_M);

const isAhead = (view: Outlook, point: Point) =>
  (point.x - view.x) * view.outX + (point.z - view.z) * view.outZ > CHORD_M;

/** Whether the outside of a piece of edge looks straight back at a point's. */
function looksAt(view: Outlook, a: Point, b: Point): boolean {
  const dx = b.x - a.x;
  const dz = b.z - a.z;
  const backM = dz * view.outX - dx * view.outZ;
  return backM > 0 && backM > 0.99 * length2(dx, dz);
}

/** Across a hairline, the other edge is not ahead, and yet leaves no room. */
const isAgainst = (view: Outlook, a: Point, b: Point) =>
  looksAt(view, a, b) && squaredAwayM2(view.x - a.x, view.z - a.z, b.x - a.x, b.z - a.z) < HAIRLINE_M ** 2;

const boxRound = (a: Point, b: Point, marginM: number): Box => ({
  minX: Math.min(a.x, b.x) - marginM,
  minZ: Math.min(a.z, b.z) - marginM,
  maxX: Math.max(a.x, b.x) + marginM,
  maxZ: Math.max(a.z, b.z) + marginM,
});

/** Whether one road passes clear over the other, on a deck or above a tunnel, so that their roadsides cannot meet. */
export function passesClear(face: Face, y: number, { a, b, edge }: Obstacle): boolean {
  if (y - Math.max(a.y, b.y) > CLEAR_M) return face.level === 'deck' || edge.face.level === 'tunnel';
  return Math.min(a.y, b.y) - y > CLEAR_M && (edge.face.level === 'deck' || face.level === 'tunnel');
}

/**
 * How far out a point's own side of the gap reaches, up to `wantedM`: the radius of the largest circle that touches the
 * edge there and crosses no other. Both sides of a gap then meet on the line midway.
 */
export function roomAt(view: Outlook, wantedM: number, obstacles: readonly Obstacle[]): number {
  let radiusM = wantedM;
  for (const { a, b } of obstacles) {
    if (isAgainst(view, a, b)) return 0;
    for (let round = 0, slackM = CHORD_M; round < 6; round++, slackM = 0.002) {
      const centreX = view.x + view.outX * radiusM;
      const centreZ = view.z + view.outZ * radiusM;
      const t = projectedShare(centreX - a.x, centreZ - a.z, b.x - a.x, b.z - a.z);
      const dx = lerp(a.x, b.x, t) - view.x;
      const dz = lerp(a.z, b.z, t) - view.z;
      const aheadM = dx * view.outX + dz * view.outZ;
      const squaredM2 = dx * dx + dz * dz;
      if (aheadM <= slackM || squaredM2 - 2 * radiusM * aheadM >= slackM * (slackM - 2 * radiusM)) break;
      radiusM = squaredM2 / (2 * aheadM);
    }
  }
  return radiusM;
}
