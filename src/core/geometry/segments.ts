import { BoxIndex } from './box-index.ts';
import type { Box } from './loops.ts';
import { projectedShare } from './polyline.ts';
import { length2, type Point } from './vector.ts';

/** A straight piece of a line in plan. */
export interface Segment {
  ax: number;
  az: number;
  bx: number;
  bz: number;
}

export const segmentBox = ({ ax, az, bx, bz }: Segment): Box => ({
  minX: Math.min(ax, bx),
  minZ: Math.min(az, bz),
  maxX: Math.max(ax, bx),
  maxZ: Math.max(az, bz),
});

export const segmentBetween = (a: Point, b: Point): Segment => ({ ax: a.x, az: a.z, bx: b.x, bz: b.z });

export const closed = <P>(loop: readonly P[]): P[] => (loop.length > 0 ? [...loop, loop[0]] : []);

export const segmentsOf = (line: readonly Point[]): Segment[] =>
  line.slice(1).map((b, i) => segmentBetween(line[i], b));

/** Like `lerp`, but exact at `t` = 1 too. */
export const mix = (a: number, b: number, t: number) => (t === 1 ? b : a + (b - a) * t);

/** Where the segment comes nearest to the point, from 0 to 1. */
export const nearestFraction = ({ ax, az, bx, bz }: Segment, x: number, z: number) =>
  projectedShare(x - ax, z - az, bx - ax, bz - az);

export const distanceAt = ({ ax, az, bx, bz }: Segment, t: number, x: number, z: number) =>
  length2(ax + (bx - ax) * t - x, az + (bz - az) * t - z);

export const distanceTo = (segment: Segment, x: number, z: number) =>
  distanceAt(segment, nearestFraction(segment, x, z), x, z);

export function leastDistance(segments: readonly Segment[], x: number, z: number, limitM = Infinity): number {
  let leastM = limitM;
  for (const segment of segments) leastM = Math.min(leastM, distanceTo(segment, x, z));
  return leastM;
}

/** The distance of the point to the right of the segment's line, times the segment's length. */
export const sideOf = ({ ax, az, bx, bz }: Segment, x: number, z: number) =>
  (z - az) * (bx - ax) - (x - ax) * (bz - az);

export const lengthOf = ({ ax, az, bx, bz }: Segment) => length2(bx - ax, bz - az);

/** The part of the segment in the box, which may be one point. Boxes that share a side cut it at the very same place. */
export function clipped(segment: Segment, box: Box): Segment | undefined {
  const { ax, az, bx, bz } = segment;
  const piece = { ax, az, bx, bz };
  if (Math.max(ax, bx) < box.minX || Math.min(ax, bx) > box.maxX) return undefined;
  const zAt = (x: number) => mix(az, bz, (x - ax) / (bx - ax));
  const xAt = (z: number) => Math.min(box.maxX, Math.max(box.minX, mix(ax, bx, (z - az) / (bz - az))));
  piece.ax = Math.min(box.maxX, Math.max(box.minX, ax));
  piece.bx = Math.min(box.maxX, Math.max(box.minX, bx));
  if (piece.ax !== ax) piece.az = zAt(piece.ax);
  if (piece.bx !== bx) piece.bz = zAt(piece.bx);
  if (Math.max(piece.az, piece.bz) < box.minZ || Math.min(piece.az, piece.bz) > box.maxZ) return undefined;
  const fromZ = Math.min(box.maxZ, Math.max(box.minZ, piece.az));
  const toZ = Math.min(box.maxZ, Math.max(box.minZ, piece.bz));
  if (fromZ !== piece.az) [piece.ax, piece.az] = [xAt(fromZ), fromZ];
  if (toZ !== piece.bz) [piece.bx, piece.bz] = [xAt(toZ), toZ];
  return piece;
}

/** The segment in equal pieces no longer than `maxM`. */
export function divided(segment: Segment, maxM: number): Segment[] {
  const { ax, az, bx, bz } = segment;
  const count = Math.ceil(lengthOf(segment) / maxM);
  if (count === 1) return [{ ax, az, bx, bz }];
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = [i / count, (i + 1) / count];
    return { ax: mix(ax, bx, from), az: mix(az, bz, from), bx: mix(ax, bx, to), bz: mix(az, bz, to) };
  });
}

/**
 * What a side of a loop that passes a point's row adds to the winding number there. Measured from its northern end, a
 * line that two loops share counts for both or for neither.
 */
export function windingStep({ ax, az, bx, bz }: Segment, x: number, z: number): number {
  if (bz < az) return (z - bz) * (ax - bx) > (x - bx) * (az - bz) ? 1 : 0;
  return (z - az) * (bx - ax) > (x - ax) * (bz - az) ? -1 : 0;
}

const SLAB_DEPTH_M = 16;
const MAX_SLABS = 4096;

/** Closed loops, indexed for many questions about single points. */
export class Outlines {
  readonly #segments: readonly Segment[];
  readonly #slabs = new Map<number, Segment[]>();
  readonly #slabM: number;
  #index: BoxIndex<Segment> | undefined;

  constructor(segments: readonly Segment[]) {
    this.#segments = segments;
    const northZ = segments.reduce((least, { az }) => Math.min(least, az), Infinity);
    const southZ = segments.reduce((most, { az }) => Math.max(most, az), -Infinity);
    this.#slabM = Math.max(SLAB_DEPTH_M, (southZ - northZ) / MAX_SLABS);
    for (const segment of segments) {
      const last = Math.floor(Math.max(segment.az, segment.bz) / this.#slabM);
      for (let slab = Math.floor(Math.min(segment.az, segment.bz) / this.#slabM); slab <= last; slab++) {
        const earlier = this.#slabs.get(slab);
        if (earlier) earlier.push(segment);
        else this.#slabs.set(slab, [segment]);
      }
    }
  }

  static of(loops: readonly (readonly Point[])[]): Outlines {
    return new Outlines(loops.flatMap((loop) => segmentsOf(closed(loop))));
  }

  /** How many times the loops run counter-clockwise round the point. */
  windingAt(x: number, z: number): number {
    let winding = 0;
    for (const segment of this.#slabs.get(Math.floor(z / this.#slabM)) ?? []) {
      if (segment.az > z !== segment.bz > z) winding += windingStep(segment, x, z);
    }
    return winding;
  }

  /** The segments that may pass within `radiusM` of the point. */
  near(x: number, z: number, radiusM: number): Segment[] {
    return this.within({ minX: x - radiusM, minZ: z - radiusM, maxX: x + radiusM, maxZ: z + radiusM });
  }

  within(box: Box): Segment[] {
    this.#index ??= new BoxIndex(this.#segments, segmentBox);
    return this.#index.within(box);
  }

  /** How far the nearest loop is, or `limitM` if that is less. */
  distanceWithin(x: number, z: number, limitM: number): number {
    return leastDistance(this.near(x, z, limitM), x, z, limitM);
  }
}

/** The start of each step along a line whose sides are divided into steps of at most `longestM`. */
export const stepsAlong = (line: readonly Point[], longestM: number): Point[] =>
  segmentsOf(line)
    .flatMap((side) => divided(side, longestM))
    .map(({ ax, az }) => ({ x: ax, z: az }));
