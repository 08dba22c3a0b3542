import type { Point, Pose } from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import type { PlannedStreet } from './street-plan.ts';

/** How one kind of street grows. */
export interface GrowthRules {
  random: Random;
  /** Given to the new streets' lines. */
  kind: string;
  /** Whether a street may pass a place on that heading. It must be false beyond some bounds. */
  isOpen(pose: Pose): boolean;
  /** How far a street on that heading keeps from those that run beside it. At least 40. */
  spacingM(pose: Pose): number;
  /** Growth spreads from here; from the origin by default. */
  centre?: Point;
  /** Whether streets may start from this one. */
  sproutsFrom?(street: PlannedStreet): boolean;
  /** The tightest bend; 40 m by default. */
  minRadiusM?: number;
  /** The curvature, in 1/m, that a street takes where no others guide it. None by default. */
  bendAt?(point: Point): number;
  /** The chance that a street carries on over one that it meets; 0.7 by default. */
  crossChance?(point: Point, met: PlannedStreet): number;
  /** Makes closes: streets that meet no other, and whose length lies in this range. */
  closeM?: readonly [shortest: number, longest: number];
}
