// Takes a world, and gives the plan of its roads. This is the only step that sees a whole network.
// A first plan is two jobs: all runs seen from above, and then their heights. After an edit, each of the two is a job on a
// window round what has changed:
// 1. The window is planned. For heights, the runs just outside it are held as they were.
// 2. Runs on its rim may come out wrong, as may all that differ from the last plan and are connected to them.
// 3. If that doubt reaches the edit, the window grows. Otherwise the other runs that differ replace the old ones.
// A run that comes out as before stays the same object, so nothing that was made from it is made again.

import { groupBy } from '../../core/collections/group-by.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { HeldHeights } from '../../roads/heights/height-solver.ts';
import { isStill } from '../../roads/heights/height-solver.ts';
import { baseHeightsOf } from '../../roads/heights/pins.ts';
import { areUpheld } from '../../roads/heights/round-votes.ts';
import { samplesOf } from '../../roads/heights/vertical-profile.ts';
import { roadsOfNoLength } from '../../roads/network.ts';
import type { RoadWindow } from '../../roads/plan/horizontal.ts';
import { planHorizontal } from '../../roads/plan/horizontal.ts';
import type { HorizontalPlan, RunPlan } from '../../roads/plan/run-plan.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import type { LiftedRun, LiftedRuns, RunToLift } from '../../roads/plan/vertical.ts';
import { planVertical } from '../../roads/plan/vertical.ts';
import { runOf } from '../../roads/run.ts';
import { groundOf, hasOwnHeights } from '../../scenery/terrain/ground.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { BuildContext, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Roads } from './changes.ts';
import { cutEndsOf, editedRoads, haveSameContent, nodesOf, roadsAround, windowOf } from './changes.ts';
import { RunIndex, roadIdsOf } from './run-index.ts';

export interface PlannedRun extends Pick<RunToLift, 'base'>, Omit<LiftedRun, 'vertical'> {
  plan: Required<RunPlan>;
}

export interface Plan {
  /** What it was made from. */
  world: Roads;
  context: BuildContext;
  waters: Waters;
  /** By id, in order. */
  runs: Map<string, PlannedRun>;
  /** How many rounds the heights took. See `RoundVotes`. */
  answers: readonly boolean[];
  index: RunIndex;
  diagnostics: Diagnostic[];
}

/** Of the world's areas, roads heed only water. */
export type Waters = NonNullable<World['areas']>;

/** A moved node changes the runs up to two steps from its own. Beyond them must lie a ring that is as before, and the rim. */
const HORIZONTAL_STEPS = 4;
const VERTICAL_STEPS = 2;
/** A window with more than this share of all runs saves nothing. */
const MOST_OF_ALL = 0.6;

export const HORIZONTAL_STAGE: Stage<RoadWindow, HorizontalPlan[]> = {
  name: 'plan',
  make: (windows, { settings }) => windows.map((window) => planHorizontal(window, settings)),
};

export const VERTICAL_STAGE: Stage<{ runs: RunToLift[]; waters: Waters; answers?: readonly boolean[] }, LiftedRuns> = {
  name: 'heights',
  make: (orders, context) =>
    orders.map(({ runs, waters, answers }) => planVertical(runs, groundUnder(waters, context), { answers })),
};

export const groundUnder = (areas: Waters, { settings, files }: BuildContext) =>
  groundOf({ ...settings, nodes: {}, roads: {}, areas }, files);

/** The output of a round of one job. */
export function* outputOf<Input, Output>(stage: Stage<Input, Output>, input: Input): Steps<Output> {
  const [output] = yield* outputsOf(stage, [{ id: stage.name, box: boxOf([{ x: 0, z: 0 }]), input }]);
  return output;
}

export function* planSteps(world: World, context: BuildContext, earlier?: Plan): Steps<Plan> {
  const last = haveSameContent(earlier?.context, context) ? earlier : undefined;
  const hasHeights = hasOwnHeights(context.settings.terrain);
  const waters = Object.fromEntries(
    Object.entries((hasHeights && world.areas) || {}).filter(([, { kind }]) => kind === 'water'),
  );
  const source = { nodes: world.nodes, roads: world.roads, restrictions: world.restrictions };
  const edited = last && editedRoads(last.world, source);
  const hasSameWaters = haveSameContent(last?.waters, waters);
  if (last && edited?.size === 0 && hasSameWaters) return { ...last, world: source };

  const horizontals =
    last && edited ? yield* replanned(source, edited, last) : yield* outputOf(HORIZONTAL_STAGE, source);
  const index = new RunIndex(horizontals);
  const bases = baseHeightsOf(horizontals, hasHeights);
  const toLift = new Map(horizontals.map((horizontal, i) => [horizontal, { horizontal, base: bases[i] }]));
  const heights =
    (last && hasSameWaters ? yield* liftedAgain(toLift, index, last) : undefined) ??
    (yield* liftedWhole(toLift, waters, last));
  return { ...heights, world: source, context, waters, index, diagnostics: roadsOfNoLength(world) };
}

