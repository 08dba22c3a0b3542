import { listOf } from '../collections/group-by.ts';
import { bearing, distance, length2, lerp, type Point, wrapAngle } from './vector.ts';

export const between = (a: Point, b: Point, t: number): Point => ({ x: lerp(a.x, b.x, t), z: lerp(a.z, b.z, t) });

/** Where the segment from the origin to (dx, dz) comes nearest to the point (x, z), from 0 to 1. */
export function projectedShare(x: number, z: number, dx: number, dz: number): number {
  const along = x * dx + z * dz;
  const whole = dx * dx + dz * dz;
  return along > 0 ? (along < whole ? along / whole : 1) : 0;
}

/** The share of the way from `a` to `b` at which that segment comes nearest to `point`. */
export const nearestShare = (a: Point, b: Point, point: Point) =>
  projectedShare(point.x - a.x, point.z - a.z, b.x - a.x, b.z - a.z);

export function distanceToSegment(a: Point, b: Point, point: Point): number {
  const t = nearestShare(a, b, point);
  return length2(point.x - lerp(a.x, b.x, t), point.z - lerp(a.z, b.z, t));
}

/** The clockwise turn at `b` on the way from `a` to `c`. */
export const turnAt = (a: Point, b: Point, c: Point) => wrapAngle(bearing(b, c) - bearing(a, b));

/** Where two segments cross, as the share of the way along each. */
export function crossing(a: Point, b: Point, c: Point, d: Point): [number, number] | undefined {
  const divisor = (b.x - a.x) * (d.z - c.z) - (b.z - a.z) * (d.x - c.x);
  const first = ((c.x - a.x) * (d.z - c.z) - (c.z - a.z) * (d.x - c.x)) / divisor;
  if (!(first >= 0 && first <= 1)) return undefined;
  const second = ((c.x - a.x) * (b.z - a.z) - (c.z - a.z) * (b.x - a.x)) / divisor;
  return second >= 0 && second <= 1 ? [first, second] : undefined;
}

/** How far along the line each of its points lies. */
export function distancesAlong(points: readonly Point[]): number[] {
  let alongM = 0;
  return points.map((point, i) => (alongM += i > 0 ? distance(points[i - 1], point) : 0));
}

/** Douglas-Peucker, by any measure of how far an item lies from the straight way between two others. */
export function simplify<T>(items: readonly T[], tolerance: number, deviation: (a: T, b: T, item: T) => number): T[] {
  if (items.length < 3) return items.slice();
  const kept = [items[0]];
  // The ends of the ranges that are still open. The nearest is the last.
  const ends = [items.length - 1];
  for (let first = 0; ends.length > 0; ) {
    const last = ends[ends.length - 1];
    let worst = -1;
    let worstDeviation = tolerance;
    for (let i = first + 1; i < last; i++) {
      const own = deviation(items[first], items[last], items[i]);
      if (!(own > worstDeviation)) continue;
      worst = i;
      worstDeviation = own;
    }
    if (worst >= 0) ends.push(worst);
    else {
      kept.push(items[last]);
      ends.pop();
      first = last;
    }
  }
  return kept;
}

export function polylineLength(points: readonly Point[]): number {
  let lengthM = 0;
  for (let i = 1; i < points.length; i++) lengthM += distance(points[i - 1], points[i]);
  return lengthM;
}

/** The index of the point that starts the segment of a line that lies nearest to another point. */
export function nearestSegment(line: readonly Point[], point: Point): number {
  const awayM = (i: number) => distanceToSegment(line[i], line[i + 1], point);
  return listOf(line.length - 1, (i) => i).reduce((a, b) => (awayM(b) < awayM(a) ? b : a));
}

/** The unbroken stretches of a line whose steps all pass a test. */
export function runsOf<P>(line: readonly P[], has: (a: P, b: P) => boolean): P[][] {
  const runs: P[][] = [];
  for (let i = 1, isOpen = false; i < line.length; i++) {
    const goesOn = has(line[i - 1], line[i]);
    if (goesOn && !isOpen) runs.push([line[i - 1]]);
    if (goesOn) runs[runs.length - 1].push(line[i]);
    isOpen = goesOn;
  }
  return runs;
}
