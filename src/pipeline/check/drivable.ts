/** What "drivable" means, in numbers. docs/check.md gives it in words. */
export const DRIVABLE = {
  stepM: 0.25,
  /** The outer wheels run this far to each side of a lane's centre line. */
  halfTrackM: 0.8,
  /** How far the road may lie above or below the lane's own height. */
  heightToleranceM: 0.3,
  maxGradeChange: 0.08,
  headroomM: 4,
  bumperHeightM: 0.4,
  maxGapM: 0.05,
  maxKinkDeg: 15,
  minRadiusM: 3,
} as const;
