// Takes planned runs, and gives the planned patches. The runs' claims are gathered into patches, and each is a job. One whose
// outline buries a mouth or laps over a road claims more, and may so merge with another. That repeats until none does.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import type { Range } from '../../roads/plan/ranges.ts';
import type { PlanReach, RunPlan } from '../../roads/plan/run-plan.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { openReach, planReachOf, runOf } from '../../roads/run.ts';
import { bulgeClaim } from '../../roads/surface/bulges.ts';
import type { Claim, Gathered } from '../../roads/surface/claims.ts';
import { claimsOf, gather, reachesKey } from '../../roads/surface/claims.ts';
import type { PatchOrder, PatchPlan, PlanMouth } from '../../roads/surface/patches.ts';
import { planPatches } from '../../roads/surface/patches.ts';
import type { Job, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { RunIndex } from '../plan/run-index.ts';

export interface Patches {
  patches: PatchPlan[];
  /** In order of id. */
  runs: PatchedRun[];
}

const MAX_ROUNDS = 9;
/** A buried mouth moves out by this much for each round so far. */
const UNBURY_M = 1.5;
/** Beyond the boxes of its runs, a patch reaches no farther than this. */
const BULGE_M = 6;

export const PATCH_STAGE: Stage<PatchOrder, PatchPlan> = { name: 'junctions', batchJobs: 48, make: planPatches };

const ownClaimsOf = weaklyMemoized(claimsOf);

export function* patchSteps(plans: readonly RunPlan[], index: RunIndex, { isDraft = false } = {}): Steps<Patches> {
  const named = new Map(plans.map((plan) => [plan.horizontal.id, plan]));
  const runNamed = (id: string) => runOf(named.get(id) as RunPlan);
  const claims: Claim[] = flattened(plans, (plan) => ownClaimsOf(runOf(plan)));
  for (const pair of flattened(plans, ({ vertical }) => vertical?.contacts ?? []))
    claims.push({ reaches: pair.map((reach) => openReach(reach, runNamed)) });

  const jobOf = ({ reaches, junctions }: Gathered, turns: PatchOrder['turns']): Job<PatchOrder> => {
    const boxes = flattened(reaches, (reach) =>
      (named.get(reach.run.id) as RunPlan).horizontal.boxes.filter(
        ({ fromM, toM }) => fromM <= reach.toM && toM >= reach.fromM,
      ),
    );
    const runs = [...new Set(index.within(boxes.map((box) => grown(box, BULGE_M))))].sort(byId);
    const input = { reaches: reaches.map(planReachOf), junctions, runs, turns };
    return { id: patchName(junctions[0], input.reaches), box: boxes[0], input };
  };
  const claimsAfter = ({ reaches }: Gathered, { overgrowth }: PatchPlan, byM: number): Claim[] => {
    const unburied = ({ run, alongM, isForward }: PlanMouth): Claim => ({
      reaches: [{ run: runNamed(run), fromM: alongM - (isForward ? 0 : byM), toM: alongM + (isForward ? byM : 0) }],
    });
    const all = overgrowth.map(({ buried, bulges }) => [
      ...bulges.flatMap((bulge) => bulgeClaim(reaches, runNamed(bulge.reach.run), bulge)),
      ...buried.map(unburied),
    ]);
    return all.find(({ length }) => length > 0) ?? [];
  };

  const clean = new Map<string, PatchPlan>();
  for (let round = 1; ; round++) {
    const isLast = round === MAX_ROUNDS;
    const gathered = gather(claims).map((patch) => ({ key: reachesKey(patch.reaches), ...patch }));
    const open = gathered.filter(({ key }) => !clean.has(key));
    const turns = isDraft ? 'never' : isLast ? 'always' : 'if-clean';
    const outputs = yield* outputsOf(
      PATCH_STAGE,
      open.map((patch) => jobOf(patch, turns)),
    );
    const claimCount = claims.length;
    for (const [i, patch] of open.entries()) {
      const more = isLast ? [] : claimsAfter(patch, outputs[i], UNBURY_M * round);
      if (more.length === 0) clean.set(patch.key, outputs[i]);
      for (const claim of more) claims.push(claim);
    }
    if (claims.length > claimCount) continue;
    const patches = gathered.map(({ key }) => clean.get(key) as PatchPlan);
    const patched = groupBy(
      flattened(patches, ({ reaches }) => reaches),
      ({ run }) => run,
    );
    return { patches, runs: plans.map((plan) => patchedRun(plan, patched.get(plan.horizontal.id) ?? [])) };
  }
}

const lastPatched = new WeakMap<RunPlan, PatchedRun>();

/** It stays the same object for as long as the run and its patched lengths do. */
function patchedRun(plan: RunPlan, reaches: Range[]): PatchedRun {
  const last = lastPatched.get(plan);
  const isSame = ({ fromM, toM }: Range, i: number) => last?.patched[i].fromM === fromM && last.patched[i].toM === toM;
  reaches.sort((a, b) => a.fromM - b.fromM);
  if (last?.patched.length === reaches.length && reaches.every(isSame)) return last;
  const run = { plan, patched: reaches.map(({ fromM, toM }) => ({ fromM, toM })) };
  lastPatched.set(plan, run);
  return run;
}

/** No other patch or run has this name. */
export const patchName = (junction: string | undefined, [first]: readonly PlanReach[]) =>
  junction === undefined ? `patch ${first.run} ${first.fromM}` : `junction ${junction}`;
