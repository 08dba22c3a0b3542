// Takes a world, and gives the plan of its roads. This is the only step that sees a whole network.
// A first plan is two jobs: all runs seen from above, and then their heights. After an edit, each of the two is a job on a
// window round what has changed:
// 1. The window is planned. For heights, the runs just outside it go as they went before, round for round.
// 2. Runs on its rim may come out wrong, as may all that differ from the last plan and are connected to them.
// 3. If that doubt reaches the edit, the window grows. Otherwise the other runs that differ replace the old ones.
// A run that comes out as before stays the same object, so nothing that was made from it is made again.

import { groupBy } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { baseHeightsOf } from '../../roads/heights/pins.ts';
import { roadsOfNoLength } from '../../roads/network.ts';
import type { RoadWindow } from '../../roads/plan/horizontal.ts';
import { planHorizontal } from '../../roads/plan/horizontal.ts';
import type { HorizontalPlan } from '../../roads/plan/run-plan.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { hasOwnHeights } from '../../scenery/terrain/ground.ts';
import type { BuildContext, Stage, Steps } from '../../world/built/jobs.ts';
import { outputOf } from '../../world/built/jobs.ts';
import { roadsByUse } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Roads } from './changes.ts';
import { cutEndsOf, doubtful, editedRoads, nodesOf, roadsAround, windowOf } from './changes.ts';
import { liftedAgain, liftedWhole } from './height-steps.ts';
import { withPieceHeights } from './piece-heights.ts';
import type { Plan } from './plan.ts';
import { RunIndex, roadIdsOf } from './run-index.ts';

/** A moved node changes the runs up to two steps from its own. Beyond them must lie a ring that is as before, and the rim. */
const HORIZONTAL_STEPS = 4;

export const HORIZONTAL_STAGE: Stage<RoadWindow, HorizontalPlan[]> = {
  name: 'plan',
  make: (windows, context) => windows.map((window) => planHorizontal(window, context)),
};

export function* planSteps(world: World, context: BuildContext, earlier?: Plan): Steps<Plan> {
  const last = isSame(earlier?.context, context) ? earlier : undefined;
  const hasHeights = hasOwnHeights(context.settings.terrain);
  const waters = Object.fromEntries(
    Object.entries((hasHeights && world.areas) || {}).filter(([, { kind }]) => kind === 'water'),
  );
  const source = {
    nodes: withPieceHeights(world, waters, context),
    roads: roadsByUse(world).forCars,
    restrictions: world.restrictions,
  };
  const edited = last && editedRoads(last.world, source);
  const hasSameWaters = isSame(last?.waters, waters);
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

function* replanned(world: Roads, edited: ReadonlySet<string>, last: Plan): Steps<HorizontalPlan[]> {
  const nodes = nodesOf(edited, world, last.world);
  const isAtEdit = (run: HorizontalPlan) => [...nodesOf(roadIdsOf(run), world)].some((id) => nodes.has(id));
  const isNew = (run: HorizontalPlan) => !isSame(run, last.runs.get(run.id)?.plan.horizontal);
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
