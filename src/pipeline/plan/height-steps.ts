// The heights of a plan: of all its runs, or of a window round those that have changed. `plan-steps.ts` has the method.

import { isSame } from '../../core/collections/is-same.ts';
import { isStill } from '../../roads/heights/height-history.ts';
import type { EarlierSolve } from '../../roads/heights/height-system.ts';
import { areUpheld } from '../../roads/heights/round-votes.ts';
import type { HorizontalPlan } from '../../roads/plan/run-plan.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import type { LiftedRun, LiftedRuns, RunToLift } from '../../roads/plan/vertical.ts';
import { planVertical } from '../../roads/plan/vertical.ts';
import { groundUnder } from '../../scenery/terrain/ground.ts';
import type { Stage, Steps } from '../../world/built/jobs.ts';
import { outputOf } from '../../world/built/jobs.ts';
import { doubtful } from './changes.ts';
import type { Plan, PlannedRun, Waters } from './plan.ts';
import type { RunIndex } from './run-index.ts';

const VERTICAL_STEPS = 2;
/** A window with more than this share of all runs saves nothing. */
const MOST_OF_ALL = 0.6;

export const VERTICAL_STAGE: Stage<{ runs: RunToLift[]; waters: Waters; answers?: readonly boolean[] }, LiftedRuns> = {
  name: 'heights',
  make: (orders, context) =>
    orders.map(({ runs, waters, answers }) => planVertical(runs, groundUnder(waters, context), { answers })),
};

type ToLift = ReadonlyMap<HorizontalPlan, RunToLift>;
type Heights = Pick<Plan, 'runs' | 'answers'>;

/** A run as it was in the last plan, if it is still the same seen from above. */
function asBefore(run: HorizontalPlan, last: Plan | undefined): PlannedRun | undefined {
  const old = last?.runs.get(run.id);
  return old?.plan.horizontal === run ? old : undefined;
}

function plannedRun(
  { horizontal, base }: RunToLift,
  { vertical, ...rest }: LiftedRun,
  last: Plan | undefined,
): PlannedRun {
  const old = asBefore(horizontal, last)?.plan;
  return { base, plan: old && isSame(old.vertical, vertical) ? old : { horizontal, vertical }, ...rest };
}

export function* liftedWhole(all: ToLift, waters: Waters, last: Plan | undefined): Steps<Heights> {
  const toLift = [...all.values()];
  const { runs, answers } = yield* outputOf(VERTICAL_STAGE, { runs: toLift, waters });
  return { runs: new Map(toLift.map((run, i) => [run.horizontal.id, plannedRun(run, runs[i], last)])), answers };
}

/** Solves a window round the runs that have changed. It gives nothing where only a solve of the whole will do. */
export function* liftedAgain(all: ToLift, index: RunIndex, last: Plan): Steps<Heights | undefined> {
  const before = (run: HorizontalPlan) => asBefore(run, last) as PlannedRun;
  const isChanged = ({ horizontal, base }: RunToLift) => {
    const old = asBefore(horizontal, last)?.base;
    return old?.isPinned !== base.isPinned || old.startY !== base.startY || old.endY !== base.endY;
  };
  const changed = new Set([...all.values()].filter(isChanged).map(({ horizontal }) => horizontal));
  // A run that is gone leaves those that it touched without a contact. The arms of its junctions have changed already.
  for (const { plan, touchesOthers } of last.runs.values()) {
    if (touchesOthers && !all.has(plan.horizontal))
      for (const run of index.within(plan.horizontal.boxes)) changed.add(run);
  }

  const free = new Set(changed);
  const ringRound = (runs: Iterable<HorizontalPlan>) =>
    new Set([...runs].flatMap((run) => index.neighboursOf(run)).filter((run) => !free.has(run)));
  for (let steps = VERTICAL_STEPS, growing: Iterable<HorizontalPlan> = changed; ; steps += VERTICAL_STEPS) {
    for (let step = 0; step < steps; step++) {
      growing = ringRound(growing);
      for (const run of growing) free.add(run);
    }
    const held = ringRound(free);
    if (free.size > MOST_OF_ALL * all.size) return undefined;
    const window = [...free, ...held].sort(byId).map((run) => all.get(run) as RunToLift);
    const runs = window.map((run) =>
      held.has(run.horizontal) ? { ...run, earlier: earlierSolveOf(before(run.horizontal)) } : run,
    );
    const lifted =
      runs.length > 0
        ? yield* outputOf(VERTICAL_STAGE, { runs, waters: last.waters, answers: last.answers })
        : undefined;
    const fresh = new Map<HorizontalPlan, PlannedRun>();
    for (const [i, run] of window.entries()) {
      if (lifted && free.has(run.horizontal)) fresh.set(run.horizontal, plannedRun(run, lifted.runs[i], last));
    }
    const hasMoved = ([run, now]: [HorizontalPlan, PlannedRun]) =>
      changed.has(run) || now.plan !== before(run).plan || !isStill(before(run).history, now.history);
    const moved = new Set([...fresh].filter(hasMoved).map(([run]) => run));
    const doubted = doubtful(
      moved,
      [...held].flatMap((run) => index.neighboursOf(run)),
      (run) => index.neighboursOf(run),
    );
    growing = doubted;
    if ([...doubted].some((run) => changed.has(run))) continue;
    const planned = [...all.keys()].map((run) => (doubted.has(run) ? undefined : fresh.get(run)) ?? before(run));
    if (!areUpheld(last.answers, planned)) return undefined;
    return { runs: new Map(planned.map((run) => [run.plan.horizontal.id, run])), answers: last.answers };
  }
}

const earlierSolveOf = ({ plan, history }: PlannedRun): EarlierSolve => ({ history, controls: plan.vertical.controls });
