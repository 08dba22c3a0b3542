// Takes an edited world and the last finished build, and gives that build with new carriageways, quickly enough to follow a drag.
// Only the edited runs, the junctions at their ends and the other arms of those are made, in one job, by the same functions as
// ever. The far ends of those arms are held at their old heights and mouths. There are no turns, roadsides, paint or props.

import { lerp } from '../../core/geometry/vector.ts';
import { pinsOf } from '../../roads/heights/pins.ts';
import type { HeightSample } from '../../roads/heights/vertical-profile.ts';
import { samplesOf } from '../../roads/heights/vertical-profile.ts';
import { givenSetbackM } from '../../roads/junctions/given-junctions.ts';
import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import { layOut } from '../../roads/lay-out-roads.ts';
import { buildPieces } from '../../roads/pieces/build-piece.ts';
import type { RoadWindow } from '../../roads/plan/horizontal.ts';
import { planHorizontal } from '../../roads/plan/horizontal.ts';
import type { HorizontalPlan, RunEnd } from '../../roads/plan/run-plan.ts';
import type { RunToLift } from '../../roads/plan/vertical.ts';
import { planVertical } from '../../roads/plan/vertical.ts';
import { armSample, runOf, seenFromEnd } from '../../roads/run.ts';
import { groundUnder } from '../../scenery/terrain/ground.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { BuildContext, Stage, Steps } from '../../world/built/jobs.ts';
import { outputOf, runSteps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cutEndsOf, editedRoads, nodesOf, roadsAround, windowOf } from '../plan/changes.ts';
import { withPieceHeights } from '../plan/piece-heights.ts';
import type { Plan, PlannedRun, Waters } from '../plan/plan.ts';
import { RunIndex } from '../plan/run-index.ts';
import { patchSteps } from './patch-steps.ts';
import type { BuiltRoads } from './road-steps.ts';

/** How a run ended in the last build, seen from its node outward. */
interface OldEnd {
  baseY: number;
  /** How much of it lay in the patch there, and its heights over that length. */
  patchedM: number;
  heights: HeightSample[];
}

interface DraftOrder {
  window: RoadWindow;
  waters: Waters;
  isPinned: boolean;
  /** By `endName`. */
  oldEnds: Map<string, OldEnd>;
  /** By id, the old heights of the runs that cross others. What they cross is not in the draft, so they keep their shape. */
  oldProfiles: Map<string, HeightSample[]>;
}

/** A draft's arms may bend a little, so each runs this far into the old patch at its far end, and leaves no gap. */
const LAP_M = 0.3;

const endName = ({ road, atTo }: RunEnd) => `${Number(atTo)} ${road.id}`;

export const DRAFT_STAGE: Stage<DraftOrder, MeshPart[]> = {
  name: 'draft',
  make: (orders, context) => orders.map((order) => draftCarriageways(order, context)),
};

function draftToLift(
  run: HorizontalPlan,
  { oldEnds, oldProfiles, isPinned }: DraftOrder,
  cutOf: (end: RunEnd) => OldEnd | undefined,
): RunToLift {
  const { lengthM } = run.alignment;
  const [startY, endY] = run.ends.map((end) => end.node.stored.y ?? oldEnds.get(endName(end))?.baseY);
  const atCuts = run.ends.flatMap(
    (end, i) => cutOf(end)?.heights.map((sample) => seenFromEnd(sample, i > 0, lengthM)) ?? [],
  );
  const heights = stretched(oldProfiles.get(run.id), run) ?? atCuts;
  // Arms that overlap at a cut lie in the junction there, and make no contact.
  const ends = run.ends.map((end) =>
    cutOf(end)
      ? { ...end, junction: end.node.id, setbackM: Math.min(lengthM / 2, (cutOf(end) as OldEnd).patchedM) }
      : end,
  );
  return {
    horizontal: { ...run, ends: ends as HorizontalPlan['ends'] },
    base: { isPinned: isPinned || pinsOf(run).length > 0, startY: startY ?? endY ?? 0, endY: endY ?? startY ?? 0 },
    held: heights,
  };
}

/** An old profile, fitted to the run's new length and to the heights that are now given at its ends. */
function stretched(old: HeightSample[] | undefined, { ends, alignment }: HorizontalPlan): HeightSample[] | undefined {
  if (!old) return undefined;
  const [first, last] = [old[0], old[old.length - 1]];
  const [startM, endM] = [first, last].map(({ y }, i) => (ends[i].node.stored.y ?? y) - y);
  return old.map(({ alongM, y, crossSlope }) => {
    const share = alongM / last.alongM;
    return { alongM: share * alignment.lengthM, y: y + lerp(startM, endM, share), crossSlope };
  });
}

