import { connect } from '../../core/geometry/curves/connect.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { clamp, type Pose, reversed, shifted, TURN } from '../../core/geometry/vector.ts';
import { TIGHTEST_LANE_RADIUS_M } from '../alignment/radius.ts';
import { type Arm, alongArm, armEdgeM, armHalfWidthM, armPose, type LaneSlot } from '../run.ts';

const DEFAULT_RADIUS_M = 9;
/** From the rim to the middle of the outermost lane, at least. */
const RIM_M = 1.9;

export function isCulDeSac(arm: Arm): boolean {
  const { degree, stored } = arm.node;
  return degree === 1 && (stored.end ?? (arm.lanesIn > 0 && arm.lanesOut > 0 ? 'cul-de-sac' : 'open')) !== 'open';
}

/** The radius asked for, or the least in which this road's cars can turn. */
export function bulbRadiusM(arm: Arm): number {
  const halfWidthM = arm.run.farEdgeAt(alongArm(arm, 0));
  const leastM = Math.max(halfWidthM + 1, TIGHTEST_LANE_RADIUS_M + RIM_M + 0.2);
  return Math.max(leastM, arm.node.stored.radiusM ?? Math.max(DEFAULT_RADIUS_M, halfWidthM + 5));
}

/** The radius of the curve from the road's edge into the rim. */
export const neckRadiusM = (arm: Arm) => Math.max(3, arm.node.stored.cornerRadiusM ?? arm.road.profile.cornerRadiusM);

/** How far from the node the neck meets the road's edge. */
export function neckStationM(arm: Arm): number {
  const neckM = neckRadiusM(arm);
  return Math.sqrt(
    (bulbRadiusM(arm) + neckM) ** 2 -
      (armHalfWidthM(arm, 0) - Math.abs(arm.run.shiftAt(alongArm(arm, 0))) + neckM) ** 2,
  );
}

/** The way round the bulb from one lane to another, keeping as far from the rim as the lane was from the road's edge. */
export function bulbLoop(arm: Arm, into: LaneSlot, outOf: LaneSlot): Path {
  const side = arm.run.forwardSide;
  const insetM = Math.min(armEdgeM(arm, 0, -side) - side * into.rightM, armEdgeM(arm, 0, side) - side * outOf.rightM);
  const loopM = Math.max(TIGHTEST_LANE_RADIUS_M + 0.2, bulbRadiusM(arm) - Math.max(RIM_M, insetM));
  const neckM = neckRadiusM(arm) + bulbRadiusM(arm) - loopM;
  const centre = armPose(arm, 0);
  // A little past where the neck's own curve would touch the loop, so that a bent road still finds a fair way in.
  const joinRad = (slot: LaneSlot) => Math.asin(clamp((side * slot.rightM + neckM) / (loopM + neckM), 0, 1)) + 0.2;
  const onLoop = (roundRad: number): Pose => {
    const place = shifted({ ...centre, headingRad: centre.headingRad - side * roundRad }, loopM, 0);
    return { ...place, headingRad: place.headingRad - (side * Math.PI) / 2 };
  };
  const [enterRad, leaveRad] = [joinRad(into), TURN - joinRad(outOf)];
  const mouth = armPose(arm, arm.setbackM);
  return Path.join([
    connect(shifted(reversed(mouth), 0, into.rightM), onLoop(enterRad), TIGHTEST_LANE_RADIUS_M - 0.3).path,
    new Path(onLoop(enterRad), [{ lengthM: (leaveRad - enterRad) * loopM, curvature: -side / loopM }]),
    connect(onLoop(leaveRad), shifted(mouth, 0, outOf.rightM), TIGHTEST_LANE_RADIUS_M - 0.3).path,
  ]);
}
