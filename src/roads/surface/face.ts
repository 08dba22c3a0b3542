import { flattened } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { Level } from '../plan/run-plan.ts';
import type { RoadsideProfile } from '../profile/roadside-profile.ts';
import type { Reach, Run } from '../run.ts';
import type { Patch } from './patches.ts';

export interface SurfacePoint extends Point {
  y: number;
}

export interface EdgePoint extends SurfacePoint {
  roadside: RoadsideProfile;
  /** Another road lies below, so no bank may hang from here. */
  isOverRoad: boolean;
}

/** A side of a face from one mouth to the next, or all round an island. It has the carriageway on its left. */
export interface Edge {
  face: Face;
  points: EdgePoint[];
  /** The edges of the neighbouring faces that it continues; itself round an island; none at an open end. */
  previous?: Edge;
  next?: Edge;
  /** The edge of the same face that starts on the far side of the mouth where this one ends, and the corners between. */
  across: Edge;
  mouthPoints: SurfacePoint[];
  /** Names of the mouth corners where it starts and ends; none round an island. */
  keys?: readonly string[];
}

/** A piece of carriageway on one level: a swept length of one road, or a patch. */
export class Face {
  readonly level: Level;
  readonly reaches: Reach[];
  /** Of a swept length: the right edge, then the left. */
  readonly edges: Edge[] = [];
  readonly patch: Patch | undefined;
  readonly #partOf: () => MeshPart;

  constructor(level: Level, reaches: Reach[], patch: Patch | undefined, makePart: () => MeshPart) {
    this.level = level;
    this.reaches = reaches;
    this.patch = patch;
    this.#partOf = once(makePart);
  }

  /** It is meshed when it is first asked for. Of most faces round those that are being built, only the edges are. */
  get part(): MeshPart {
    return this.#partOf();
  }
}

export const cornerKey = (run: Run, alongM: number, side: number) =>
  `${run.id}\n${run.isClosed && alongM >= run.lengthM ? 0 : alongM} ${side}`;

/** Adds the edges of one loop of a face's border, in order. */
export function addEdges(face: Face, loop: Pick<Edge, 'points' | 'mouthPoints' | 'keys'>[]): void {
  const edges = loop.map((edge) => ({ face, ...edge }) as Edge);
  for (const [i, edge] of edges.entries()) edge.across = edges[(i + 1) % edges.length];
  face.edges.push(...edges);
}

/** Sets `next` and `previous`. */
export function linkEdges(faces: readonly Face[]): void {
  const edges = flattened(faces, (face) => face.edges);
  const startingAt = new Map(edges.map((edge) => [edge.keys?.[0], edge]));
  for (const edge of edges) {
    edge.next = edge.keys ? startingAt.get(edge.keys[1]) : edge;
    if (edge.next) edge.next.previous = edge;
  }
}
