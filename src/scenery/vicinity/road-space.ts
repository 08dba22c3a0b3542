import Flatbush from 'flatbush';
import { boxOf, clippedToConvex } from '../../core/geometry/loops.ts';
import { type Loop, signedArea } from '../../core/geometry/polygons.ts';
import { between, nearestShare } from '../../core/geometry/polyline.ts';
import { distance, length2, lerp, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import { type Corridor, type Footprint, HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { Cover } from './cover.ts';
import { cornersOf, direction } from './rectangle.ts';

/** Room that a road needs: a convex patch of the plan, between two heights. */
export interface Passage {
  outline: Loop;
  /** The highest that the road's surface lies in it. */
  roadY: number;
  lowY: number;
  highY: number;
  inTunnel: boolean;
  owner: string;
}

/** A few segments of a lane or a corridor. */
interface Stretch {
  points: Vec3[];
  from: number;
  to: number;
  halfWidthM: number;
  /** Corridors have one at each point. */
  halfWidthsM?: number[];
  inTunnel: boolean;
  owner: string;
}

/** Free space beside a lane or a deck. Eaves and cornices stay within it. */
const SIDE_CLEARANCE_M = 0.75;
/** Above a tunnel's roof and under a deck. */
const VERTICAL_CLEARANCE_M = 0.3;
const SEGMENTS_A_STRETCH = 8;
/** Segments overlap by this share of their width, which closes the wedge between two on a bend. */
const OVERLAP = 0.2;
const STRETCHES_COMPARED = 3;

const inPlan = (point: Vec3): Point => ({ x: point[0], z: point[2] });

/** Where the roads are: on the ground with their sidewalks, on decks, and in tunnels. */
export class RoadSpace {
  readonly onGround: Cover;
  readonly #stretches: Stretch[] = [];
  readonly #index: Flatbush | undefined;

  constructor(footprint: Footprint, lanes: readonly Lane[]) {
    this.onGround = new Cover(footprint.rings.map(({ points }) => points));
    const tunnels = new Set(footprint.corridors.filter(({ kind }) => kind === 'tunnel').map(({ owner }) => owner));
    for (const { points, widthM, road, junction } of lanes) {
      const owner = road ?? junction ?? '';
      this.#add({ points, halfWidthM: widthM / 2, inTunnel: tunnels.has(owner), owner });
    }
    for (const corridor of footprint.corridors) this.#add(centreLineOf(corridor));
    if (this.#stretches.length === 0) return;
    this.#index = new Flatbush(this.#stretches.length);
    for (const { points, from, to, halfWidthM } of this.#stretches) {
      const box = boxOf(points.slice(from, to + 1).map(inPlan), (halfWidthM + SIDE_CLEARANCE_M) * (1 + OVERLAP));
      this.#index.add(box.minX, box.minZ, box.maxX, box.maxZ);
    }
    this.#index.finish();
  }

  /** The passages that reach into a convex, counter-clockwise loop, cut down to it. */
  passagesIn(convex: Loop): Passage[] {
    const { minX, minZ, maxX, maxZ } = boxOf(convex);
    const passages: Passage[] = [];
    for (const found of this.#index?.search(minX, minZ, maxX, maxZ) ?? []) {
      const stretch = this.#stretches[found];
      const reachM = (stretch.halfWidthM + SIDE_CLEARANCE_M) * (1 + OVERLAP);
      for (let i = stretch.from; i < stretch.to; i++) {
        const a = stretch.points[i];
        const b = stretch.points[i + 1];
        if (Math.min(a[0], b[0]) - reachM > maxX || Math.max(a[0], b[0]) + reachM < minX) continue;
        if (Math.min(a[2], b[2]) - reachM > maxZ || Math.max(a[2], b[2]) + reachM < minZ) continue;
        const passage = passageOf(stretch, i, convex);
        if (passage) passages.push(passage);
      }
    }
    return passages;
  }

  /** Whether a thing that stands on the ground at `groundY`, as wide as the loop, is off every road. */
  isClear(convex: Loop, groundY: number): boolean {
    if (this.onGround.within(convex).length > 0) return false;
    return this.passagesIn(convex).every(({ highY }) => highY < groundY);
  }

  /** The nearest place on a road that is open to the sky. */
  nearest(point: Point, withinM = Number.POSITIVE_INFINITY): (Point & { y: number; awayM: number }) | undefined {
    const isOpen = (found: number) => !this.#stretches[found].inTunnel;
    let best: ReturnType<RoadSpace['nearest']>;
    for (const found of this.#index?.neighbors(point.x, point.z, STRETCHES_COMPARED, withinM, isOpen) ?? []) {
      const { points, from, to } = this.#stretches[found];
      for (let i = from; i < to; i++) {
        const a = inPlan(points[i]);
        const b = inPlan(points[i + 1]);
        const share = nearestShare(a, b, point);
        const { x, z } = between(a, b, share);
        const awayM = length2(x - point.x, z - point.z);
        if (awayM < (best?.awayM ?? withinM)) best = { x, y: lerp(points[i][1], points[i + 1][1], share), z, awayM };
      }
    }
    return best;
  }

  #add({ points, halfWidthM, halfWidthsM, inTunnel, owner }: Omit<Stretch, 'from' | 'to'>): void {
    for (let from = 0; from < points.length - 1; from += SEGMENTS_A_STRETCH) {
      const to = Math.min(from + SEGMENTS_A_STRETCH, points.length - 1);
      this.#stretches.push({ points, from, to, halfWidthM, halfWidthsM, inTunnel, owner });
    }
  }
}

function centreLineOf({ sections, kind, owner }: Corridor): Omit<Stretch, 'from' | 'to'> {
  const halfWidthsM = sections.map(({ left, right }) => distance(inPlan(left), inPlan(right)) / 2);
  return {
    points: sections.map(({ left, right }) => [
      (left[0] + right[0]) / 2,
      Math.max(left[1], right[1]),
      (left[2] + right[2]) / 2,
    ]),
    halfWidthM: halfWidthsM.reduce((widest, halfWidthM) => Math.max(widest, halfWidthM), 0),
    halfWidthsM,
    inTunnel: kind === 'tunnel',
    owner,
  };
}

function passageOf(stretch: Stretch, i: number, convex: Loop): Passage | undefined {
  const { points, halfWidthsM, inTunnel, owner } = stretch;
  const a = inPlan(points[i]);
  const b = inPlan(points[i + 1]);
  const halfWidthM =
    (halfWidthsM ? Math.max(halfWidthsM[i], halfWidthsM[i + 1]) : stretch.halfWidthM) + SIDE_CLEARANCE_M;
  const halfLengthM = distance(a, b) / 2 + halfWidthM * OVERLAP;
  const outline = clippedToConvex(
    cornersOf({ centre: between(a, b, 0.5), along: direction(a, b), halfLengthM, halfWidthM }),
    convex,
  );
  if (!(signedArea(outline) > 0)) return undefined;
  const heights = outline.map((corner) => lerp(points[i][1], points[i + 1][1], nearestShare(a, b, corner)));
  const roadY = Math.max(...heights);
  const lowY = Math.min(...heights) - SLAB_M - VERTICAL_CLEARANCE_M;
  const highY = roadY + HEADROOM_M + (inTunnel ? SLAB_M : 0) + VERTICAL_CLEARANCE_M;
  return { outline, roadY, lowY, highY, inTunnel, owner };
}
