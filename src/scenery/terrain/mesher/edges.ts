import type { Box } from '../../../core/geometry/loops.ts';
import { nearestShare, projectedShare } from '../../../core/geometry/polyline.ts';
import { clipped, mix, type Segment, segmentBetween } from '../../../core/geometry/segments.ts';
import { length2, type Point } from '../../../core/geometry/vector.ts';
import type { Ring, RingPoint } from '../../../world/built/footprint.ts';
import type { Screen } from './land.ts';

/** A corner this near to an edge lies on it. */
export const ON_EDGE_M = 1e-4;

/** The last two are no road's edge, but screens: they only hide those behind them from cuttings, or from banks. */
export type EdgeKind = Exclude<RingPoint['edge'], 'seam'> | Screen['stops'];

/** A short piece of a ring, with the road on its left. */
export interface RingEdge extends Segment {
  ay: number;
  by: number;
  lengthM: number;
  kind: EdgeKind;
  owner: string;
}

/** Where an edge's figures lie among its numbers. */
export const AX = 0;
export const AZ = 1;
export const BX = 2;
export const BZ = 3;
export const AY = 4;
export const BY = 5;
export const LENGTH = 6;
export const EDGE_SIZE = 7;

const HAIR_M = 1e-5;
/** Tiles meet only on multiples of this. */
const BORDER_STEP_M = 64;

/** A corner that rounding left a hair off a tile's border would be in one tile only: it is put on the border. */
export function settled(value: number): number {
  const border = BORDER_STEP_M * Math.round(value / BORDER_STEP_M) + 0;
  return Math.abs(value - border) < HAIR_M ? border : value;
}

const isPlaced = (point: RingPoint) => Number.isFinite(point.x + point.y + point.z);

/** It must not remember them, or a split build would keep every ring unpacked. */
export const placedPoints = ({ points }: Ring) => (points.every(isPlaced) ? points : points.filter(isPlaced));

/** Whether the box of two points lies clear of another. */
export const misses = (box: Box, ax: number, az: number, bx: number, bz: number) =>
  (ax < box.minX && bx < box.minX) ||
  (ax > box.maxX && bx > box.maxX) ||
  (az < box.minZ && bz < box.minZ) ||
  (az > box.maxZ && bz > box.maxZ);

/** A line of more steps than this is not walked whole to find those in a box. */
export const FEW_STEPS = 32;

/** The shares of the way along a line at which it enters and leaves a box. If it misses, the first is the greater. */
export function sharesIn(box: Box, from: Point, to: Point): [number, number] {
  const piece = clipped(segmentBetween(from, to), box);
  const shareAt = (x: number, z: number) => nearestShare(from, to, { x, z });
  return piece ? [shareAt(piece.ax, piece.az), shareAt(piece.bx, piece.bz)] : [1, 0];
}

/** Many edges in one list of numbers. An edge is known by its index. */
export class Edges {
  readonly numbers: number[] = [];
  readonly kinds: EdgeKind[] = [];
  readonly #owners: string[] = [];

  get count(): number {
    return this.kinds.length;
  }

  /** Those of a ring's edges that meet the area, cut short enough to make well-shaped triangles. Seams cancel. */
  addRing(ring: Ring, maxM: number, area?: Box): void {
    const points = placedPoints(ring);
    for (let i = 0; i < points.length; i++) {
      const { x, y, z, edge, owner } = points[i];
      const to = points[i + 1 < points.length ? i + 1 : 0];
      if (edge === 'seam' || (area && misses(area, x, z, to.x, to.z))) continue;
      const count = Math.ceil(length2(to.x - x, to.z - z) / maxM);
      const shares = area && count > FEW_STEPS ? sharesIn(area, points[i], to) : undefined;
      const last = shares ? Math.min(count - 1, Math.ceil(shares[1] * count)) : count - 1;
      for (let step = shares ? Math.max(0, Math.floor(shares[0] * count) - 1) : 0; step <= last; step++) {
        const start = step / count;
        const end = (step + 1) / count;
        const ax = settled(mix(x, to.x, start));
        const az = settled(mix(z, to.z, start));
        const bx = settled(mix(x, to.x, end));
        const bz = settled(mix(z, to.z, end));
        const lengthM = length2(bx - ax, bz - az);
        if (lengthM === 0 || (area && misses(area, ax, az, bx, bz))) continue;
        this.numbers.push(ax, az, bx, bz, mix(y, to.y, start), mix(y, to.y, end), lengthM);
        this.kinds.push(edge);
        this.#owners.push(owner);
      }
    }
  }

