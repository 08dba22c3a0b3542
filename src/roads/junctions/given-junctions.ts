// A junction may store its mouths and its paths. A path is stored from the end of its lane on, with no place of its own, so it
// holds for as long as it still arrives at the other lane. If one does not, the whole junction is shaped anew.

import { flattened } from '../../core/collections/group-by.ts';
import { memoized } from '../../core/collections/memoized.ts';
import { dubins } from '../../core/geometry/curves/dubins.ts';
import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { DEG, distance, lerp, reversed, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { bendsOf } from '../../world/document/arcs.ts';
import { TIGHTEST_LANE_RADIUS_M } from '../alignment/radius.ts';
import { diagnosticAt } from '../diagnostics.ts';
import type { GivenLink, PlanNode, RunEnd } from '../plan/run-plan.ts';
import { layStretches } from '../profile/transitions.ts';
import type { Arm, LaneSlot } from '../run.ts';
import { alongArm, armPose, farArm, lanesInto, lanesOutOf, ownLengthM } from '../run.ts';
import { subdivided } from '../surface/stations.ts';
import { fairCurve } from './fair-curves.ts';
import { CROSSING_M, hasSidewalks, setbacksAt } from './setbacks.ts';

/** How far a stored path may miss the lane that it leads to. */
const MISS = { offM: 0.08, offRad: 3 * DEG };
/** How much of a run is kept beyond its mouth. The rest of its way to the node is only there for when the junction is reshaped. */
export const STUB_M = 0.4;
export const CROSSING_STUB_M = STUB_M + CROSSING_M;
/** The least length of its own that a run needs between two stored mouths, and between one and a mouth that is worked out. */
const KEPT_M = { given: 0.2, shaped: 4.6 };

export const givenSetbackM = ({ road, atTo }: RunEnd) => (atTo ? road.stored.toSetbackM : road.stored.fromSetbackM);

export const hasStoredPaths = ({ stored }: PlanNode) =>
  !stored.piece && (stored.links?.some(({ pieces }) => pieces) ?? false);

/** Where a lane of an arm ends or starts, facing its way. */
export function lanePose(arm: Arm, isInto: boolean, lane: number): Pose | undefined {
  const slot = (isInto ? lanesInto(arm) : lanesOutOf(arm))[lane];
  const mouth = armPose(arm, arm.setbackM);
  return slot && shifted(isInto ? reversed(mouth) : mouth, 0, slot.rightM);
}

/** Gives their links to the arms of each node whose stored paths hold, and cuts the runs short there. */
export function settleGivenJunctions(nodes: readonly Arm[][]): void {
  const hasMouth = (arm: Arm) => {
    const { fromM, toM } = arm.run.spans[arm.atEnd ? arm.run.spans.length - 1 : 0];
    return (givenSetbackM(arm) ?? Infinity) < toM - fromM;
  };
  const stored = nodes.filter((arms) => hasStoredPaths(arms[0].node) && arms.every(hasMouth));
  const all = stored.flat();
  const layAgain = () => {
    for (const run of new Set(all.map((arm) => arm.run))) run.stretches = layStretches(run);
  };
  for (const arm of all) arm.setbackM = givenSetbackM(arm) as number;
  layAgain();
  for (const arms of stored) {
    const links = linksAt(arms);
    for (const [i, arm] of arms.entries()) arm.links = links?.[i];
  }
  giveUpCrowded(stored, nodes);
  for (const arm of all) {
    const hasCrossing = arm.links && arm.node.stored.crossings && arm.setbackM > CROSSING_STUB_M && hasSidewalks(arm);
    const stubM = hasCrossing ? CROSSING_STUB_M : STUB_M;
    if (arm.links) arm.run.lengthen(arm, stubM - arm.setbackM);
    arm.setbackM = arm.links ? stubM : 0;
    arm.cornerM = arm.links ? STUB_M : 0;
  }
  layAgain();
}

/** For each arm, the links that start there. There are none if any misses its lane, or a lane has none. */
function linksAt(arms: readonly Arm[]): GivenLink[][] | undefined {
  const found = arms.map((): GivenLink[] => []);
  for (const { from, fromLane, to, toLane, pieces, risesM } of arms[0].node.stored.links ?? []) {
    const [entry, exit] = [from, to].map((id) => arms.find(({ road }) => road.id === id));
    const [start, end] = [entry && lanePose(entry, true, fromLane), exit && lanePose(exit, false, toLane)];
    if (!entry || !start || !end) return undefined;
    const path = pieces
      ? new Path(start, bendsOf(pieces))
      : (fairCurve(start, end) ?? dubins(start, end, TIGHTEST_LANE_RADIUS_M));
    if (distance(path.end, end) > MISS.offM || Math.abs(wrapAngle(path.end.headingRad - end.headingRad)) > MISS.offRad)
      return undefined;
    found[arms.indexOf(entry)].push({ fromLane, to, toLane, path: { ...path }, risesM });
  }
  // A lane that has no link needs one of the usual turns, unless traffic is meant to leave the world here.
  const isLinked = (arm: Arm, i: number) =>
    lanesInto(arm).every((_, lane) => found[i].some(({ fromLane }) => fromLane === lane));
  return arms[0].node.stored.end === 'open' || arms.every(isLinked) ? found : undefined;
}

/** A junction that is shaped anew may need the whole of a short road, and then the junction at its far end goes too. */
function giveUpCrowded(stored: readonly Arm[][], nodes: readonly Arm[][]): void {
  const armsAt = new Map(nodes.map((arms) => [arms[0].node.id, arms]));
  const setbacksOf = memoized(setbacksAt);
  const isCrowded = (arm: Arm) => {
    const far = farArm(arm);
    if (far.links) return ownLengthM(arm) < KEPT_M.given;
    const others = armsAt.get(far.node.id) ?? [];
    return (
      others.length > 1 &&
      arm.run.lengthM - arm.setbackM - setbacksOf(others)[others.indexOf(far)].needM < KEPT_M.shaped
    );
  };
  const open = [...stored];
  for (const arms of open) {
    if (!arms[0].links || !arms.some(isCrowded)) continue;

    for (const arm of arms) arm.links = undefined;
    open.push(...arms.flatMap((arm) => [armsAt.get(farArm(arm).node.id) ?? arms]));
  }
}

/** A warning for a junction whose stored paths could not be kept. */
export function reshapedWarnings(arm: Arm): Diagnostic[] {
  if (!arm.isFirst || arm.links || !hasStoredPaths(arm.node)) return [];
  const message =
    `Junction "${arm.node.id}" was shaped anew, since its stored paths no longer meet its roads. Each lane still leads where it did. ` +
    'Undo the edit, or remove the "pieces" of its "links".';
  return [diagnosticAt(arm.run, alongArm(arm, 0), 'warning', 'junction-reshaped', message, [arm.node.id])];
}

/** A stored path, with the arms that it joins. */
export interface OpenLink extends Omit<GivenLink, 'to' | 'path'> {
  from: Arm;
  to: Arm;
  path: Path;
}

/** The stored paths between some arms. */
export const linksAmong = (arms: readonly Arm[]): OpenLink[] =>
  flattened(arms, (from) =>
    flattened(from.links ?? [], (link) => {
      const to = arms.find(({ road, node }) => road.id === link.to && node.id === from.node.id);
      const hasLanes = to && link.fromLane < lanesInto(from).length && link.toLane < lanesOutOf(to).length;
      return hasLanes ? [{ ...link, from, to, path: Path.from(link.path) }] : [];
    }),
  );

/** Places along a link with the heights that it stores, or none if it stores no heights. */
export function heightsAlong({ from, fromLane, to, toLane, path, risesM }: OpenLink, stepM: number) {
  if (!risesM) return [];
  const heightOf = (arm: Arm, { rightM }: LaneSlot, isForward: boolean) =>
    arm.run.verticalProfile.heightAt(alongArm(arm, arm.setbackM), isForward ? rightM : -rightM);
  const startY = heightOf(from, lanesInto(from)[fromLane], from.atEnd);
  const endY = heightOf(to, lanesOutOf(to)[toLane], !to.atEnd);
  const riseAt = riseCurve(risesM);
  return subdivided([0, path.lengthM], Math.min(stepM, path.lengthM / 2))
    .slice(1, -1)
    .map((alongM) => {
      const { x, z } = path.at(alongM);
      return { x, y: lerp(startY, endY, alongM / path.lengthM) + riseAt(alongM / path.lengthM), z };
    });
}

/** A link's rise at a share of its length. */
export const riseCurve = (risesM: readonly number[]) =>
  monotoneCurve(
    [-risesM[0], 0, ...risesM, 0, -risesM[risesM.length - 1]].map((value, i) => ({
      atM: (i - 1) / (risesM.length + 1),
      value,
    })),
  );
