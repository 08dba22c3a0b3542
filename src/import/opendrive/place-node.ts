import { aheadOf, clamp, DEG, type Point, rightOf, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { LIMITS } from '../../world/document/limits.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import { toCm } from '../common/place.ts';
import type { JoinedEnds, SourceRoadEnd } from './topology.ts';

/** How strongly a junction's node is drawn to the middle of its mouths, beside the lines of its arms. */
const PULL = 0.02;
const MOST_SMOOTH_KINK_RAD = 10 * DEG;
/** The distance from the middle of the outermost lane to the rim of a cul-de-sac. */
const RIM_M = 1.9;

const meanOf = (ends: SourceRoadEnd[], measure: (end: SourceRoadEnd) => number) =>
  ends.reduce((sum, end) => sum + measure(end), 0) / ends.length;
const heightOf = ({ survey, atEnd }: SourceRoadEnd) => survey.heightAt(atEnd ? survey.road.lengthM : 0);

/** Whether two roads simply run on into each other. */
export const isSmoothJoint = ({ ends, junction }: JoinedEnds) =>
  junction === undefined &&
  ends.length === 2 &&
  Math.abs(wrapAngle(ends[0].pose.headingRad - ends[1].pose.headingRad - Math.PI)) < MOST_SMOOTH_KINK_RAD;

/** The node where some ends meet. */
export function placeNode(meeting: JoinedEnds): WorldNode {
  const { ends, inside, junction } = meeting;
  if (ends.length > LIMITS.arms) {
    const cause = `${ends.length} roads meet at one end of this road, and the limit is ${LIMITS.arms}.`;
    ends[0].survey.road.tag.refuse(cause, 'Divide the junction.');
  }
  const y = toCm(meanOf(ends, heightOf));
  const at = ({ x, z }: Point) => ({ x: toCm(x), y, z: toCm(z) });
  const middle = { x: meanOf(ends, ({ pose }) => pose.x), z: meanOf(ends, ({ pose }) => pose.z) };
  if (ends.length > 1) return at(junction === undefined ? middle : whereArmsCross(ends, middle));
  const bulb = bulbOf(meeting);
  return bulb && inside.length > 0
    ? { ...at(bulb.centre), end: 'cul-de-sac', radiusM: bulb.radiusM }
    : { ...at(middle), end: 'open' };
}

/** The point nearest to the lines of all arms, by least squares. */
function whereArmsCross(ends: SourceRoadEnd[], middle: Point): Point {
  let [xx, xz, zz, towardX, towardZ] = [PULL, 0, PULL, 0, 0];
  for (const { pose } of ends) {
    const [rightX, rightZ, offM] = [Math.cos(pose.headingRad), Math.sin(pose.headingRad), -rightOf(pose, middle)];
    xx += rightX * rightX;
    xz += rightX * rightZ;
    zz += rightZ * rightZ;
    towardX += rightX * offM;
    towardZ += rightZ * offM;
  }
  const determinant = xx * zz - xz * xz;
  return {
    x: middle.x + (zz * towardX - xz * towardZ) / determinant,
    z: middle.z + (xx * towardZ - xz * towardX) / determinant,
  };
}

/** A junction of one arm is a place to turn round: a circle that holds its roads. */
function bulbOf({ ends: [{ pose }], inside }: JoinedEnds) {
  let [loopM, farthestM] = [0, 0];
  for (const road of inside) {
    for (let alongM = 0; alongM < road.lengthM; alongM++) {
      const point = road.poseAt(alongM);
      loopM = Math.max(loopM, Math.abs(rightOf(pose, point)));
      farthestM = Math.max(farthestM, aheadOf(pose, point));
    }
  }
  if (farthestM === 0) return undefined;
  return { centre: shifted(pose, clamp(farthestM - loopM, 0, 200), 0), radiusM: toCm(clamp(loopM + RIM_M, 4, 200)) };
}
