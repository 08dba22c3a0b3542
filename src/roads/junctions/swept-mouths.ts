// Where two arms lie side by side, a path from or to one may swing over the other's own lanes, where nothing orders it.

import type { Point } from '../../core/geometry/vector.ts';
import { DEG, scratchPose, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { type Arm, farArm, ownLengthM, type Run } from '../run.ts';
import { armBearing } from './corners.ts';
import { slipForkOf } from './forks.ts';
import { chooseLanes } from './lane-choice.ts';
import { onLanesOf } from './mouths.ts';
import type { PlannedJunction } from './planned-junction.ts';
import { type Route, routesFrom } from './routes.ts';
import { SWEPT_HALF_WIDTH_M, turnPath } from './turn-path.ts';

const SIDE_BY_SIDE_RAD = 60 * DEG;
const SHARP_RAD = 100 * DEG;
const LOOP_RAD = 240 * DEG;
const PROBE_STEP_M = 0.5;
/** A path changes with its mouths, so they move a little at a time. */
const RETREAT_M = 1.5;

/** The arms over whose own lanes even the best path of a movement sweeps, each with a greater setback to try. */
export function sweptMouths(junction: PlannedJunction, keptM: number): [Arm, number][] {
  const movable = junction.arms.filter((arm) => hasRoom(arm, keptM) || isStub(arm));
  return sweptAmong(junction, movable).map((arm) => [arm, arm.setbackM + RETREAT_M]);
}

/** The short runs to other junctions that a looping path sweeps over, and whose mouths can move no farther. */
export function overrunRuns(junction: PlannedJunction, keptM: number): Run[] {
  const isJammed = (arm: Arm) =>
    !hasRoom(arm, keptM) && !arm.road.isRing && farArm(arm).junction !== undefined && !farArm(arm).links;
  return sweptAmong(junction, junction.arms.filter(isJammed), LOOP_RAD).map(({ run }) => run);
}

/** A dead end can be made longer. */
export const isStub = (arm: Arm) => farArm(arm).node.degree === 1 && farArm(arm).junction === undefined;

const hasRoom = (arm: Arm, keptM: number) => ownLengthM(arm) >= keptM + RETREAT_M;

/** Only the paths that turn by `leastRad` in all count. */
function sweptAmong(junction: PlannedJunction, arms: readonly Arm[], leastRad = 0): Arm[] {
  if (junction.kind !== 'junction' || arms.length === 0 || (junction.nodes.size === 1 && slipForkOf(junction.arms)))
    return [];
  const routes = junction.arms.flatMap((arm) => {
    const easy = arm.lanesIn > 0 ? routesFrom(junction, arm, { isLegal: false }) : [];
    return easy.length > 0 || arm.lanesIn === 0
      ? easy
      : routesFrom(junction, arm, { isLegal: false, mayTurnBack: true });
  });
  const liesBeside = (arm: Arm) =>
    junction.arms.some(
      (other) => other !== arm && Math.abs(wrapAngle(armBearing(arm) - armBearing(other))) < SIDE_BY_SIDE_RAD,
    );
  const beside = junction.arms.filter(liesBeside);
  const maySweep = ({ from, through, to, turnRad }: Route) =>
    (Math.abs(turnRad) > SHARP_RAD || beside.includes(from) || beside.includes(to)) &&
    !through.some(({ road }) => road.isRing);
  if (!routes.some(maySweep)) return [];
  const room = { isOnSurface: undefined, isOnArm: onLanesOf(junction.arms) };
  const swept: Point[] = [];
  const [pose, probe] = [scratchPose(), scratchPose()];
  for (const movement of chooseLanes(routes).filter(maySweep)) {
    const { path } = turnPath(junction, movement, room);
    if (path.totalTurnRad < leastRad) continue;
    for (let step = 0; step + 1 <= path.lengthM / PROBE_STEP_M; step++) {
      path.at((step + 0.5) * PROBE_STEP_M, pose);
      for (let side = -1; side <= 1; side++) {
        shifted(pose, 0, side * SWEPT_HALF_WIDTH_M, probe);
        if (room.isOnArm(probe)) swept.push(shifted(probe, 0, 0));
      }
    }
  }
  if (swept.length === 0) return [];
  return arms.filter((arm) => swept.some(onLanesOf([arm])));
}
