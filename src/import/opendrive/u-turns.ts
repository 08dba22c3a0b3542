// SUMO draws a U-turn from one lane into the next at half a lane's radius, where no car could follow it. It is made as wide as a
// car needs, and laid farther into the junction, where the other paths leave asphalt for it.

import { flattened } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { dubins } from '../../core/geometry/curves/dubins.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { aheadOf, DEG, distance, rightOf, shifted, TURN, turned, wrapAngle } from '../../core/geometry/vector.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { LANE_RADIUS_M } from './streets.ts';

const BACK_RAD = 125 * DEG;
const PROBE_STEP_M = 1;
const HALF_CAR_M = 1;
/** The asphalt of a path reaches about this far to each side of it, and may grow by this much for a U-turn. */
const HALF_LANE_M = 1.6;
const MOST_GROWTH_M = 0.7;
const AHEADS_M = [7, 8.5, 10, 12, 14];
const TURNING_CIRCLE_RADIUS_M = 5;

/** Whether a line doubles back more sharply than a car can, as in such a U-turn or round the tip of a fork. */
export function doublesBack(poses: readonly Pose[]): boolean {
  const alongM = distancesAlong(poses);
  return poses.some((pose, i) => {
    for (
      let k = i + 1;
      k < poses.length && (k === i + 1 || alongM[k] - alongM[i] < BACK_RAD * 0.8 * LANE_RADIUS_M);
      k++
    )
      if (Math.abs(wrapAngle(poses[k].headingRad - pose.headingRad)) > BACK_RAD) return true;
    return false;
  });
}

/** A loop from one pose to the other, through a point `aheadM` on and `rightM` from the middle of the two. */
function loopThrough(start: Pose, end: Pose, aheadM: number, rightM: number, radiusM: number): Path {
  const middle = shifted(start, Math.max(0, aheadOf(start, end)), rightOf(start, end) / 2);
  const apex = turned(shifted(middle, aheadM, rightM), (Math.sign(rightOf(start, end)) * Math.PI) / 2);
  return Path.join([dubins(start, apex, radiusM), dubins(apex, end, radiusM)]);
}

/** For a dead end, where the U-turn is the only way on. */
export const turningCircle = (start: Pose, end: Pose) =>
  loopThrough(start, end, 3 * TURNING_CIRCLE_RADIUS_M, 0, TURNING_CIRCLE_RADIUS_M);

/** The way back that keeps best to the asphalt of the other paths, if any keeps to it well enough. `widened` follows the file's line. */
export function wayBackAmong(
  others: readonly Path[],
  poses: readonly Pose[],
  widened: Path | undefined,
): Path | undefined {
  const [start, end] = [poses[0], poses[poses.length - 1]];
  const swingM = LANE_RADIUS_M - Math.abs(rightOf(start, end)) / 2;
  const loops = isDirect(poses)
    ? AHEADS_M.flatMap((aheadM) =>
        [0, -swingM, swingM].map((rightM) => loopThrough(start, end, aheadM, rightM, LANE_RADIUS_M)),
      )
    : [];
  const places = flattened(others, (path) =>
    subdivided([0, path.lengthM], PROBE_STEP_M / 2).map((alongM) => path.at(alongM)),
  );
  const index = new BoxIndex(places, (place) => boxOf([place]));
  const offM = (point: Point) =>
    Math.min(...index.near(point.x, point.z, HALF_LANE_M + MOST_GROWTH_M).map((place) => distance(place, point))) -
    HALF_LANE_M;
  let best: { path: Path | undefined; growthM: number } = { path: undefined, growthM: MOST_GROWTH_M };
  for (const path of [...(widened ? [widened] : []), ...loops.filter(({ totalTurnRad }) => totalTurnRad < TURN)]) {
    let growthM = 0;
    for (
      let alongM = PROBE_STEP_M;
      alongM < path.lengthM - PROBE_STEP_M && growthM < best.growthM;
      alongM += PROBE_STEP_M
    )
      growthM = Math.max(growthM, ...[-1, 1].map((side) => offM(shifted(path.at(alongM), 0, side * HALF_CAR_M))));
    if (growthM < best.growthM) best = { path, growthM };
    if (best.growthM < 0.1) break;
  }
  return best.path;
}

/** Whether a line only turns from one lane into the next. */
export const isDirect = (poses: readonly Pose[]) =>
  poses.every((pose) => Math.abs(rightOf(poses[0], pose)) < 2 * LANE_RADIUS_M);
