// A fork is a junction of three arms where a one-way ramp leaves or joins a fast road at a shallow angle. The road keeps its line
// and its speed there. With `slipLaneM` the ramp has a lane of its own beside the road, which starts or ends in a taper.

import { listOf } from '../../core/collections/group-by.ts';
import { parallelOf } from '../../core/geometry/curves/follow-curve.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { DEG, rightOf, smoothstep, wrapAngle } from '../../core/geometry/vector.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import { COMFORT_MPS2 } from '../alignment/radius.ts';
import { changeSections, withLanesAdded } from '../profile/paved-strips.ts';
import { taperLengthM } from '../profile/transitions.ts';
import type { Arm } from '../run.ts';
import { alongArm, armEdgeM, armPath, armPose, lanesInto, lanesOutOf } from '../run.ts';
import { armBearing, gapBetween } from './corners.ts';
import { fairCurve } from './fair-curves.ts';
import type { OpenLink } from './given-junctions.ts';
import { hasStoredPaths, lanePose } from './given-junctions.ts';
import type { LanePair } from './linked-lanes.ts';

const IN_LINE_RAD = 150 * DEG;
const WIDEST_RAMP_RAD = 45 * DEG;
const FARTHEST_M = 120;
const LONGEST_LEG_M = 50;
/** A taper keeps this far from a joint. */
const JOINT_MARGIN_M = 3;

export interface Fork {
  /** The arm that carries the traffic of both others. */
  trunk: Arm;
  through: Arm;
  ramp: Arm;
}

export function forkOf(arms: readonly Arm[]): Fork | undefined {
  if (arms.length !== 3 || arms.some(({ road, links }) => road.isRing || links)) return undefined;
  const forks = arms.flatMap((trunk) => {
    const others = arms.filter((arm) => arm !== trunk).sort((a, b) => gapBetween(trunk, b) - gapBetween(trunk, a));
    return [others, others.toReversed()].map(([through, ramp]) => ({ trunk, through, ramp }));
  });
  const isFork = ({ trunk, through, ramp }: Fork) =>
    ramp.lanesIn * ramp.lanesOut === 0 &&
    (ramp.lanesIn > 0 ? trunk.lanesOut * through.lanesIn : trunk.lanesIn * through.lanesOut) > 0 &&
    Math.min(trunk.road.speedMps, through.road.speedMps) >= FAST_MPS &&
    gapBetween(trunk, through) > IN_LINE_RAD &&
    gapBetween(through, ramp) < WIDEST_RAMP_RAD;
  const lanesOfRamp = ({ ramp }: Fork) => ramp.lanesIn + ramp.lanesOut;
  return forks.filter(isFork).sort((a, b) => lanesOfRamp(a) - lanesOfRamp(b))[0];
}

/** The two arms of a node along which its chief road runs straight through, if that road is fast. */
export function fastThroughArms(arms: readonly Arm[]): Arm[] {
  const fork = forkOf(arms);
  if (fork) return [fork.trunk, fork.through];
  const [a, b] = arms.toSorted((p, q) => q.road.priority - p.road.priority);
  const isFast = ({ road, links }: Arm) => road.speedMps >= FAST_MPS && !road.isRing && !links;
  return b && isFast(a) && isFast(b) && gapBetween(a, b) > IN_LINE_RAD ? [a, b] : [];
}

/** The fork at a node that gives its ramp a slip lane. */
export const slipForkOf = (arms: readonly Arm[]) =>
  arms[0].node.stored.slipLaneM && !hasStoredPaths(arms[0].node) ? forkOf(arms) : undefined;

/** 1 if the ramp lies right of the through arm, seen from the node, and else -1. */
const sideOfRamp = ({ through, ramp }: Fork) => Math.sign(wrapAngle(armBearing(ramp) - armBearing(through)));

/** How far out the lanes of the trunk and of the ramp should end, so that a bend for the ramp's speed fits between them. */
export function rampSetbacksM(fork: Fork): Map<Arm, number> {
  const { trunk, through, ramp } = fork;
  const asideM = armEdgeM(trunk, 0, -sideOfRamp(fork)) - ramp.run.halfWidthAt(alongArm(ramp, 0));
  const onward = armPath(through, Math.min(FARTHEST_M, through.run.lengthM));
  const besideAt = (outM: number) => onward.at(onward.nearest(armPose(ramp, outM), 0, FARTHEST_M));
  // The bend lies about the place where the ramp's axis crosses the line of the slip lane.
  let outM = 0;
  while (outM < FARTHEST_M && Math.abs(rightOf(besideAt(outM), armPose(ramp, outM))) < asideM) outM++;
  const turnRad = Math.abs(wrapAngle(armPose(ramp, outM).headingRad - besideAt(outM).headingRad));
  const legM = Math.min(LONGEST_LEG_M, (ramp.road.speedMps ** 2 / COMFORT_MPS2) * Math.tan(turnRad / 2));
  return new Map([
    [ramp, outM + legM],
    [trunk, legM - outM * Math.cos(turnRad)],
  ]);
}

