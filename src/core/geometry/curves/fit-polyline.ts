import { between, distanceToSegment, polylineLength, simplify, turnAt } from '../polyline.ts';
import { bearing, DEG, distance, type Point, shifted } from '../vector.ts';
import { Path } from './path.ts';
import type { Bend } from './spiral.ts';

/** A point to steer by, and the tightest bend allowed there. */
export interface SteeringPoint extends Point {
  minRadiusM: number;
}

/** The sizes of detail that are dropped at each try. The first removes only noise. A fit closer than 0.5 m drops less. */
const DETAIL_M = [0.1, 0.5, 1.5, 4, 12, 40];
/** One arc round a sharper corner would cut off too much of it. */
const SHARP_RAD = 110 * DEG;
const MAX_PASSES = 200;
const SLACK_M = 0.02;

/**
 * Lines and arcs along a polyline, from its first point to its last. Each corner gets the widest arc that passes within
 * `cutM` of it. Corners that lie too close for their least radii are first eased apart; a knot that
 * cannot be eased has no fit.
 */
export function fitPolyline(points: readonly SteeringPoint[], cutM: number): Path | undefined {
  const corners = easedCorners(points, cutM);
  if (!corners) return undefined;
  const legsM = tangentLegs(corners, cutM);
  const bends: Bend[] = [];
  for (let i = 1; i < corners.length; i++) {
    bends.push({ lengthM: distance(corners[i - 1], corners[i]) - legsM[i - 1] - legsM[i], curvature: 0 });
    const turnRad = turnOf(corners, i);
    const curvature = Math.tan(turnRad / 2) / legsM[i];
    if (turnRad !== 0) bends.push({ lengthM: turnRad / curvature, curvature });
  }
  return new Path({ ...corners[0], headingRad: bearing(corners[0], corners[1]) }, bends);
}

/** Eases the corners apart. A line too tangled for that is simplified, a little more at each try. */
function easedCorners(points: readonly SteeringPoint[], cutM: number): SteeringPoint[] | undefined {
  for (const toleranceM of DETAIL_M) {
    const corners = simplify(points, toleranceM * Math.min(1, 2 * cutM), distanceToSegment);
    const most = 2 * corners.length + 4;
    const longestM = 1.05 * polylineLength(corners) + 10 * corners[0].minRadiusM;
    for (let pass = 0; pass < MAX_PASSES && corners.length <= most && polylineLength(corners) < longestM; pass++) {
      if (!ease(corners)) return polylineLength(corners) > SLACK_M / 4 ? corners : undefined;
    }
  }
  return undefined;
}

const turnOf = (corners: SteeringPoint[], i: number) =>
  i === 0 || i === corners.length - 1 ? 0 : turnAt(corners[i - 1], corners[i], corners[i + 1]);

/** The distance from a corner to where its tightest arc leaves the line. */
const leastLegM = (corners: SteeringPoint[], i: number) =>
  corners[i].minRadiusM * Math.tan(Math.abs(turnOf(corners, i)) / 2);

/** One pass of making room for the tightest arcs; false when there was nothing to do. */
function ease(corners: SteeringPoint[]): boolean {
  let changed = false;
  for (let i = 1; i < corners.length - 1; i++) {
    const turnRad = turnOf(corners, i);
    const shorterM = Math.min(distance(corners[i - 1], corners[i]), distance(corners[i], corners[i + 1]));
    if (Math.abs(turnRad) < SHARP_RAD || shorterM < corners[i].minRadiusM) continue;
    const apex = { ...corners[i], headingRad: bearing(corners[i - 1], corners[i]) + turnRad / 2 };
    const halves = [-0.5, 0.5].map((way) => ({ ...corners[i], ...shifted(apex, way * apex.minRadiusM, 0) }));
    corners.splice(i++, 1, ...halves);
    changed = true;
  }
  for (let i = 0; i < corners.length - 1; i++) {
    const lackM = leastLegM(corners, i) + leastLegM(corners, i + 1) - distance(corners[i], corners[i + 1]);
    if (lackM <= 0) continue;
    if (i > 0 && turnOf(corners, i) * turnOf(corners, i + 1) > 0) widenBend(corners, i, lackM);
    else flattenJog(corners, i, lackM);
    changed = true;
  }
  return changed;
}

/** Two corners that turn the same way become one if that is gentle, and else move apart, as in a tight hairpin. */
function widenBend(corners: SteeringPoint[], i: number, lackM: number): void {
  const [a, b] = [corners[i], corners[i + 1]];
  const [turnARad, turnBRad] = [turnOf(corners, i), turnOf(corners, i + 1)];
  if (Math.abs(turnARad + turnBRad) < 0.8 * SHARP_RAD) {
    const alongM = (distance(a, b) * Math.sin(turnBRad)) / Math.sin(turnARad + turnBRad);
    const meeting = shifted({ ...a, headingRad: bearing(corners[i - 1], a) }, alongM, 0);
    corners.splice(i, 2, { ...meeting, minRadiusM: Math.max(a.minRadiusM, b.minRadiusM) });
    return;
  }
  const share = Math.min(lackM / 2 + SLACK_M, 1) / distance(a, b);
  corners[i] = { ...a, ...between(a, b, -share) };
  corners[i + 1] = { ...b, ...between(a, b, 1 + share) };
}

/** The corners at the ends of a short segment slide away from it, each along its other segment. */
function flattenJog(corners: SteeringPoint[], i: number, lackM: number): void {
  const stepM = Math.min(lackM / 3 + SLACK_M, 1);
  for (const [index, toward] of [
    [i + 1, i + 2],
    [i, i - 1],
  ]) {
    if (index === 0 || !corners[toward]) continue;
    const roomM = distance(corners[index], corners[toward]);
    if (roomM <= 2 * stepM) corners.splice(index, 1);
    else corners[index] = { ...corners[index], ...between(corners[index], corners[toward], stepM / roomM) };
  }
}

/** How much of the lines on either side each corner's arc takes. Neighbours share a line in proportion to their need. */
function tangentLegs(corners: SteeringPoint[], cutM: number): number[] {
  const needsM = corners.map((_, i) => leastLegM(corners, i));
  const wishesM = needsM.map((needM, i) => Math.max(needM, cutM / Math.tan(Math.abs(turnOf(corners, i)) / 4)));
  const lineM = (i: number, other: number) => distance(corners[i], corners[other]);
  const shareM = (i: number, other: number) => (lineM(i, other) * needsM[i]) / (needsM[i] + needsM[other]);
  const legsM = needsM.map((needM, i) => (needM > 0 ? Math.min(wishesM[i], shareM(i, i - 1), shareM(i, i + 1)) : 0));
  for (let i = 1; i < corners.length - 1; i++) {
    if (needsM[i] > 0) legsM[i] = Math.min(wishesM[i], lineM(i, i - 1) - legsM[i - 1], lineM(i, i + 1) - legsM[i + 1]);
  }
  return legsM;
}
