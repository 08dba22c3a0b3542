// What a road says of its lanes one way: how fast, and for whom.

import { ALL_TRAFFIC } from '../../world/document/schema/road.ts';
import { isDriven, listedLanes } from '../../world/document/typed-lanes.ts';
import type { Span } from '../plan/run-plan.ts';
import { type Arm, alongArm, lanesInto, lanesOutOf } from '../run.ts';

/** Undefined for general traffic. */
export type Access = string | undefined;

/** Far enough from a junction to be past a sliver of another road. */
const INSIDE_M = 0.5;

/** `isForward` is by the run, which may hold a road the other way round. */
export const speedAlong = ({ road, isReversed }: Span, isForward: boolean) =>
  isForward === isReversed ? (road.stored.speedBackwardMps ?? road.speedMps) : road.speedMps;

/** From the driver's left. A list for another number of lanes holds only if it says the same of all. */
export function accessAlong({ road, isReversed }: Span, isForward: boolean, count: number): Access[] {
  const { stored, profile } = road;
  const own = stored.access ?? profile.access;
  const typed = listedLanes(profile, isForward !== isReversed, count)
    ?.filter(isDriven)
    .map(({ kind }) => (kind === 'car' ? own : kind));
  const listed = (isForward === isReversed ? stored.accessBackward : stored.accessForward) ?? typed ?? [];
  const shared = new Set(listed).size === 1 ? listed[0] : own;
  return Array.from({ length: count }, (_, lane) => {
    const access = listed.length === count ? listed[lane] : shared;
    return access === ALL_TRAFFIC ? undefined : access;
  });
}

const spanOf = (arm: Arm) => arm.run.spanAt(alongArm(arm, arm.setbackM + INSIDE_M));

export const accessInto = (arm: Arm) => accessAlong(spanOf(arm), arm.atEnd, lanesInto(arm).length);
export const accessOutOf = (arm: Arm) => accessAlong(spanOf(arm), !arm.atEnd, lanesOutOf(arm).length);

/** Of a run inside a junction, which has no lanes of its own: the first access that keeps general traffic off it. */
export const accessThrough = ({ run, atEnd }: Arm): Access =>
  run.spans
    .map((span) => accessAlong(span, !atEnd, run.lanesAt((span.fromM + span.toM) / 2, !atEnd).length))
    .find((lanes) => lanes.length > 0 && lanes.every(Boolean))?.[0];

/** Leaves the key out for general traffic. */
export const withAccess = (access: Access) => (access === undefined ? {} : { access });

export function densityAlong({ road: { stored, profile } }: Span) {
  const density = stored.trafficDensity ?? profile.trafficDensity;
  return density === 1 ? {} : { density };
}
