// The roads that a way comes near, seen from above.

import { once } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { counterClockwise, type Loop } from '../../core/geometry/polygons.ts';
import { between, nearestShare } from '../../core/geometry/polyline.ts';
import { distanceTo, mix, nearestFraction, Outlines } from '../../core/geometry/segments.ts';
import { lerp3 } from '../../core/geometry/vec3.ts';
import { distance, lerp, type Point, planOf } from '../../core/geometry/vector.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Corridor, Footprint } from '../../world/built/footprint.ts';
import { edgeIndexOf } from '../places/borders.ts';
import type { RingEdge } from '../terrain/mesher/edges.ts';

/** The stretch of a deck or a tunnel between two of its sections. */
export interface Span extends Pick<Corridor, 'kind' | 'owner'> {
  quad: Loop;
  ends: [SurfacePoint, SurfacePoint];
  halfWidthM: number;
}

const LONGEST_EDGE_M = 16;
/** No place in a road lies farther from its edge. */
const DEEPEST_M = 48;

function spansOf({ kind, owner, sections }: Corridor): Span[] {
  const middles = sections.map(({ left, right }) => lerp3(left, right, 1 / 2)).map(([x, y, z]) => ({ x, y, z }));
  return sections.slice(1).map(({ left, right }, i) => ({
    kind,
    owner,
    quad: counterClockwise([sections[i].left, sections[i].right, right, left].map(planOf)),
    ends: [middles[i], middles[i + 1]],
    halfWidthM:
      Math.max(...[sections[i], { left, right }].map((own) => distance(planOf(own.left), planOf(own.right)))) / 2,
  }));
}

export class Crossed {
  readonly spans: BoxIndex<Span>;
  readonly #outlines: () => Outlines;
  readonly #edges: BoxIndex<RingEdge>;

  /** It answers only for places in `box`. */
  constructor({ rings, corridors }: Footprint, box: Box) {
    this.spans = new BoxIndex(
      corridors.flatMap(spansOf).filter(({ quad }) => boxesMeet(box, boxOf(quad))),
      ({ quad }) => boxOf(quad),
    );
    this.#outlines = once(() => Outlines.of(rings.map(({ points }) => points)));
    this.#edges = edgeIndexOf(rings, LONGEST_EDGE_M, grown(box, DEEPEST_M / 4));
  }

  isOnRoad({ x, z }: Point): boolean {
    return this.#edges.items.length > 0 && this.#outlines().windingAt(x, z) > 0;
  }

  /** The nearest place on the edge of a road on the ground, if one is within reach. */
  edgeNear({ x, z }: Point, reachM: number): SurfacePoint | undefined {
    let [best, bestM] = [undefined as RingEdge | undefined, reachM];
    for (const edge of this.#edges.near(x, z, reachM)) {
      const awayM = distanceTo(edge, x, z);
      if (awayM < bestM) [best, bestM] = [edge, awayM];
    }
    if (!best) return undefined;
    const t = nearestFraction(best, x, z);
    return { x: mix(best.ax, best.bx, t), y: mix(best.ay, best.by, t), z: mix(best.az, best.bz, t) };
  }

  /** About the height of the road on the ground that a point lies on, or within `marginM` of. */
  groundRoadY(point: Point, marginM: number): number | undefined {
    const near = this.edgeNear(point, Math.max(marginM, 1e-3));
    return (near ?? (this.isOnRoad(point) ? (this.edgeNear(point, 6) ?? this.edgeNear(point, DEEPEST_M)) : near))?.y;
  }

  /** The decks and tunnels within `marginM` of a point, each with its height there. */
  spansAt(point: Point, marginM: number): { span: Span; y: number }[] {
    return this.spans.near(point.x, point.z, marginM).flatMap((span) => {
      const [a, b] = span.ends;
      const t = nearestShare(a, b, point);
      return distance(between(a, b, t), point) < span.halfWidthM + marginM ? { span, y: lerp(a.y, b.y, t) } : [];
    });
  }
}
