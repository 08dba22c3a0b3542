import Flatbush from 'flatbush';
import { type Box, boxOf } from '../../geometry/loops.ts';
import { nearestShare } from '../../geometry/polyline.ts';
import { lerp, type Point } from '../../geometry/vector.ts';
import { HEADROOM_M, SLAB_M } from '../../model/footprint.ts';
import type { Edge, Face, SurfacePoint } from '../surface/face.ts';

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
const CHORD_M = 0.025;
/** With this between their surfaces, a deck's sidewalks may hang over another road. */
const CLEAR_M = HEADROOM_M + SLAB_M - 0.25;

/** The edges of all carriageways, to tell how much room there is between them. */
export class Room {
  readonly #obstacles: Obstacle[];
  readonly #index: Flatbush | undefined;

  constructor(faces: readonly Face[]) {
    this.#obstacles = faces.flatMap((face) =>
      face.edges.flatMap((edge) => {
        const points = edge.next ? edge.points : [...edge.points, edge.across.points[0]];
        return points.slice(1).map((b, i) => ({ a: points[i], b, edge }));
      }),
    );
    if (this.#obstacles.length === 0) return;
    this.#index = new Flatbush(this.#obstacles.length);
    for (const { a, b } of this.#obstacles) {
      this.#index.add(Math.min(a.x, b.x), Math.min(a.z, b.z), Math.max(a.x, b.x), Math.max(a.z, b.z));
    }
    this.#index.finish();
  }

  /** In the order of the faces. That of the index would change with roads far away, and `roomAt` with it. */
  within({ minX, minZ, maxX, maxZ }: Box): Obstacle[] {
    const found = this.#index?.search(minX, minZ, maxX, maxZ) ?? [];
    return found.sort((a, b) => a - b).map((i) => this.#obstacles[i]);
  }

  /** What could cut short a roadside `widthM` wide between two neighbouring points of an edge. */
  facing(from: Outlook, to: Outlook, widthM: number): Obstacle[] {
    const centres = [from, to].map(({ x, z, outX, outZ }) => ({ x: x + outX * widthM, z: z + outZ * widthM }));
    const isAhead = (view: Outlook, point: Point) =>
      (point.x - view.x) * view.outX + (point.z - view.z) * view.outZ > CHORD_M;
    return this.within(boxOf(centres, widthM)).filter(
      ({ a, b }) => a !== from && (isAhead(from, a) || isAhead(from, b) || isAhead(to, a) || isAhead(to, b)),
    );
  }
}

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