/** The runs that differ and are connected to the rim through others that differ. */
function doubtful(
  differing: ReadonlySet<HorizontalPlan>,
  rim: HorizontalPlan[],
  neighboursOf: (run: HorizontalPlan) => HorizontalPlan[],
) {
  const doubted = new Set(rim.filter((run) => differing.has(run)));
  for (const run of doubted) for (const other of neighboursOf(run)) if (differing.has(other)) doubted.add(other);
  return doubted;
}

function* replanned(world: Roads, edited: ReadonlySet<string>, last: Plan): Steps<HorizontalPlan[]> {
  const nodes = nodesOf(edited, world, last.world);
  const isAtEdit = (run: HorizontalPlan) => [...nodesOf(roadIdsOf(run), world)].some((id) => nodes.has(id));
  const isNew = (run: HorizontalPlan) => !haveSameContent(run, last.runs.get(run.id)?.plan.horizontal);
  for (let steps = HORIZONTAL_STEPS; ; steps *= 2) {
    const fresh = yield* outputOf(HORIZONTAL_STAGE, windowOf(world, roadsAround(world, last.index, nodes, steps)));
    const cut = cutEndsOf(fresh);
    const rim = fresh.filter(({ ends }) => ends.some((end) => cut.has(end)));
    const meeting = groupBy(
      fresh.flatMap((run) => run.ends.map(({ junction, node }) => ({ run, at: junction ?? node.id }))),
      ({ at }) => at,
    );
    const doubted = doubtful(
      new Set([...rim, ...fresh.filter((run) => isAtEdit(run) || isNew(run))]),
      rim,
      ({ ends }) => ends.flatMap(({ junction, node }) => meeting.get(junction ?? node.id) ?? []).map(({ run }) => run),
    );
    if ([...doubted].some(isAtEdit)) continue;
    const trusted = fresh.filter((run) => !doubted.has(run));
    const replaced = new Set([...edited, ...trusted.flatMap(roadIdsOf)].map((id) => last.index.withRoad(id)));
    const kept = [...last.runs.values()].map(({ plan }) => plan.horizontal).filter((run) => !replaced.has(run));
    return [
      ...kept,
      ...trusted.map((run) => (isNew(run) ? run : (last.index.withRoad(run.id) as HorizontalPlan))),
    ].sort(byId);
  }
}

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
  return { ...rest, base, plan: old && haveSameContent(old.vertical, vertical) ? old : { horizontal, vertical } };
}

function* liftedWhole(all: ToLift, waters: Waters, last: Plan | undefined): Steps<Heights> {
  const toLift = [...all.values()];
  const { runs, answers } = yield* outputOf(VERTICAL_STAGE, { runs: toLift, waters });
  return { runs: new Map(toLift.map((run, i) => [run.horizontal.id, plannedRun(run, runs[i], last)])), answers };
}

/** Solves a window round the runs that have changed. It gives nothing where only a solve of the whole will do. */
function* liftedAgain(all: ToLift, index: RunIndex, last: Plan): Steps<Heights | undefined> {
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
  for (let steps = VERTICAL_STEPS, held = ringRound(free); ; steps *= 2) {
    for (let step = 0; ; step++) {
      const freed = [...held].filter((run) => step < steps || before(run).isRestless);
      if (freed.length === 0) break;
      for (const run of freed) free.add(run);
      held = new Set([...held, ...ringRound(freed)].filter((run) => !free.has(run)));
    }
    if (free.size > MOST_OF_ALL * all.size) return undefined;
    const window = [...free, ...held].sort(byId).map((run) => all.get(run) as RunToLift);
    const runs = window.map((run) =>
      held.has(run.horizontal) ? { ...run, held: heldAs(before(run.horizontal)) } : run,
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
      changed.has(run) ||
      now.plan !== before(run).plan ||
      now.isRestless !== before(run).isRestless ||
      !isStill(before(run).unrounded, now.unrounded);
    const moved = new Set([...fresh].filter(hasMoved).map(([run]) => run));
    const doubted = doubtful(
      moved,
      [...held].flatMap((run) => index.neighboursOf(run)),
      (run) => index.neighboursOf(run),
    );
    if ([...doubted].some((run) => changed.has(run))) continue;
    const planned = [...all.keys()].map((run) => (doubted.has(run) ? undefined : fresh.get(run)) ?? before(run));
    if (!areUpheld(last.answers, planned)) return undefined;
    return { runs: new Map(planned.map((run) => [run.plan.horizontal.id, run])), answers: last.answers };
  }
}

function heldAs({ plan, unrounded }: PlannedRun): HeldHeights {
  const { verticalProfile, lengthM } = runOf(plan);
  return { unrounded, rounded: samplesOf(verticalProfile, lengthM), isWhole: true };
}
