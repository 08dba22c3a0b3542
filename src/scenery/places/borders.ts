// Where a paved surface meets the roads. It lies flush with each edge of a road whose height it can reach on a gentle
// slope, and keeps clear of the others, so that the ground can put a bank or a wall between.

import { listOf } from '../../core/collections/group-by.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf, piecesOf } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import { areaOf, difference, intersection, offset, stroke } from '../../core/geometry/polygons.ts';
import { between, distanceToSegment } from '../../core/geometry/polyline.ts';
import { distanceTo, mix, nearestFraction, segmentBox } from '../../core/geometry/segments.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Ring } from '../../world/built/footprint.ts';
import type { RingEdge } from '../terrain/mesher/edges.ts';
import { Edges } from '../terrain/mesher/edges.ts';
import { Pins } from './pins.ts';

/** A corner of a surface's border. */
export interface BorderCorner extends Point {
  /** Where it lies on a road's edge, the height there. */
  y?: number;
  /** The road or junction whose edge runs from here to the next corner. */
  along?: string;
}

/** A short length of the border that lies along a road, from this point on. */
interface Touch extends SurfacePoint {
  to: Point;
  /** The steepest that the surface may slope to reach it. */
  grade: number;
}

/** Booleans round their corners by far less than this. */
const ON_EDGE_M = 1e-3;
const LONGEST_EDGE_M = 3.5;
/** A sidewalk's back and the edge of a road without one differ by a curb. */
const STEP_M = 0.2;
export const CLEAR_M = 0.7;
const HALF_NARROWEST_M = 0.5;
const SMALLEST_M2 = 3;

/** The edges of some rings that meet a box, in pieces of at most `longestM`. */
export function edgeIndexOf(rings: readonly Ring[], longestM: number, box: Box): BoxIndex<RingEdge> {
  const edges = new Edges();
  for (const ring of rings) edges.addRing(ring, longestM, box);
  return new BoxIndex(
    edges.kinds.map((_, edge) => edges.at(edge)),
    segmentBox,
  );
}

/** The edges of the roads round a surface. */
export class RoadEdges {
  readonly #index: BoxIndex<RingEdge>;

  constructor(rings: readonly Ring[], box: Box) {
    this.#index = edgeIndexOf(rings, LONGEST_EDGE_M, grown(box, 1));
  }

  /** A loop with the roads' own corners put in where it runs along them, and none farther apart than `longestM` elsewhere. */
  border(loop: Loop, longestM: number): BorderCorner[] {
    return loop.flatMap((from, i) => {
      const to = loop[(i + 1) % loop.length];
      const lengthM = distance(from, to);
      const inner = this.#index
        .within(boxOf([from, to], ON_EDGE_M))
        .map(({ ax, az }) => ({ x: ax, z: az }))
        .filter((corner) => distanceToSegment(from, to, corner) < ON_EDGE_M)
        .sort((a, b) => distance(from, a) - distance(from, b))
        .filter(
          (corner, k, all) => Math.min(distance(corner, all[k - 1] ?? from), distance(corner, to)) > 2 * ON_EDGE_M,
        );
      if (lengthM < 2 * ON_EDGE_M) return [];
      return [from, ...inner].flatMap((start, k) => {
        const end = inner[k] ?? to;
        const along = this.#edgeAt(between(start, end, 1 / 2))?.owner;
        const steps = along === undefined ? Math.ceil(distance(start, end) / longestM) : 1;
        const free = listOf(Math.max(0, steps - 1), (step) => between(start, end, (step + 1) / steps));
        return [{ ...this.#onEdge(start), along }, ...free];
      });
    });
  }

  /** Whether the border may lie flush with the edge here. A bridge's end and a tunnel's mouth are no such edges. */
  isFlushAt(point: Point): boolean {
    const kind = this.#edgeAt(point)?.kind;
    return kind === 'side' || kind === 'open-end';
  }

  #edgeAt({ x, z }: Point): RingEdge | undefined {
    return this.#index.near(x, z, ON_EDGE_M).find((edge) => distanceTo(edge, x, z) < ON_EDGE_M);
  }

  /** The very corner of the road's mesh where there is one, so that no crack opens between the two. */
  #onEdge(point: Point): BorderCorner {
    const edge = this.#edgeAt(point);
    if (!edge) return { x: point.x, z: point.z };
    const share = nearestFraction(edge, point.x, point.z);
    const t = share * edge.lengthM < ON_EDGE_M ? 0 : (1 - share) * edge.lengthM < ON_EDGE_M ? 1 : share;
    return { x: mix(edge.ax, edge.bx, t), y: mix(edge.ay, edge.by, t), z: mix(edge.az, edge.bz, t) };
  }
}

/** What decides which edges a surface meets. */
export interface Meeting {
  /** Those with the least go first. Nothing is met where it is infinite. */
  costAt(point: Point, y: number): number;
  gradeAt(point: Point): number;
}

/** A region without its slivers. Where it is wide enough, its border stays exactly as it is. */
function withoutSlivers(region: Region): Region {
  const core = offset(offset(region, -HALF_NARROWEST_M, 'sharp'), HALF_NARROWEST_M + 0.1, 'sharp');
  return piecesOf(intersection(region, core))
    .filter((piece) => areaOf(piece) > SMALLEST_M2)
    .flat();
}

/** What is left of the land between the roads once it keeps clear of the edges that it cannot meet. */
export function reachable(open: Region, edges: RoadEdges, { costAt, gradeAt }: Meeting): Region {
  const touches = open.flatMap((loop) =>
    edges.border(loop, Infinity).flatMap((from, i, all) => {
      const { y, along } = from;
      if (along === undefined || y === undefined) return [];
      const to = all[(i + 1) % all.length];
      const middle = between(from, to, 1 / 2);
      const cost = edges.isFlushAt(middle) ? costAt(middle, y) : Infinity;
      return { x: from.x, y, z: from.z, to, grade: gradeAt(middle), cost };
    }),
  );
  const [met, missed] = [new Pins<Touch>(), [] as Touch[]];
  for (const touch of touches.sort((a, b) => a.cost - b.cost || 0)) {
    const agrees = (other: Touch) =>
      Math.abs(other.y - touch.y) <
      Math.min(STEP_M, distance(other, touch) / 4 + 0.01) + Math.max(other.grade, touch.grade) * distance(other, touch);
    if (touch.cost < Infinity && met.outOfReach(touch, touch.y, touch.grade).every(agrees)) met.add(touch);
    else missed.push(touch);
  }
  const clearings = stroke(
    missed.map((touch) => [touch, touch.to]),
    CLEAR_M,
  );
  return withoutSlivers(missed.length > 0 ? difference(open, clearings) : open);
}
