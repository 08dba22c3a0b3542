import { biarc } from '../../core/geometry/curves/biarc.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { bearing, clamp, DEG, type Pose, wrapAngle } from '../../core/geometry/vector.ts';
import { JUNCTION_GAP_M, takesArm } from './rules.ts';
import { armRad, type StreetNode, type StreetPoint } from './street-plan.ts';

/** Where a new street may meet the others: at a corner, or at a place that will be cut into one. */
export type JunctionCandidate = StreetNode | StreetPoint;

/** How far a street goes out of its way to meet at a corner, or to keep clear of one. */
const SLIDE_M = 26;
const MOST_SKEW_RAD = 14 * DEG;
const IN_LINE_RAD = 22 * DEG;

export const isCorner = (meeting: JunctionCandidate): meeting is StreetNode => 'streets' in meeting;

/** The places near a station at which a junction may be, best first. */
export function meetingsNear({ street, atM }: StreetPoint): JunctionCandidate[] {
  const { from, to, path } = street;
  const meetings: JunctionCandidate[] = [];
  if (atM < SLIDE_M) meetings.push(from);
  if (path.lengthM - atM < SLIDE_M) meetings.push(to);
  const clearM = clamp(atM, JUNCTION_GAP_M, path.lengthM - JUNCTION_GAP_M);
  if (path.lengthM >= 2 * JUNCTION_GAP_M && Math.abs(clearM - atM) < SLIDE_M) meetings.push({ street, atM: clearM });
  return meetings;
}

export const pointOf = (meeting: JunctionCandidate) =>
  isCorner(meeting) ? meeting : meeting.street.path.at(meeting.atM);

/** A heading near `wantedRad` for a new arm of a junction: in line with the opposite arm, or about square. */
export function armHeadingRad(meeting: JunctionCandidate, wantedRad: number): number | undefined {
  const nearestTo = (headingRad: number) => wrapAngle(headingRad - wantedRad) + wantedRad;
  const isNear = (headingRad: number, withinRad: number) => Math.abs(nearestTo(headingRad) - wantedRad) < withinRad;
  if (!isCorner(meeting)) {
    const rightRad = meeting.street.path.at(meeting.atM).headingRad + Math.PI / 2;
    const squareRad = nearestTo(isNear(rightRad, Math.PI / 2) ? rightRad : rightRad + Math.PI);
    return clamp(wantedRad, squareRad - MOST_SKEW_RAD, squareRad + MOST_SKEW_RAD);
  }
  const opposites = meeting.streets.map((street) => armRad(meeting, street) + Math.PI);
  return [...opposites.filter((headingRad) => isNear(headingRad, IN_LINE_RAD)), wantedRad].find((headingRad) =>
    takesArm(meeting, headingRad),
  );
}

/** The curve from a pose to a junction. It is one arc, where that arrives at a fair angle. */
export function approach(from: Pose, meeting: JunctionCandidate): Path | undefined {
  const { x, z } = pointOf(meeting);
  const inOneArcRad = from.headingRad + 2 * wrapAngle(bearing(from, { x, z }) - from.headingRad);
  const leavingRad = armHeadingRad(meeting, inOneArcRad + Math.PI);
  return leavingRad === undefined ? undefined : biarc(from, { x, z, headingRad: leavingRad + Math.PI });
}
