import { flattened, listOf } from '../../core/collections/group-by.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { clamp, DEG, lerp, type Pose, rightOf, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { type Arm, armPath, farArm, lanesInto, lanesOutOf } from '../run.ts';
import type { Movement } from './lane-choice.ts';
import type { PlannedJunction } from './planned-junction.ts';

/** One road of a route, in the direction of travel, and the lane taken on it. */
export interface Leg {
  axis: Path;
  rightM: number;
}

const WAYPOINT_STEP_M = 4;
/** Legs that meet more nearly in line than this are one curve. */
const IN_LINE_RAD = 3 * DEG;
/** How far past the ends of a route the curve at a node is sought. */
const OVERRUN_M = 12;

export function legsOf({ from, through, to, fromLane, toLane }: Movement): Leg[] {
  const [into, outOf] = [lanesInto(from), lanesOutOf(to)];
  const shares = [(fromLane + 0.5) / into.length, (toLane + 0.5) / outOf.length];
  const inner = through.map((arm, i) => {
    const lanes = lanesOutOf(arm);
    const lane = lanes[Math.floor(lerp(shares[0], shares[1], (i + 1) / (through.length + 1)) * lanes.length)];
    return { axis: armPath(arm, arm.run.lengthM), rightM: lane.rightM };
  });
  return [
    { axis: armPath(from, from.setbackM).reversed(), rightM: into[fromLane].rightM },
    ...inner,
    { axis: armPath(to, to.setbackM), rightM: outOf[toLane].rightM },
  ];
}

export function poseOn({ axis, rightM }: Leg, alongM: number): Pose {
  const pose = axis.at(alongM);
  return shifted(pose, 0, rightM, pose);
}

/** The way from a node once round a roundabout and back to it, if the junction holds the whole ring. */
export function lapFrom(junction: PlannedJunction, { node }: Arm): Arm[] | undefined {
  const lap: Arm[] = [];
  for (let at = node.id; lap.length < junction.inner.size; ) {
    const onward = junction.nodes
      .get(at)
      ?.find((arm) => arm.road.isRing && arm.lanesOut > 0 && junction.inner.has(arm.run));
    if (!onward) return undefined;
    lap.push(onward);
    at = farArm(onward).node.id;
    if (at === node.id) return lap;
  }
  return undefined;
}

/** Poses on each leg, leaving room round every node for a curve of about `radiusM`. */
export function alongLegs(legs: Leg[], radiusM: number): Pose[] {
  const rooms = legs.slice(1).map((_, i) => roomAtNodeM(legs, i, radiusM));
  const poses: Pose[] = [];
  for (const [i, leg] of legs.entries()) {
    // The room that a node needs may reach over a short leg into the next.
    const spill = (way: number) => {
      let mostM = 0;
      for (let node = way < 0 ? i - 1 : i, passedM = 0; rooms[node]; node += way) {
        mostM = Math.max(mostM, rooms[node][way < 0 ? 1 : 0] - passedM);
        passedM += legs[way < 0 ? node : node + 1].axis.lengthM;
      }
      return mostM;
    };
    const [fromM, toM] = [spill(-1), leg.axis.lengthM - spill(1)];
    const steps = Math.ceil((toM - fromM) / WAYPOINT_STEP_M);
    if (toM > fromM) for (let step = 0; step <= steps; step++) poses.push(poseOn(leg, lerp(fromM, toM, step / steps)));
  }
  return poses;
}

/** Poses from the start of the first leg to the end of the last, about `stepM` apart. */
export function posesEvery(legs: Leg[], stepM: number): Pose[] {
  const last = legs[legs.length - 1];
  const poses = flattened(legs, (leg) => {
    const steps = Math.max(1, Math.round(leg.axis.lengthM / stepM));
    return listOf(steps, (step) => poseOn(leg, (step * leg.axis.lengthM) / steps));
  });
  return [...poses, poseOn(last, last.axis.lengthM)];
}

export const bendAfterRad = (legs: Leg[], i: number) =>
  wrapAngle(legs[i + 1].axis.start.headingRad - legs[i].axis.end.headingRad);

/** How much of the route before the end of leg `i`, and after it, the curve between the lanes there takes. */
function roomAtNodeM(legs: Leg[], i: number, radiusM: number): [number, number] {
  const turnRad = bendAfterRad(legs, i);
  if (Math.abs(turnRad) < 30 * DEG) {
    const shiftM = Math.abs(legs[i + 1].rightM - legs[i].rightM);
    const roomM = (Math.sqrt(2 * shiftM * radiusM) + Math.abs(turnRad) * radiusM) * (radiusM / 8 + 0.5);
    return [roomM, roomM];
  }
  let [first, last] = [i, i + 1];
  while (first > 0 && Math.abs(bendAfterRad(legs, first - 1)) < IN_LINE_RAD) first--;
  while (last + 1 < legs.length && Math.abs(bendAfterRad(legs, last)) < IN_LINE_RAD) last++;
  const axes = legs.map((leg) => leg.axis);
  const back = Path.join(
    axes
      .slice(first, i + 1)
      .map((axis) => axis.reversed())
      .reverse(),
  );
  const onward = Path.join(axes.slice(i + 1, last + 1));

  // A circle slides back along the lane in until it is clear of the lane out.
  const side = Math.sign(turnRad);
  const probe = (backM: number) => {
    const centre = shifted(back.at(backM), 0, -legs[i].rightM - side * radiusM);
    const onwardM = onward.nearest(centre, -OVERRUN_M, onward.lengthM + OVERRUN_M);
    return { backM, onwardM, clearM: side * (rightOf(onward.at(onwardM), centre) - legs[i + 1].rightM) - radiusM };
  };
  let here = probe(0);
  let before = here;
  while (here.clearM < 0 && here.backM < back.lengthM + OVERRUN_M) {
    before = here;
    here = probe(here.backM + clamp(-here.clearM, 0.7, 6));
  }
  const share = here.clearM >= 0 && here !== before ? before.clearM / (before.clearM - here.clearM) : 1;
  return [lerp(before.backM, here.backM, share), Math.max(0, lerp(before.onwardM, here.onwardM, share))];
}
