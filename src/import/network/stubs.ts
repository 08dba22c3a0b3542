import { distance, lerp } from '../../core/geometry/vector.ts';
import { toCm } from '../place.ts';
import { type LinePoint, lengthOf } from './line.ts';

/** What the bounds leave of a road is no use when it is shorter than this: it would end inside its junction. */
const SHORTEST_CUT_M = 8;

export const isStub = (points: LinePoint[]) =>
  (points[0].isCut || points.at(-1)?.isCut) && lengthOf(points) < SHORTEST_CUT_M;

/** A barrier this near a junction stands in the street's mouth, so the junction has no such arm. */
export const isBarredMouth = (points: LinePoint[]) =>
  (points[0].isAtBarrier || points.at(-1)?.isAtBarrier) && lengthOf(points) < SHORTEST_CUT_M;

/** Moves the cut end on past the bounds, so that the junction at the other keeps this arm. */
export function lengthenStub(points: LinePoint[]): void {
  const [cut, before] = points[0].isCut ? points : points.toReversed();
  const share = 1 + (SHORTEST_CUT_M - lengthOf(points)) / distance(before, cut);
  cut.x = toCm(lerp(before.x, cut.x, share));
  cut.z = toCm(lerp(before.z, cut.z, share));
}
