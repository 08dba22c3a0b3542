import type { NetworkRoad } from '../network.ts';
import { outermostLaneM } from '../profile/section.ts';

/** What a car is asked to manage where space is short. */
export const TIGHTEST_LANE_RADIUS_M = 3.7;

/** The sideways pull that sets the speed of a turn. */
export const COMFORT_MPS2 = 3;
const INNER_EDGE_RADIUS_M = 1.5;
const LANE_RADIUS_M = 4.4;

/** The tightest bend of the axis that leaves the inner edge and the inner lane a fair radius. */
export function drivableRadiusM({ section, stored, profile: { scale } }: NetworkRoad): number {
  const widthM = (stored.via ?? []).reduce((widestM, via) => Math.max(widestM, via.widthM ?? 0), section.widthM);
  const laneM = (outermostLaneM(section) * widthM) / section.widthM;
  return Math.max(widthM / 2 + Math.abs(section.shiftM) + scale * INNER_EDGE_RADIUS_M, laneM + scale * LANE_RADIUS_M);
}

/** Traced roads and roundabouts have a shape to keep, so their profile's radius does not bind them. */
export function minRadiusM(road: NetworkRoad): number {
  const keepsShape = road.stored.fit === 'traced' || road.isRing;
  return Math.max(drivableRadiusM(road), road.stored.minRadiusM ?? (keepsShape ? 0 : road.profile.minRadiusM));
}
