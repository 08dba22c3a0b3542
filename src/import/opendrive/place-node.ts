// A world's roads run to their nodes. So a junction gets a node where the lines of its arms cross, and each arm a way from its
// mouth to there. That way is built only if an edit has the junction shaped anew.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { dubins } from '../../core/geometry/curves/dubins.ts';
import { bendBetween } from '../../core/geometry/curves/follow-curve.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import {
  aheadOf,
  bearing,
  clamp,
  DEG,
  reversed,
  rightOf,
  toDecimals,
  turned,
  wrapAngle,
} from '../../core/geometry/vector.ts';
import { CROSSING_STUB_M } from '../../roads/junctions/given-junctions.ts';
import { THROUGH_RADIUS_M } from '../../roads/junctions/turns.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { toCm } from '../common/place.ts';
import type { StreetEnd } from './arms.ts';
import { mouthOf } from './arms.ts';
import type { SourceJunction, SourceLink } from './junctions.ts';

/** How strongly a junction's node is drawn to the middle of its paths, beside the lines of its arms. */
const PULL = 0.05;
/** The way runs straight for this far, which leaves room for a crossing. */
const LEAD_M = CROSSING_STUB_M + 0.1;
const LEAST_LEAD_M = 0.5;
const TURNING_RADIUS_M = 6;

/** The pose of a mouth, facing into its junction. */
const inwardPose = (end: StreetEnd) => (end.atEnd ? turned(mouthOf(end), 0) : reversed(mouthOf(end)));

/** Where a junction's node lies, and the way to it from each mouth. */
export function placeNode({ ends, links }: SourceJunction): { at: Point & { y: number }; ways: Map<StreetEnd, Path> } {
  if (ends.length > LIMITS.arms) {
    const cause = `${ends.length} roads meet at one end of this road, and the limit is ${LIMITS.arms}.`;
    mouthOf(ends[0]).leg.piece.road.tag.refuse(cause, 'Divide the junction.');
  }
  const poses = flattened(links, (link) => link.poses);
  const meanOf = (key: 'x' | 'y' | 'z') => poses.reduce((sum, pose) => sum + pose[key], 0) / poses.length;
  const crossing = whereArmsCross(ends.map(inwardPose), { x: meanOf('x'), z: meanOf('z') });
  const through = throughLine(links);
  const onLineM = through
    ? clamp(through.path.nearest(crossing), 0.2 * through.path.lengthM, 0.8 * through.path.lengthM)
    : 0;
  const { x, z } = through?.path.at(onLineM) ?? crossing;
  const at = { x: toDecimals(x, 4), y: toCm(meanOf('y')), z: toDecimals(z, 4) };
  const ways = new Map(ends.map((end) => [end, wayToNode(end, at)]));
  if (through) {
    ways.set(through.from, through.path.slice(0, onLineM));
    ways.set(through.to, through.path.slice(onLineM, through.path.lengthM).reversed());
  }
  return { at, ways };
}

/** The axis of the road that runs on through a junction with the most lanes, if one does. It keeps its line when that is reshaped. */
function throughLine(links: readonly SourceLink[]) {
  const pairs = [...groupBy(links, ({ from }) => from).values()].flatMap((own) => [
    ...groupBy(own, ({ to }) => to).values(),
  ]);
  const lines = pairs.flatMap(([{ from, to }, ...others]) => {
    const bend = bendBetween(inwardPose(from), reversed(inwardPose(to)));
    const path = new Path(inwardPose(from), bend ? [bend] : []);
    const isGentle = path.lengthM > 5 * LEAST_LEAD_M && path.minRadiusM > THROUGH_RADIUS_M && from !== to;
    return isGentle ? { from, to, path, merit: others.length - path.totalTurnRad } : [];
  });
  return lines.sort((a, b) => b.merit - a.merit).at(0);
}

/** The point nearest to the lines of all arms, by least squares. */
function whereArmsCross(poses: Pose[], middle: Point): Point {
  let [xx, xz, zz, towardX, towardZ] = [PULL, 0, PULL, 0, 0];
  for (const pose of poses) {
    const [rightX, rightZ, offM] = [Math.cos(pose.headingRad), Math.sin(pose.headingRad), -rightOf(pose, middle)];
    xx += rightX * rightX;
    xz += rightX * rightZ;
    zz += rightZ * rightZ;
    towardX += rightX * offM;
    towardZ += rightZ * offM;
  }
  const determinant = xx * zz - xz * xz;
  const crossing = {
    x: middle.x + (zz * towardX - xz * towardZ) / determinant,
    z: middle.z + (xx * towardZ - xz * towardX) / determinant,
  };
  return poses.every((pose) => aheadOf(pose, crossing) > 2 * LEAST_LEAD_M) ? crossing : middle;
}

/** From a mouth to its node: a short line and one arc, or the shortest way round if the node lies behind. */
function wayToNode(end: StreetEnd, node: Point): Path {
  const mouth = inwardPose(end);
  const aheadM = aheadOf(mouth, node);
  const lead = new Path(mouth, [{ lengthM: aheadM > LEAD_M + 1 ? LEAD_M : LEAST_LEAD_M, curvature: 0 }]);
  const halfRad = wrapAngle(bearing(lead.end, node) - mouth.headingRad);
  if (Math.abs(halfRad) > 100 * DEG)
    return Path.join([lead, dubins(lead.end, { ...node, headingRad: bearing(lead.end, node) }, TURNING_RADIUS_M)]);
  const arc = bendBetween(lead.end, { ...node, headingRad: mouth.headingRad + 2 * halfRad });
  return new Path(mouth, [...lead.pieces, ...(arc ? [arc] : [])]);
}
