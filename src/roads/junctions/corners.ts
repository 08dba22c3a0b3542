import type { Path } from '../../core/geometry/curves/path.ts';
import { bearing, clamp, DEG, lerp, positiveAngle, rightOf, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { type Arm, armEdgeM, armHalfWidthM, armPath, armPose } from '../run.ts';

/** Arms that are this far apart have no corner between them, only an edge that runs on. */
export const OPEN_GAP_RAD = 160 * DEG;
/** The farthest that a corner is sought. Roads that still overlap there share a surface, but keep their own lanes. */
const FARTHEST_M = 70;
/** How far past its far node a short arm is taken to run on. */
const OVERRUN_M = 12;
/** An arm that has this share of another's width carries the whole of that on. */
const WHOLE_SHARE = 0.9;
const SIGHT_M = 14;
const FORK_RAD = 30 * DEG;
const SQUARE_RAD = { least: 45 * DEG, most: 135 * DEG };
/** A corner that ends this much farther out than on straight arms has slid along a narrow gap between them. */
const ALONGSIDE_M = 20;

/** Where an arm heads, judged a little way out, since two may leave a node on the same tangent. */
export function armBearing(arm: Arm): number {
  const { bearingsRad, lengthM } = arm.run;
  const end = Number(arm.atEnd);
  bearingsRad[end] ??= bearing(armPose(arm, 0), armPose(arm, Math.min(SIGHT_M, lengthM / 2)));
  return bearingsRad[end];
}

export const gapBetween = (a: Arm, b: Arm) => Math.abs(wrapAngle(armBearing(b) - armBearing(a)));

/** Whether going in by one arm and out by the other would be a turn back round the sharp side of a fork. */
export function isTurnBack(a: Arm, b: Arm): boolean {
  const oneWays = [a, b].filter((arm) => arm.lanesIn === 0 || arm.lanesOut === 0).length;
  const limitDeg = a.road.isRing || b.road.isRing ? 15 : [20, 30, 44][oneWays];
  return gapBetween(a, b) < limitDeg * DEG;
}

/** Whether another arm leaves the node at a shallow angle to this one. */
export const isBranch = (arm: Arm, arms: readonly Arm[]) =>
  arms.some((other) => other !== arm && gapBetween(arm, other) < FORK_RAD);

/** The radius wished for at a square corner between arms of this junction. */
export function squareRadiusM(arms: readonly Arm[]): number {
  const meanM = arms.reduce((sum, arm) => sum + arm.road.profile.cornerRadiusM, 0) / arms.length;
  return arms[0].node.stored.cornerRadiusM ?? meanM;
}

/** A sharp corner gets a smaller radius, down to the nose of a gore, or it would lie far from the node. */
export function cornerRadiusM(squareM: number, gapRad: number): number {
  const noseM = Math.min(squareM, lerp(0.5, 2.3, clamp((gapRad / DEG - 15) / 20, 0, 1)));
  const openness = Math.tan(gapRad / 2);
  return Math.max(noseM, squareM * (openness < 1 ? openness ** 1.2 : Math.max(1, openness / 2.5)));
}

/** Where a circle of `radiusM` would touch two arms, if both ran straight on from their node at `gapRad`. */
function straightStationsM(a: Arm, b: Arm, radiusM: number, gapRad: number): [number, number] {
  const [fromA, fromB] = [armEdgeM(a, 0, 1) + radiusM, armEdgeM(b, 0, -1) + radiusM];
  const stationM = (ownM: number, otherM: number) => Math.max(0, (otherM + ownM * Math.cos(gapRad)) / Math.sin(gapRad));
  return [stationM(fromA, fromB), stationM(fromB, fromA)];
}

/**
 * How far out along `a` and `b` the corner between them ends. Arms that part squarely and then come alongside each
 * other, as in a close grid, have their corner at the node and not where they part again.
 */
export function cornerStationsM(a: Arm, b: Arm, radiusM: number): [number, number] {
  const slidM = slidStationsM(a, b, radiusM);
  const gapRad = positiveAngle(armPose(b, 0).headingRad - armPose(a, 0).headingRad);
  if (Math.abs(wrapAngle(gapRad)) < SQUARE_RAD.least) return slidM;
  const straightM = straightStationsM(a, b, radiusM, Math.min(gapRad, SQUARE_RAD.most));
  return slidM.some((outM, i) => outM > straightM[i] + ALONGSIDE_M) ? straightM : slidM;
}

/**
 * How far out along `a` and `b` a circle of `radiusM` touches the right edge of the first and the left edge of the
 * second. It slides out along `a` until it is clear of `b`.
 */
function slidStationsM(a: Arm, b: Arm, radiusM: number): [number, number] {
  const reachM = (arm: Arm) => Math.min(FARTHEST_M, a.run === b.run ? arm.run.lengthM / 2 : arm.run.lengthM);
  const [pathA, pathB] = [armPath(a, reachM(a)), armPath(b, reachM(b))];
  const endM = (path: Path) => Math.min(FARTHEST_M, path.lengthM + OVERRUN_M);
  const probe = (outM: number) => {
    const centre = shifted(pathA.at(outM), 0, armEdgeM(a, outM, 1) + radiusM);
    const otherM = pathB.nearest(centre, -OVERRUN_M, endM(pathB));
    return { outM, otherM, clearM: -rightOf(pathB.at(otherM), centre) - armEdgeM(b, otherM, -1) - radiusM };
  };
  let here = probe(0);
  let last = here;
  while (here.clearM < 0 && here.outM < endM(pathA)) {
    last = here;
    here = probe(Math.min(endM(pathA), here.outM + clamp(-here.clearM, 1.5, 6)));
  }
  const share = here.clearM >= 0 && here !== last ? last.clearM / (last.clearM - here.clearM) : 1;
  return [lerp(last.outM, here.outM, share), Math.max(0, lerp(last.otherM, here.otherM, share))];
}

/** The arm that this one most nearly continues, if any does. */
export function oppositeArm(arm: Arm, arms: readonly Arm[]): Arm | undefined {
  const farthest = arms.reduce((best, other) => (gapBetween(arm, other) > gapBetween(arm, best) ? other : best));
  return gapBetween(arm, farthest) > 135 * DEG ? farthest : undefined;
}

/** Over how long an arm narrows from the width of the one it continues to its own. */
export function flareLengthM(arm: Arm, arms: readonly Arm[]): number {
  const opposite = oppositeArm(arm, arms);
  // A ramp or a side road does not widen where the wide road simply runs on beside it.
  const runsOn = (other: Arm) =>
    other !== arm &&
    other !== opposite &&
    opposite &&
    oppositeArm(opposite, arms) === other &&
    armHalfWidthM(other, 0) > WHOLE_SHARE * armHalfWidthM(opposite, 0);
  if (arms.some(runsOn)) return 0;
  const narrowerByM = opposite
    ? Math.max(...[-1, 1].map((side) => armEdgeM(opposite, 0, -side) - armEdgeM(arm, 0, side)))
    : 0;
  return narrowerByM > 0.02 ? 2 + narrowerByM * (1.5 + 0.25 * arm.road.speedMps) : 0;
}
