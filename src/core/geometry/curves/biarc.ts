import { aheadOf, bearing, distance, eastOf, northOf, type Point, type Pose, rightOf, wrapAngle } from '../vector.ts';
import { advance, Path } from './path.ts';
import type { Bend } from './spiral.ts';

const TINY = 1e-9;
/** An arc to a point almost straight behind would be nearly endless, so half a turn's angle is capped. */
const MAX_HALF_TURN_RAD = 3.1;

function arcTo(from: Pose, to: Point): Bend | undefined {
  const chordM = distance(from, to);
  const halfRad = wrapAngle(bearing(from, to) - from.headingRad);
  if (chordM < TINY || Math.abs(halfRad) < TINY) return { lengthM: chordM, curvature: 0 };
  if (Math.abs(halfRad) > MAX_HALF_TURN_RAD) return undefined;
  const sine = Math.sin(halfRad);
  return { lengthM: (chordM * halfRad) / sine, curvature: (2 * sine) / chordM };
}

/**
 * A biarc: two arcs from one pose to another. It is the one whose four tangent legs are equal: with `v` between the
 * ends and tangents `a` and `b`, the leg `d` solves |v - d (a + b)| = 2d.
 */
export function biarcBends(from: Pose, to: Pose): Bend[] | undefined {
  const squaredM2 = distance(from, to) ** 2;
  const fromEast = eastOf(from.headingRad);
  const fromNorth = northOf(from.headingRad);
  const alongBothM = aheadOf(from, to) - aheadOf(to, from);
  const spread = 2 * (1 - Math.cos(to.headingRad - from.headingRad));
  const divisorM = alongBothM + Math.sqrt(alongBothM ** 2 + spread * squaredM2);
  if (divisorM < TINY) return undefined;
  const legM = squaredM2 / divisorM;
  const joint = {
    x: (from.x + to.x + legM * (fromEast - eastOf(to.headingRad))) / 2,
    z: (from.z + to.z - legM * (fromNorth - northOf(to.headingRad))) / 2,
  };
  const first = arcTo(from, joint);
  const second = first && arcTo(advance(from, first.lengthM, first.curvature), to);
  return second && [first, second];
}

/** The widest single arc between two poses whose lines meet ahead, with a line to make up the longer leg. */
export function cornerArcBends(from: Pose, to: Pose): Bend[] | undefined {
  const turnRad = wrapAngle(to.headingRad - from.headingRad);
  const sine = Math.sin(turnRad);
  if (Math.abs(sine) < 1e-3) return undefined;
  const secondLegM = rightOf(from, to) / sine;
  const firstLegM = aheadOf(from, to) - secondLegM * Math.cos(turnRad);
  const legM = Math.min(firstLegM, secondLegM);
  if (legM < 1e-3) return undefined;
  const curvature = Math.tan(turnRad / 2) / legM;
  return [
    { lengthM: firstLegM - legM, curvature: 0 },
    { lengthM: turnRad / curvature, curvature },
    { lengthM: secondLegM - legM, curvature: 0 },
  ];
}

const pathOf = (from: Pose, bends: Bend[] | undefined) => bends && new Path(from, bends);

export const biarc = (from: Pose, to: Pose) => pathOf(from, biarcBends(from, to));
export const cornerArc = (from: Pose, to: Pose) => pathOf(from, cornerArcBends(from, to));
