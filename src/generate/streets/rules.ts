import type { Path } from '../../core/geometry/curves/path.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { aheadOf, DEG, type Pose, wrapAngle } from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import type { PlannedStreet } from './street-plan.ts';
import { armRad, MARK_M, type StreetNode, type StreetPlan } from './street-plan.ts';

/** How one kind of street grows. */
export interface GrowthRules {
  random: Random;
  /** The kind that the new streets' lines are given. */
  kind: string;
  /** Whether a street may pass a place on that heading. It must be false beyond some bounds. */
  isOpen(pose: Pose): boolean;
  /** How far a street on that heading keeps from those that run beside it. At least 40. */
  spacingM(pose: Pose): number;
  /** Growth spreads from here. */
  centre: Point;
  /** Whether streets may start from this one. */
  sproutsFrom?(street: PlannedStreet): boolean;
  /** The tightest bend; 40 m by default. */
  minRadiusM?: number;
  /** The curvature, in 1/m, that a street takes where no others guide it. None by default. */
  bendAt?(point: Point): number;
  /** The chance that a street carries on over one that it meets; 0.7 by default. */
  crossChance?(point: Point): number;
  /** Makes closes: streets that meet no other, and whose length lies in this range. */
  closeM?: readonly [shortest: number, longest: number];
}

/** The least distance between junctions, so that a car can wait between them. */
export const JUNCTION_GAP_M = 38;
/** The least distance from a turning circle's middle to the next street, which leaves room for houses between. */
export const END_ROOM_M = 44;
const STREET_ROOM_M = 30;
const NARROWEST_FORK_RAD = 62 * DEG;
/** Near a junction, the room that a street needs grows by this much for each metre from it. */
const FORK_SPREAD = 0.7;
const PARALLEL_SINE = Math.sin(38 * DEG);
/** A street that is under way carries on until the one beside it is this share of their spacing away. */
const CONVERGED = 0.58;
const MOST_ARMS = 4;

export const takesArm = (corner: StreetNode, headingRad: number) =>
  corner.streets.length < MOST_ARMS &&
  corner.streets.every((street) => Math.abs(wrapAngle(armRad(corner, street) - headingRad)) >= NARROWEST_FORK_RAD);

/** Whether a street runs alongside a pose, within `reachM` to either side. */
export const runsBeside = (plan: StreetPlan, pose: Pose, reachM: number) =>
  plan.some(
    pose,
    reachM,
    (mark) =>
      Math.abs(Math.sin(mark.headingRad - pose.headingRad)) < PARALLEL_SINE &&
      Math.abs(aheadOf(pose, mark)) < MARK_M / 2 + 1,
  );

/** How far along a new street, from `fromM` on, it has room. It starts on another street, and may end on one. */
export function roomyLengthM(plan: StreetPlan, rules: GrowthRules, path: Path, fromM: number, joins: boolean): number {
  const lastM = path.lengthM - (joins ? MARK_M : 0);
  for (let atM = Math.max(fromM, MARK_M); atM <= lastM; atM += MARK_M) {
    const pose = path.at(atM);
    const fromJunctionM = Math.min(atM, joins ? path.lengthM - atM : Infinity);
    const isCrowded =
      !rules.isOpen(pose) ||
      plan.some(pose, Math.min(STREET_ROOM_M, FORK_SPREAD * fromJunctionM), () => true) ||
      (fromJunctionM > 2 * MARK_M && runsBeside(plan, pose, CONVERGED * rules.spacingM(pose)));
    if (isCrowded) return atM - MARK_M;
  }
  return path.lengthM;
}
