import { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { crossing, distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import { distance, lerp, type Point } from '../../core/geometry/vector.ts';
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

/** The edges of all carriageways, to tell how much room there is between them. */
export class Room {
  readonly #index: BoxIndex<Obstacle>;

  constructor(faces: readonly Face[]) {
    const obstacles: Obstacle[] = [];
    for (const edge of faces.flatMap((face) => face.edges)) {
      const points = edge.next ? edge.points : [...edge.points, edge.across.points[0]];
      for (let i = 1; i < points.length; i++) obstacles.push({ a: points[i - 1], b: points[i], edge });
    }
    this.#index = new BoxIndex(obstacles, ({ a, b }) => boxRound(a, b, 0));
  }

  /** In the order of the faces. That of a tree would change with roads far away, and `roomAt` with it. */
  within(box: Box): Obstacle[] {
    return this.#index.within(box);
  }

  /** What could cut short a roadside `widthM` wide between two neighbouring points of an edge. */
  facing(from: Outlook, to: Outlook, widthM: number): Obstacle[] {
    const first = { x: from.x + from.outX * widthM, z: from.z + from.outZ * widthM };
    const last = { x: to.x + to.outX * widthM, z: to.z + to.outZ * widthM };
    const reachM = widthM - CHORD_M / 2;
    const isAlongside = (a: Point, b: Point) =>
      isAgainst(from, a, b) ||
      isAgainst(to, a, b) ||
      (looksAt(from, a, b) && distanceToSegment(from, to, a) < HAIRLINE_M);
    const isInReach = (a: Point, b: Point) =>
      (isAhead(from, a) || isAhead(from, b) || isAhead(to, a) || isAhead(to, b)) &&
      (distanceToSegment(a, b, first) < reachM ||
        distanceToSegment(a, b, last) < reachM ||
        distanceToSegment(first, last, a) < reachM ||
        distanceToSegment(first, last, b) < reachM ||
        crossing(a, b, first, last) !== undefined);
    return this.#index.within(boxRound(first, last, widthM), ({ a, b }) => isInReach(a, b) || isAlongside(a, b));
  }
}

const isAhead = (view: Outlook, point: Point) =>
  (point.x - view.x) * view.outX + (point.z - view.z) * view.outZ > CHORD_M;

/** Whether the outside of a piece of edge looks straight back at a point's. */
const looksAt = (view: Outlook, a: Point, b: Point) =>
  (b.z - a.z) * view.outX - (b.x - a.x) * view.outZ > 0.99 * distance(a, b);

/** Across a hairline, the other edge is not ahead, and yet leaves no room. */
const isAgainst = (view: Outlook, a: Point, b: Point) =>
  looksAt(view, a, b) && distanceToSegment(a, b, view) < HAIRLINE_M;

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
      const centre = { x: view.x + view.outX * radiusM, z: view.z + view.outZ * radiusM };
      const t = nearestShare(a, b, centre);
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
