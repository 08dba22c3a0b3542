import { distancesAlong, simplify } from '../../core/geometry/polyline.ts';
import { clamp, distance, lerp, type Point } from '../../core/geometry/vector.ts';

/** A point in the middle of a circuit's asphalt. */
export interface TrackPoint extends Point {
  y?: number;
  widthM?: number;
  bankDeg?: number;
}

const mixed = (a: number | undefined, b: number | undefined, t: number) =>
  a === undefined || b === undefined ? undefined : lerp(a, b, t);

const trackBetween = (a: TrackPoint, b: TrackPoint, t: number): TrackPoint => ({
  x: lerp(a.x, b.x, t),
  y: mixed(a.y, b.y, t),
  z: lerp(a.z, b.z, t),
  widthM: mixed(a.widthM, b.widthM, t),
  bankDeg: mixed(a.bankDeg, b.bankDeg, t),
});

/** A line to be driven, measured from its start. A closed one ends with its first point. */
export class Lap {
  readonly points: readonly TrackPoint[];
  readonly alongM: readonly number[];
  readonly lengthM: number;
  readonly isClosed: boolean;

  constructor(points: readonly TrackPoint[]) {
    this.points = points;
    this.alongM = distancesAlong(points);
    this.lengthM = this.alongM[points.length - 1];
    this.isClosed = points[0] === points[points.length - 1];
  }

  /** The point at a distance. Past its ends a closed lap goes round again, and an open one stops. */
  at(wantedM: number): TrackPoint {
    const { points, alongM, lengthM } = this;
    const atM = this.isClosed ? wantedM - lengthM * Math.floor(wantedM / lengthM) : clamp(wantedM, 0, lengthM);
    let [low, high] = [0, points.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (alongM[middle] <= atM) low = middle;
      else high = middle;
    }
    return trackBetween(points[low], points[high], (atM - alongM[low]) / (alongM[high] - alongM[low]));
  }

  /** The shorter way between two distances. */
  apartM(aM: number, bM: number): number {
    const directM = Math.abs(aM - bM);
    return this.isClosed ? Math.min(directM, this.lengthM - directM) : directM;
  }
}

/** Points that add less than this to the shape, the height or the width are left out. */
const TOLERANCE_M = 0.04;
const SAME_PLACE_M = 0.05;
const METRES_PER_BANK_DEG = 0.1;

function deviationM(a: TrackPoint, b: TrackPoint, point: TrackPoint): number {
  const between = trackBetween(a, b, distance(a, point) / (distance(a, point) + distance(point, b)) || 0);
  const missOf = (key: 'y' | 'widthM' | 'bankDeg') => Math.abs((point[key] ?? 0) - (between[key] ?? 0));
  return Math.max(distance(point, between), missOf('y'), missOf('widthM') / 2, missOf('bankDeg') * METRES_PER_BANK_DEG);
}

/** Simplifying takes quadratic time at worst, so it is done a stretch at a time. */
const THINNED_AT_ONCE = 500;

export function thinned(points: readonly TrackPoint[]): TrackPoint[] {
  const kept = [points[0]];
  for (let from = 0; from < points.length - 1; from += THINNED_AT_ONCE) {
    kept.push(...simplify(points.slice(from, from + THINNED_AT_ONCE + 1), TOLERANCE_M, deviationM).slice(1));
  }
  return kept;
}

export function withoutStandstills<P extends Point>(points: readonly P[]): P[] {
  const moving: P[] = [];
  for (const point of points) {
    if (moving.length === 0 || distance(point, moving[moving.length - 1]) >= SAME_PLACE_M) moving.push(point);
  }
  return moving;
}
