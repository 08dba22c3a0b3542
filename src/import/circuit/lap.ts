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

/** A lap is closed if its last point lies within so many of its longest steps from its first, or this share of its length. */
const CLOSING = { steps: 3, share: 0.02, sameM: 1 };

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

  /** A lap through its points at some distances, from its start to its end, each changed as given. */
  through(placesM: readonly number[], changed: (point: TrackPoint, atM: number, index: number) => TrackPoint): Lap {
    const points = placesM.map((atM, i) => changed(this.at(atM), atM, i));
    return new Lap(this.isClosed ? points.with(-1, points[0]) : points);
  }

  /** The shorter way between two distances. */
  apartM(aM: number, bM: number): number {
    const directM = Math.abs(aM - bM);
    return this.isClosed ? Math.min(directM, this.lengthM - directM) : directM;
  }
}

/** Points that add less than this to the shape, the height or the width are left out. */
const TOLERANCE_M = 0.04;
const METRES_PER_BANK_DEG = 0.1;

function deviationM(a: TrackPoint, b: TrackPoint, point: TrackPoint): number {
  const between = trackBetween(a, b, distance(a, point) / (distance(a, point) + distance(point, b)) || 0);
  const missOf = (key: 'y' | 'widthM' | 'bankDeg') => Math.abs((point[key] ?? 0) - (between[key] ?? 0));
  return Math.max(distance(point, between), missOf('y'), missOf('widthM') / 2, missOf('bankDeg') * METRES_PER_BANK_DEG);
}

/** Simplifying takes quadratic time at worst, so it is done a stretch at a time. */
const THINNED_AT_ONCE = 500;

export function thinned<P extends TrackPoint>(points: readonly P[]): P[] {
  const kept = [points[0]];
  for (let from = 0; from < points.length - 1; from += THINNED_AT_ONCE) {
    kept.push(...simplify(points.slice(from, from + THINNED_AT_ONCE + 1), TOLERANCE_M, deviationM).slice(1));
  }
  return kept;
}

/** The line as a lap if it ends near its start, and else as it is. */
export function closedIfNear(points: readonly TrackPoint[]): Lap {
  const line = new Lap(points);
  const { alongM, lengthM } = line;
  const longestStepM = alongM.reduce((longestM, atM, i) => Math.max(longestM, atM - alongM[Math.max(0, i - 1)]), 0);
  const gapM = distance(points[0], points[points.length - 1]);
  if (gapM > Math.max(CLOSING.steps * longestStepM, CLOSING.share * lengthM)) return line;
  return new Lap([...(gapM < Math.min(CLOSING.sameM, longestStepM / 2) ? points.slice(0, -1) : points), points[0]]);
}

export function meanOf(items: readonly { point: TrackPoint; weight: number }[]): TrackPoint {
  let weightSoFar = 0;
  return items.reduce((mean, { point, weight }) => {
    weightSoFar += weight;
    return trackBetween(mean, point, weight / weightSoFar);
  }, items[0].point);
}

export const scaledPoint = (point: TrackPoint, scale: number): TrackPoint => ({
  x: point.x * scale,
  y: point.y && point.y * scale,
  z: point.z * scale,
  widthM: point.widthM && point.widthM * scale,
  bankDeg: point.bankDeg,
});
