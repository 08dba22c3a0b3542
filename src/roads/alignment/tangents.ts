import { turnAt } from '../../core/geometry/polyline.ts';
import { bearing, clamp, distance, type Point, wrapAngle } from '../../core/geometry/vector.ts';
import { SAME_PLACE_M } from '../network.ts';

/** The heading at `b` of the circle through three points. */
export function circleHeading(a: Point, b: Point, c: Point): number {
  if (distance(a, c) < SAME_PLACE_M) return bearing(a, b) + Math.PI / 2;
  return bearing(a, b) + bearing(b, c) - bearing(a, c);
}

/**
 * A good heading at `b` on the way from `a` to `c`. Between chords of like length it is about the circle's. A circle
 * would make a much longer chord bulge, so there the short one takes as much of the turn as `minRadiusM` lets it.
 */
export function fairHeading(a: Point, b: Point, c: Point, minRadiusM: number): number {
  const turnRad = turnAt(a, b, c);
  const [beforeM, afterM] = [distance(a, b), distance(b, c)];
  const shortM = Math.min(beforeM, afterM);
  if (shortM < SAME_PLACE_M) return beforeM > afterM ? bearing(a, b) : bearing(b, c);
  const ratio = Math.max(beforeM, afterM) / shortM;
  const shortLimitRad = Math.asin(Math.min(1, shortM / (4 * minRadiusM)));
  const leftOverShare = 1 - shortLimitRad / Math.max(Math.abs(turnRad), 1e-9);
  const longShare = Math.min(ratio / (1 + ratio), Math.max(4 / (3 * ratio), 0.1, leftOverShare));
  return bearing(a, b) + turnRad * (beforeM >= afterM ? longShare : 1 - longShare);
}

/** The heading away from `from` that makes a single arc with `awayRad`, the heading away from `to`. At most a half circle. */
export function mirroredHeading(from: Point, to: Point, awayRad: number): number {
  return bearing(from, to) - clamp(wrapAngle(awayRad - bearing(to, from)), -Math.PI / 2, Math.PI / 2);
}
