import { DEG, positiveAngle } from '../../core/geometry/vector.ts';
import { type Arm, alongArm } from '../run.ts';
import {
  armBearing,
  cornerRadiusM,
  cornerStationsM,
  flareLengthM,
  gapBetween,
  isTurnBack,
  OPEN_GAP_RAD,
  squareRadiusM,
} from './corners.ts';

/** How far from its node an arm's lanes should end. */
export interface Setback {
  /** With less, cars could not turn. */
  needM: number;
  /** Where the corners end at their full radius. */
  wishM: number;
  /** The room for a pedestrian crossing beyond that. */
  crossingM: number;
}

/** With half a lane, this makes the tightest turn. */
const TURNING_CORNER_M = 2.4;
/** Past where two arms part. Those that stay close are not paved together for the sake of a rounder nose. */
const LONGEST_GORE_M = 18;
const LEAST_M = 2.5;
/** So that a corner ends inside the junction's surface. */
const MARGIN_M = 0.4;
export const CROSSING_M = 4.2;
const LONGEST_CROSSING_SETBACK_M = 24;

/** The setbacks of the arms at one node, which come in clockwise order. */
export function setbacksAt(arms: readonly Arm[]): Setback[] {
  // Where one-way roads only begin, or only end, nothing turns, and their lanes run right up to the node.
  if (arms.every((arm) => arm.lanesIn === 0) || arms.every((arm) => arm.lanesOut === 0)) {
    return arms.map(() => ({ needM: 1, wishM: 1, crossingM: 0 }));
  }
  const setbacks = arms.map((arm) => ({ needM: LEAST_M, wishM: flareLengthM(arm, arms) + MARGIN_M, crossingM: 0 }));
  const bearingsRad = arms.map(armBearing);
  const squareM = squareRadiusM(arms);
  for (const [i, a] of arms.entries()) {
    for (const [j, b] of arms.entries()) {
      const gapRad = positiveAngle(bearingsRad[j] - bearingsRad[i]);
      if (i === j || gapRad > OPEN_GAP_RAD) continue;
      const isDriven = (a.lanesIn > 0 && b.lanesOut > 0) || (b.lanesIn > 0 && a.lanesOut > 0);
      const isTurned = isDriven && !isTurnBack(a, b);
      const needsM = cornerStationsM(a, b, isTurned ? TURNING_CORNER_M : -0.3);
      const isNeighbour = j === (i + 1) % arms.length;
      const wishesM = isNeighbour ? cornerStationsM(a, b, cornerRadiusM(squareM, gapRad)) : needsM;
      for (const [k, index] of [i, j].entries()) {
        const setback = setbacks[index];
        // The branches of a fork may start side by side, rather than draw the next junction in.
        const mostM = isTurned ? Infinity : Math.max(6, 0.4 * arms[index].run.lengthM);
        setback.needM = Math.max(setback.needM, Math.min(needsM[k], mostM));
        setback.wishM = Math.max(setback.wishM, Math.min(wishesM[k], needsM[k] + LONGEST_GORE_M) + MARGIN_M);
      }
    }
  }
  // Lanes that shift sideways across the junction need length to do it in.
  const bendsRad = bearingsRad.flatMap((a) => bearingsRad.map((b) => positiveAngle(a - b)));
  const leastWishM = bendsRad.some((rad) => rad > 30 * DEG && rad < OPEN_GAP_RAD) ? LEAST_M : 8;
  return setbacks.map(({ needM, wishM }, i) => ({
    needM,
    wishM: Math.max(needM, wishM, leastWishM),
    crossingM: wishM < LONGEST_CROSSING_SETBACK_M && wantsCrossing(arms[i], arms) ? CROSSING_M : 0,
  }));
}

export const hasSidewalks = (arm: Arm) =>
  ([-1, 1] as const).every((side) =>
    arm.run.roadsideAt(alongArm(arm, 0), side).some(({ kind }) => kind === 'sidewalk'),
  );

/** Marked streets with a sidewalk on both sides get one, but not at a fork, or on a roundabout itself. */
function wantsCrossing(arm: Arm, arms: readonly Arm[]): boolean {
  const isMarked = arms.filter(({ road }) => road.profile.centreLine !== 'none' || road.profile.laneLines).length > 1;
  const isCrossroads = arms.some((other) => Math.abs(gapBetween(arm, other) - 90 * DEG) < 40 * DEG);
  const isUsual = isMarked && isCrossroads && hasSidewalks(arm);
  return !arm.road.isRing && (arm.node.stored.crossings ?? isUsual);
}
