import { bearing, distance, type Pose, positiveAngle, shifted, TURN } from '../vector.ts';
import { Path } from './path.ts';
import type { Bend } from './spiral.ts';

/** Left is -1, right is 1. */
const SIDES = [-1, 1];
const ROUNDING_RAD = 1e-9;

/** The shortest path between two poses that turns no tighter than `radiusM`: one of LSL, LSR, RSL, RSR, LRL, RLR. */
export function dubins(from: Pose, to: Pose, radiusM: number): Path {
  const arc = (side: number, fromRad: number, toRad: number): Bend => {
    const turnRad = positiveAngle(side * (toRad - fromRad));
    return { lengthM: turnRad > TURN - ROUNDING_RAD ? 0 : turnRad * radiusM, curvature: side / radiusM };
  };
  const candidates: Bend[][] = [];
  for (const first of SIDES) {
    for (const last of SIDES) {
      const firstCentre = shifted(from, 0, first * radiusM);
      const lastCentre = shifted(to, 0, last * radiusM);
      const apartM = distance(firstCentre, lastCentre);
      const betweenRad = apartM < ROUNDING_RAD ? from.headingRad : bearing(firstCentre, lastCentre);
      const asideM = (last - first) * radiusM;
      if (apartM >= Math.abs(asideM)) {
        const lineM = Math.sqrt(apartM ** 2 - asideM ** 2);
        const lineRad = betweenRad - Math.atan2(asideM, lineM);
        const line = { lengthM: lineM, curvature: 0 };
        candidates.push([arc(first, from.headingRad, lineRad), line, arc(last, lineRad, to.headingRad)]);
      }
      if (first !== last || apartM > 4 * radiusM) continue;
      for (const way of SIDES) {
        // The middle circle touches both others; its centre is the apex of an isosceles triangle on theirs.
        const apexRad = way * Math.acos(apartM / (4 * radiusM));
        const enterRad = betweenRad + apexRad + (first * Math.PI) / 2;
        const leaveRad = betweenRad + Math.PI - apexRad + (first * Math.PI) / 2;
        candidates.push([
          arc(first, from.headingRad, enterRad),
          arc(-first, enterRad, leaveRad),
          arc(first, leaveRad, to.headingRad),
        ]);
      }
    }
  }
  const lengthOf = (bends: Bend[]) => bends.reduce((sum, bend) => sum + bend.lengthM, 0);
  return new Path(
    from,
    candidates.reduce((best, bends) => (lengthOf(bends) < lengthOf(best) ? bends : best)),
  );
}