  addScreen({ ax, az, bx, bz, stops }: Screen): void {
    this.numbers.push(ax, az, bx, bz, Number.NaN, Number.NaN, length2(bx - ax, bz - az));
    this.kinds.push(stops);
    this.#owners.push('');
  }

  /** A screen has no heights. */
  isRoad(edge: number): boolean {
    return !Number.isNaN(this.numbers[edge * EDGE_SIZE + AY]);
  }

  meets(edge: number, box: Box): boolean {
    const n = this.numbers;
    const at = edge * EDGE_SIZE;
    return !misses(box, n[at + AX], n[at + AZ], n[at + BX], n[at + BZ]);
  }

  /** Where the edge comes nearest to the point, from 0 to 1. */
  nearestShare(edge: number, x: number, z: number): number {
    const n = this.numbers;
    const at = edge * EDGE_SIZE;
    return projectedShare(x - n[at + AX], z - n[at + AZ], n[at + BX] - n[at + AX], n[at + BZ] - n[at + AZ]);
  }

  /** From the point to the place `t` of the way along the edge. */
  squaredDistance(edge: number, t: number, x: number, z: number): number {
    const n = this.numbers;
    const at = edge * EDGE_SIZE;
    const dx = n[at + AX] + (n[at + BX] - n[at + AX]) * t - x;
    const dz = n[at + AZ] + (n[at + BZ] - n[at + AZ]) * t - z;
    return dx * dx + dz * dz;
  }

  isWithin(edge: number, x: number, z: number, radiusM: number): boolean {
    return this.squaredDistance(edge, this.nearestShare(edge, x, z), x, z) <= radiusM * radiusM;
  }

  yAt(edge: number, t: number): number {
    return mix(this.numbers[edge * EDGE_SIZE + AY], this.numbers[edge * EDGE_SIZE + BY], t);
  }

  /** The edge's height where it comes nearest to the point. */
  yNear(edge: number, x: number, z: number): number {
    return this.yAt(edge, this.nearestShare(edge, x, z));
  }

  /** Positive if the edge runs the way of a vector, and negative if against it. */
  along(edge: number, dx: number, dz: number): number {
    const n = this.numbers;
    const at = edge * EDGE_SIZE;
    return (n[at + BX] - n[at + AX]) * dx + (n[at + BZ] - n[at + AZ]) * dz;
  }

  /** The distance of the point to the right of the edge's line, times the edge's length. */
  sideOf(edge: number, x: number, z: number): number {
    const at = edge * EDGE_SIZE;
    return this.along(edge, z - this.numbers[at + AZ], this.numbers[at + AX] - x);
  }

  at(edge: number): RingEdge {
    const [ax, az, bx, bz, ay, by, lengthM] = this.numbers.slice(edge * EDGE_SIZE, (edge + 1) * EDGE_SIZE);
    return { ax, az, bx, bz, ay, by, lengthM, kind: this.kinds[edge], owner: this.#owners[edge] };
  }
}

/** The rings' edges as objects, for work that is seldom done. */
export function edgesOf(rings: readonly Ring[], maxM: number): RingEdge[] {
  const edges = new Edges();
  for (const ring of rings) edges.addRing(ring, maxM);
  return edges.kinds.map((_, edge) => edges.at(edge));
}
