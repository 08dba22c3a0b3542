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
  const second = ((c.x - a.x) * (b.z - a.z) - (c.z - a.z) * (b.x - a.x)) / divisor;
  return first >= 0 && first <= 1 && second >= 0 && second <= 1 ? [first, second] : undefined;
}

/** How far along the line each of its points lies. */
export function distancesAlong(points: readonly Point[]): number[] {
  let alongM = 0;
  return points.map((point, i) => (alongM += i > 0 ? distance(points[i - 1], point) : 0));
}

/** Douglas-Peucker, by any measure of how far an item lies from the straight way between two others. */
export function simplify<T>(items: readonly T[], tolerance: number, deviation: (a: T, b: T, item: T) => number): T[] {
  const isKept = items.map((_, i) => i === 0 || i === items.length - 1);
  const open = [[0, items.length - 1]];
  for (let range = open.pop(); range; range = open.pop()) {
    const [first, last] = range;
    let worst = -1;
    let worstDeviation = tolerance;
    for (let i = first + 1; i < last; i++) {
      const own = deviation(items[first], items[last], items[i]);
      if (own > worstDeviation) [worst, worstDeviation] = [i, own];
    }
    if (worst < 0) continue;
    isKept[worst] = true;
    open.push([first, worst], [worst, last]);
  }
  return items.filter((_, i) => isKept[i]);
}

export const polylineLength = (points: readonly Point[]) => distancesAlong(points).at(-1) ?? 0;
