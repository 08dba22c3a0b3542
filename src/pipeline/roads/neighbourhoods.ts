// What each run and patch needs to be built: whatever lies within reach of its roadside, props and piers, and all that lies
// round a traffic island beside any of those. This decides how far an edit spreads, so it takes in no more than that.

import { groupBy } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import type { RunPlan } from '../../roads/plan/run-plan.ts';
import { roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import { bankDepthM, LEDGE_M } from '../../roads/roadside/roadside.ts';
import { BANK_RUN_PER_FALL } from '../../roads/roadside/rows.ts';
import { overlapM, runOf } from '../../roads/run.ts';
import { pierReachM } from '../../roads/structures/piers.ts';
import type { PatchPlan } from '../../roads/surface/patches.ts';
import { bulksOf } from '../../scenery/props/bulk.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { Patches } from './patch-steps.ts';
import { possibleIslands } from './possible-islands.ts';

/** A run or a patch, as plain data. */
export type PlannedUnit = PatchedRun | PatchPlan;

export interface Neighbourhood {
  /** Each list is in the order of the whole world's. The runs include all those of the patches. */
  runs: PatchedRun[];
  patches: PatchPlan[];
}

export const isRun = (unit: PlannedUnit): unit is PatchedRun => 'plan' in unit;

/** Signs and portals look this far for other roads. */
const LEAST_REACH_M = 12;
/** A pier or a prop minds the roadside of the next road, which in turn is cut short by the road beyond. */
const BEYOND_NEXT_M = 12;

/** How wide a run's roadside is, and how far from its asphalt another road could change what it makes. */
const spreadIn = weaklyMemoized((context: BuildContext) =>
  weaklyMemoized((plan: RunPlan) => {
    const { spans, levels, verticalProfile } = runOf(plan);
    const sides = spans.flatMap(({ section }) => [section.left, section.right]);
    const widthM = LEDGE_M + Math.max(...sides.map(({ roadside }) => roadsideWidthM(roadside)));
    const topY = verticalProfile.controls.reduce((a, b) => Math.max(a, b));
    const sideM = 2 * (widthM + BANK_RUN_PER_FALL * bankDepthM(context.settings, topY + 1));
    const rules = [...new Set(spans.flatMap(({ road }) => road.profile.props))];
    const propsM = rules.map(({ model, offsetM = 1 }) => 2 * (offsetM + bulksIn(context)(model).topM));
    const hasDeck = levels.ranges.some(({ level }) => level === 'deck');
    const piersM = hasDeck ? pierReachM(context.settings) + BEYOND_NEXT_M : 0;
    return { widthM, reachM: Math.max(LEAST_REACH_M, sideM, piersM, ...propsM) };
  }),
);

export const bulksIn = weaklyMemoized(({ settings, files }: BuildContext) => bulksOf(settings, files));

export function neighbourhoodsIn(
  { runs, patches }: Patches,
  context: BuildContext,
): (unit: PlannedUnit) => Neighbourhood {
  const units: PlannedUnit[] = [...runs, ...patches];
  const rank = new Map(units.map((unit, i) => [unit, i]));
  const runNamed = new Map(runs.map((run) => [run.plan.horizontal.id, run]));
  const runsOf = memoized((unit: PlannedUnit) =>
    isRun(unit) ? [unit] : unit.reaches.map(({ run }) => runNamed.get(run) as PatchedRun),
  );
  const onRuns = groupBy(
    patches.flatMap((patch) => runsOf(patch).map((run) => ({ run, patch }))),
    ({ run }) => run,
  );
  const patchesOn = (run: PatchedRun) => (onRuns.get(run) ?? []).map(({ patch }) => patch);
  const spreadOf = spreadIn(context);
  const boxesOf = (unit: PlannedUnit, by: 'widthM' | 'reachM') => {
    const byM = runsOf(unit).reduce((most, { plan }) => Math.max(most, spreadOf(plan)[by]), 0);
    return (isRun(unit) ? unit.plan.horizontal.boxes : [unit.box]).map((box) => grown(box, byM));
  };
  const index = new BoxIndex(
    units.flatMap((unit) => boxesOf(unit, 'widthM').map((box) => ({ unit, box }))),
    ({ box }) => box,
  );
  const within = (boxes: Box[]) => boxes.flatMap((box) => index.within(box)).map(({ unit }) => unit);
  const near = (unit: PlannedUnit) => within(boxesOf(unit, 'reachM'));
  const islands = groupBy(
    possibleIslands(patches, runNamed).flatMap(({ members, box }) => {
      const island = { members, all: [...members, ...within([box])] };
      return members.map((member) => ({ member, ...island }));
    }),
    ({ member }) => member,
  );

  return (unit) => {
    const own = isRun(unit)
      ? patchesOn(unit)
      : runsOf(unit)
          .filter((run) => hasLanesIn(run, unit))
          .flatMap(patchesOn);
    const beside = (islands.get(unit) ?? []).flatMap(({ members }) => members.flatMap(near));
    const found = new Set([unit, ...own, ...near(unit), ...beside]);
    for (const other of [...found])
      for (const { all } of islands.get(other) ?? []) for (const more of all) found.add(more);
    for (const other of found) for (const run of runsOf(other)) found.add(run);
    const inOrder = [...found].sort((a, b) => (rank.get(a) as number) - (rank.get(b) as number));
    return { runs: inOrder.filter(isRun), patches: inOrder.filter((other): other is PatchPlan => !isRun(other)) };
  };
}

/** Whether a run's own lanes pass through a patch. Their paint there depends on what traffic meets at both its ends. */
function hasLanesIn({ plan: { horizontal } }: PatchedRun, { reaches }: PatchPlan): boolean {
  const { id, ends, alignment, isInner } = horizontal;
  const lanes = { fromM: ends[0].setbackM, toM: alignment.lengthM - ends[1].setbackM };
  return !isInner && reaches.some((reach) => reach.run === id && overlapM(reach, lanes) > 1e-6);
}
