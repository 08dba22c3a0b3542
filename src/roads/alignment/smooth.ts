import { biarc } from '../../core/geometry/curves/biarc.ts';
import { aimEnd, aimStart, type Connection, connect } from '../../core/geometry/curves/connect.ts';
import { fitPolyline } from '../../core/geometry/curves/fit-polyline.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { distance, type Point, type Pose, TURN } from '../../core/geometry/vector.ts';
import { guidePoints, isJoint, type NetworkEnd, type NetworkRoad, portDegOf, SAME_PLACE_M } from '../network.ts';
import { type Aims, easiestAim, RING_STEP_M } from './aims.ts';
import { minRadiusM } from './radius.ts';
import { circleHeading, fairHeading } from './tangents.ts';

const VIA_TOLERANCE_M = 0.8;

/** A road that sweeps through its via points, from the aim at one end to the aim at the other. */
export function planSmooth(road: NetworkRoad, aims: Aims): Connection {
  const aimed = (end: NetworkEnd) => aims.get(end) ?? easiestAim(end, aims);
  if (road.isRing) return roundPlan(road, road.ends.map(aimed));
  const wished = throughPoints(road, road.ends.map(aimed));
  if (!wished.fellBack) return wished;
  // Tangency at a junction is a nicety, and not worth a loop.
  const isBound = (end: NetworkEnd) => portDegOf(end) !== undefined || isJoint(end.node);
  const eased = road.ends.map((end) => (isBound(end) ? aimed(end) : easiestAim(end, aims)));
  const points = guidePoints(road.ends[0]);
  const relaxed = throughPoints(road, eased);
  if (!relaxed.fellBack || points.length === 2) return relaxed;
  const radiusM = minRadiusM(road);
  const corners = points.map(({ x, z }) => ({ x, z, minRadiusM: radiusM }));
  const [fromRad, toRad] = road.ends.map((end) => (isBound(end) ? aimed(end) : undefined));
  const fitted = fitPolyline(corners, VIA_TOLERANCE_M);
  return fitted ? aimBoth(fitted, fromRad, toRad, radiusM) : relaxed;
}

/** The path bent to leave each end's node on the bearing given for it, if any. */
export function aimBoth(
  path: Path,
  fromRad: number | undefined,
  toRad: number | undefined,
  radiusM: number,
): Connection {
  const start = aimStart(path, fromRad ?? path.start.headingRad, radiusM);
  if (toRad === undefined) return start;
  const end = aimEnd(start.path, toRad + Math.PI, radiusM);
  return { path: end.path, fellBack: start.fellBack || end.fellBack };
}

function throughPoints(road: NetworkRoad, aimsRad: number[]): Connection {
  const radiusM = minRadiusM(road);
  const poses = posesAt(guidePoints(road.ends[0]), aimsRad, (a, b, c) => fairHeading(a, b, c, radiusM));
  const legs = poses.slice(1).map((pose, i) => connect(poses[i], pose, radiusM));
  const path = Path.join(legs.map((leg) => leg.path));
  // A road from a node straight back into it has nowhere to go but once round.
  if (path.lengthM < SAME_PLACE_M / 2) {
    return { path: new Path(path.start, [{ lengthM: TURN * radiusM, curvature: 1 / radiusM }]), fellBack: true };
  }
  return { path, fellBack: legs.some((leg) => leg.fellBack) };
}

/** A ring keeps its size, however small: where it is too tight for a road, it becomes one junction. */
function roundPlan(road: NetworkRoad, aimsRad: number[]): Connection {
  const all = guidePoints(road.ends[0]);
  const last = all[all.length - 1];
  const points = [all[0]];
  for (const point of all.slice(1, -1)) {
    if (Math.min(distance(point, points[points.length - 1]), distance(point, last)) >= RING_STEP_M) points.push(point);
  }
  const isTooFew = points.length === 1 && distance(points[0], last) < RING_STEP_M;
  const poses = posesAt(isTooFew ? all : [...points, last], aimsRad, circleHeading);
  const legs = poses.slice(1).map((pose, i) => biarc(poses[i], pose));
  if (!legs.every((leg) => leg !== undefined)) return throughPoints(road, aimsRad);
  return { path: Path.join(legs), fellBack: false };
}

function posesAt(points: Point[], aimsRad: number[], headingAt: (a: Point, b: Point, c: Point) => number): Pose[] {
  return points.map(({ x, z }, i) => {
    if (i === 0) return { x, z, headingRad: aimsRad[0] };
    if (i === points.length - 1) return { x, z, headingRad: aimsRad[1] + Math.PI };
    return { x, z, headingRad: headingAt(points[i - 1], points[i], points[i + 1]) };
  });
}