function draftCarriageways(order: DraftOrder, context: BuildContext): MeshPart[] {
  const { window, waters, oldEnds } = order;
  const horizontals = planHorizontal(window, context);
  const cut = cutEndsOf(horizontals);
  const oldOf = (end: RunEnd) => (cut.has(end) ? oldEnds.get(endName(end)) : undefined);
  const toLift = horizontals.map((horizontal) => draftToLift(horizontal, order, oldOf));
  const lifted = planVertical(toLift, groundUnder(waters, context), { isDraft: true });
  const plans = horizontals.map((horizontal, i) => ({ horizontal, vertical: lifted.runs[i].vertical }));
  const { runs, patches } = runSteps(patchSteps(plans, new RunIndex(horizontals), { isDraft: true }), context);
  const withOldPatches = ({ plan, patched }: PatchedRun): PatchedRun => {
    const { ends, alignment } = plan.horizontal;
    const [startM, endM] = ends.map((end) => (oldOf(end)?.patchedM ?? 0) - LAP_M);
    const first = { fromM: 0, toM: Math.min(startM, patched.at(0)?.fromM ?? alignment.lengthM) };
    const last = {
      fromM: Math.max(alignment.lengthM - endM, patched.at(-1)?.toM ?? first.toM),
      toM: alignment.lengthM,
    };
    return { plan, patched: [first, ...patched, last].filter(({ fromM, toM }) => toM > fromM) };
  };
  const layout = layOut(runs.map(withOldPatches), patches, context.settings, { isDraft: true });
  const pieces = buildPieces(
    layout.patches.flatMap(({ junctions }) => junctions),
    context,
  );
  return layout.carriageway.faces.map(({ part }) => part).concat(pieces.parts);
}

/** The settings must be those of the last build. */
export function* draftSteps(
  world: World,
  { built, plan, roads }: { built: BuiltWorld; plan: Plan; roads: BuiltRoads },
): Steps<BuiltWorld> {
  const source = { ...world, nodes: withPieceHeights(world, plan.waters, plan.context) };
  const edited = editedRoads(plan.world, source);
  if (edited.size === 0) return { ...built, world };
  const wanted = roadsAround(world, plan.index, nodesOf(edited, world, plan.world), 1);
  const idsOf = (ids: Iterable<string>) => new Set([...ids].map((id) => plan.index.withRoad(id)?.id));
  const [moved, redrawn] = [idsOf(edited), idsOf([...edited, ...wanted])];

  const order: DraftOrder = {
    window: windowOf(source, wanted),
    waters: plan.waters,
    isPinned: false,
    oldEnds: new Map(),
    oldProfiles: new Map(),
  };
  const kept: MeshPart[] = [];
  const keep = (parts: readonly MeshPart[]) => {
    for (const part of parts) kept.push(part);
  };
  for (const [i, { plan: old, patched }] of roads.runs.entries()) {
    const { id } = old.horizontal;
    if (!redrawn.has(id)) {
      keep(roads.units[i].parts);
      continue;
    }
    const { arms, lengthM, verticalProfile } = runOf(old);
    const { base, touchesOthers } = plan.runs.get(id) as PlannedRun;
    order.isPinned ||= base.isPinned;
    if (touchesOthers) order.oldProfiles.set(id, samplesOf(verticalProfile, lengthM));
    for (const arm of arms) {
      const reach = patched.find(({ fromM, toM }) => (arm.atEnd ? toM >= lengthM : fromM <= 0));
      const patchedM = reach ? reach.toM - reach.fromM : 0;
      // At a junction with stored paths, the finished run stops short of the node, and the draft's does not.
      const shortM = arm.links && !arm.port ? (givenSetbackM(arm) as number) - arm.setbackM : 0;
      order.oldEnds.set(endName(arm), {
        baseY: arm.atEnd ? base.endY : base.startY,
        patchedM: shortM + patchedM,
        heights: [0, patchedM].map((outM) => ({ ...armSample(arm, outM), alongM: shortM + outM })),
      });
    }
    // An arm that only bends a little keeps its roadsides.
    if (!moved.has(id)) keep(roads.units[i].parts.filter(({ surface }) => surface !== 'road' && surface !== 'paint'));
  }
  for (const [i, { reaches }] of roads.patches.entries()) {
    if (reaches.some(({ run }) => !redrawn.has(run))) keep(roads.units[roads.runs.length + i].parts);
  }
  // The parts of the roads come first in a built world.
  return {
    ...built,
    world,
    parts: kept.concat(yield* outputOf(DRAFT_STAGE, order), built.parts.slice(roads.parts.length)),
  };
}