/** The ways between a ramp and the lanes of the trunk that lie nearest to it. Each is one bend. */
export function rampLinks(fork: Fork): OpenLink[] {
  const { trunk, ramp } = fork;
  const isExit = ramp.lanesOut > 0;
  const [from, to] = isExit ? [trunk, ramp] : [ramp, trunk];
  const counts = [lanesInto(from).length, lanesOutOf(to).length];
  const isOnTheRight = sideOfRamp(fork) > 0 === isExit;
  return listOf(Math.min(...counts), (i) => counts.map((count) => (isOnTheRight ? count - 1 - i : i))).flatMap(
    ([fromLane, toLane]) => {
      const path = fairCurve(lanePose(from, true, fromLane) as Pose, lanePose(to, false, toLane) as Pose);
      return path ? { from, fromLane, to, toLane, path, risesM: undefined } : [];
    },
  );
}

/** Widens the trunk by the ramp's lanes, over the node's `slipLaneM` and a taper. No other lane moves. */
export function addSlipLanes(fork: Fork): void {
  const { trunk, through, ramp } = fork;
  const { run, node, atEnd } = trunk;
  const lengthM = node.stored.slipLaneM ?? 0;
  const isExit = ramp.lanesOut > 0;
  const count = isExit
    ? through.lanesOut + ramp.lanesOut - trunk.lanesIn
    : through.lanesIn + ramp.lanesIn - trunk.lanesOut;
  // Seen along the trunk's run, the ramp lies on one side of the through arm, and its traffic on one side of the centre line.
  const rampSide = sideOfRamp(fork) * (atEnd ? 1 : -1);
  const laneSide = run.forwardSide * (isExit === atEnd ? 1 : -1);
  const isOneWay = trunk.lanesIn * trunk.lanesOut === 0;
  if (count < 1 || (rampSide !== laneSide && !isOneWay)) return;

  const widthM = trunk.road.profile.laneWidthM;
  const taperM = taperLengthM(widthM, trunk.road.speedMps);
  const outOf = (alongM: number) => alongArm(trunk, alongM);
  const jointsM = run.spans.slice(1).map(({ fromM }) => outOf(fromM));
  // On a short road the lane is shorter. A taper lies wholly on one road, so it may have to move out past a joint.
  let fullM = Math.max(0, Math.min(lengthM, run.lengthM - taperM - JOINT_MARGIN_M));
  for (const jointM of jointsM.sort((a, b) => a - b)) {
    if (jointM > fullM - JOINT_MARGIN_M && jointM < fullM + taperM + JOINT_MARGIN_M) fullM = jointM + JOINT_MARGIN_M;
  }
  for (const span of run.spans) {
    if (Math.min(outOf(span.fromM), outOf(span.toM)) >= fullM + taperM) continue;
    changeSections(span, [fullM, fullM + taperM].map(outOf), (section, alongM) => {
      const laneM = widthM * smoothstep(1 - (outOf(alongM) - fullM) / taperM);
      return withLanesAdded(
        section,
        laneSide,
        rampSide === laneSide,
        listOf(count, () => laneM),
      );
    });
  }
}

/** The lane's own line, where a movement only carries it on from the trunk to the through arm or back. */
export function throughPath(
  fork: Fork | undefined,
  { from, fromLane, to, toLane }: LanePair & { from: Arm; to: Arm },
): Path | undefined {
  if (!fork || from === to || [from, to].includes(fork.ramp)) return undefined;
  const [before, after] = [armPath(from, from.setbackM).reversed(), armPath(to, to.setbackM)];
  const [fromM, toM] = [lanesInto(from)[fromLane].rightM, lanesOutOf(to)[toLane].rightM];
  const isTangent = Math.abs(wrapAngle(before.end.headingRad - after.start.headingRad)) < 1e-4;
  return isTangent && Math.abs(fromM - toM) < 1e-3 ? parallelOf(Path.join([before, after]), fromM) : undefined;
}
