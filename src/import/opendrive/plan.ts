import { biarc } from '../../core/geometry/curves/biarc.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import {
  aheadOf,
  bearing,
  DEG,
  distance,
  lerp,
  type Point,
  type Pose,
  positiveAngle,
  reversed,
  rightOf,
  wrapAngle,
} from '../../core/geometry/vector.ts';
import type { Arcs } from '../../world/document/schema/road.ts';
import type { RoadSurvey } from './survey.ts';

/** One end of a length of road, and the node that it must reach. */
export interface PinnedEnd {
  atM: number;
  node: Point;
  /**
   * The heading along the road, where it must run smoothly into another. Without it, the road reaches the node by one
   * arc.
   */
  headingRad?: number;
}

const TOLERANCE_M = 0.01;
const PROBE_STEP_M = 2;
const LEAST_PROBES = 6;
const SHORTEST_M = 1;
/** A corner between two geometries is rounded over this length each way. */
const KINK_REACH_M = 3;
/** A road that must move sideways to reach its node does so over this many times that distance. */
const GENTLE = 6;
const ON_NODE_M = 0.02;

const rounded = (value: number, digits: number) => Number(value.toFixed(digits)) + 0;

/** Lines and arcs within a centimetre of a road's axis, from one node to another. Lines and arcs stay as they are. */
export function planOf(survey: RoadSurvey, from: PinnedEnd, to: PinnedEnd): Arcs {
  const roomM = 0.4 * (to.atM - from.atM);
  const [start, end] = [approach(survey, from, -1, roomM), approach(survey, to, 1, roomM)];
  const poseAt = (alongM: number) =>
    (alongM === start.leaveM ? start.onAxis : alongM === end.leaveM ? end.onAxis : undefined) ?? survey.poseAt(alongM);
  const knotsM = knotsOf(survey, start.leaveM, end.leaveM);
  const poses = [
    ...(start.beyond ? [start.beyond] : []),
    poseAt(start.leaveM),
    ...knotsM.slice(1).flatMap((toM, i) => posesUpTo(survey, poseAt, knotsM[i], toM)),
    ...(end.beyond ? [end.beyond] : []),
  ];
  const path = Path.join(poses.slice(1).map((pose, i) => joining(poses[i], pose)));
  const pieces = path.pieces.map(({ lengthM, curvature }) => {
    const turnDeg = rounded((lengthM * curvature) / DEG, 5);
    return { lengthM: Math.max(1e-4, rounded(lengthM, 4)), ...(turnDeg === 0 ? {} : { turnDeg }) };
  });
  return { headingDeg: rounded(positiveAngle(path.start.headingRad) / DEG, 5), pieces };
}

/** Where the road leaves its axis for a node; `way` is 1 at its end. A node on the axis takes the place of that point. */
function approach(survey: RoadSurvey, { atM, node, headingRad }: PinnedEnd, way: 1 | -1, roomM: number) {
  const outward = (alongM: number) => (way > 0 ? survey.poseAt(alongM) : reversed(survey.poseAt(alongM)));
  const own = survey.poseAt(atM);
  const kinkRad = Math.abs(wrapAngle((headingRad ?? own.headingRad) - own.headingRad));
  if (distance(own, node) < ON_NODE_M && kinkRad < 0.5 * DEG) {
    return { leaveM: atM, onAxis: { x: node.x, z: node.z, headingRad: headingRad ?? own.headingRad } };
  }
  const isGentle = (pose: Pose) => aheadOf(pose, node) > KINK_REACH_M + GENTLE * Math.abs(rightOf(pose, node));
  const slant = (pose: Pose) => Math.abs(wrapAngle(bearing(pose, node) - pose.headingRad));
  let leaveM = atM;
  for (let backM = 1; backM <= roomM && !isGentle(outward(leaveM)); backM++) {
    const pose = outward(atM - way * backM);
    if (isGentle(pose) || slant(pose) <= slant(outward(leaveM))) leaveM = atM - way * backM;
  }
  const pose = outward(leaveM);
  const byArcRad = 2 * bearing(pose, node) - pose.headingRad + (way > 0 ? 0 : Math.PI);
  return { leaveM, beyond: { x: node.x, z: node.z, headingRad: headingRad ?? byArcRad } };
}

function knotsOf({ road }: RoadSurvey, fromM: number, toM: number): number[] {
  const wantedM = road.joints.flatMap(({ atM, isKink }) => (isKink ? [atM - KINK_REACH_M, atM + KINK_REACH_M] : [atM]));
  const knotsM = [fromM];
  for (const atM of wantedM.sort((a, b) => a - b)) {
    if (atM > knotsM[knotsM.length - 1] + SHORTEST_M && atM < toM - SHORTEST_M) knotsM.push(atM);
  }
  return [...knotsM, toM];
}

/** Poses after `fromM`, close enough for biarcs between them to follow the axis. */
function posesUpTo(survey: RoadSurvey, poseAt: (alongM: number) => Pose, fromM: number, toM: number): Pose[] {
  const lengthM = toM - fromM;
  const roundsKink =
    lengthM < 2 * KINK_REACH_M + SHORTEST_M &&
    survey.road.joints.some(({ atM, isKink }) => isKink && atM >= fromM && atM <= toM);
  if (roundsKink || lengthM < 4 * SHORTEST_M || follows(poseAt, fromM, toM)) return [poseAt(toM)];
  const middleM = (fromM + toM) / 2;
  return [...posesUpTo(survey, poseAt, fromM, middleM), ...posesUpTo(survey, poseAt, middleM, toM)];
}

function follows(poseAt: (alongM: number) => Pose, fromM: number, toM: number): boolean {
  const path = biarc(poseAt(fromM), poseAt(toM));
  if (!path || path.lengthM > 1.5 * (toM - fromM) || path.lengthM < (toM - fromM) / 1.5) return false;
  const probes = Math.max(LEAST_PROBES, Math.ceil((toM - fromM) / PROBE_STEP_M));
  for (let probe = 1; probe < probes; probe++) {
    const point = poseAt(lerp(fromM, toM, probe / probes));
    if (distance(path.at(path.nearest(point)), point) > TOLERANCE_M) return false;
  }
  return true;
}

/** Joins two poses by a biarc. Where a faulty file leaves none, a straight line keeps the plan whole. */
function joining(from: Pose, to: Pose): Path {
  const path = biarc(from, to);
  const chordM = distance(from, to);
  return path && path.lengthM <= 50 * chordM
    ? path
    : new Path(from, [{ lengthM: Math.max(chordM, 1e-3), curvature: 0 }]);
}
