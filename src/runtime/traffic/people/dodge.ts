import { aheadOf, eastOf, northOf, type Point, rightOf } from '../../../core/geometry/vector.ts';
import type { Obstacle } from '../state/obstacles.ts';
import { VEHICLE_SIZES } from '../vehicles.ts';

/** People keep this far from an obstacle, and see a moving one coming this long ahead. */
const CLEAR_M = 0.6;
const AHEAD_M = 1.5;
const AHEAD_S = 1.6;
const SAME_LEVEL_M = 2.5;

/** The step, east and south, that takes somebody out of the way of the first obstacle that they are in the way of. */
export function dodgeOf(place: Point & { y: number }, obstacles: Iterable<Obstacle>): [number, number] | undefined {
  for (const obstacle of obstacles) {
    const { y = place.y, headingRad = 0, speedMps = 0 } = obstacle;
    const { lengthM = VEHICLE_SIZES[0].lengthM, widthM = VEHICLE_SIZES[0].widthM } = obstacle;
    const pose = { x: obstacle.x, z: obstacle.z, headingRad };
    const [aheadM, rightM, sweptM] = [aheadOf(pose, place), rightOf(pose, place), speedMps * AHEAD_S];
    const isInLine = Math.abs(aheadM - sweptM / 2) < lengthM / 2 + AHEAD_M + Math.abs(sweptM) / 2;
    const shortM = widthM / 2 + CLEAR_M - Math.abs(rightM);
    if (!isInLine || shortM <= 0 || Math.abs(y - place.y) > SAME_LEVEL_M) continue;
    const byM = rightM < 0 ? -shortM : shortM;
    return [byM * northOf(headingRad), byM * eastOf(headingRad)];
  }
  return undefined;
}
