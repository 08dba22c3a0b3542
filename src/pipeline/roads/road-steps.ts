// Takes the plan, and gives all of the roads that needs no ground: surfaces, lanes, roadsides, paint, decks and tunnels, the
// footprint that terrain must fit, and requests for props and piers. Each run and each patch is one job, whose input is its
// neighbourhood. A batch lays out the neighbourhoods of all its jobs together, and finishes only their own units.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { boxOfBoxes } from '../../core/geometry/loops.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import type { UnitLanes } from '../../roads/lanes/lane-graph.ts';
import { lanesOfUnits } from '../../roads/lanes/lane-graph.ts';
import type { PatchedRun, RoadUnit } from '../../roads/lay-out-roads.ts';
import { layOut, roadUnitOf } from '../../roads/lay-out-roads.ts';
import { drapePaint } from '../../roads/paint/drape-paint.ts';
import { layOutPaint } from '../../roads/paint/lay-out-paint.ts';
import { buildPieces } from '../../roads/pieces/build-piece.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { Cover } from '../../roads/roadside/cover.ts';
import type { Entrance } from '../../roads/roadside/entrances.ts';
import { boxOfEntrance } from '../../roads/roadside/entrances.ts';
import { reachesByRun } from '../../roads/roadside/face-reaches.ts';
import { footprintOf } from '../../roads/roadside/footprint.ts';
import { haltsAt } from '../../roads/roadside/halts.ts';
import { buildMedian, buildThroughMedians, medianReaches } from '../../roads/roadside/medians.ts';
import { baysOf } from '../../roads/roadside/parking.ts';
import { buildRoadside, roadsideOf } from '../../roads/roadside/roadside.ts';
import { walkLinesOf } from '../../roads/roadside/walk-lines.ts';
import { Run } from '../../roads/run.ts';
import { buildStructure } from '../../roads/structures/build-structures.ts';
import { piersOf } from '../../roads/structures/piers.ts';
import type { Patch, PatchPlan } from '../../roads/surface/patches.ts';
import { boardRequestsOf } from '../../scenery/props/boards/board-requests.ts';
import { bulksIn } from '../../scenery/props/bulk.ts';
import { Footing } from '../../scenery/props/footing.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import { propRequestsOf } from '../../scenery/props/place-props.ts';
import { tracksideRequests } from '../../scenery/props/trackside-props.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { BuildContext, Job, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { WalkLine } from '../../world/built/walks.ts';
import type { Plan } from '../plan/plan.ts';
import type { FittingRequests } from './fitting-steps.ts';
import { bySquare } from './fitting-steps.ts';
import type { Neighbourhood, PlannedUnit } from './neighbourhoods.ts';
import { isRun, Neighbourhoods } from './neighbourhoods.ts';
import { type PackedRing, packRing } from './packed-rings.ts';
import type { Patches } from './patch-steps.ts';
import { patchName, patchSteps } from './patch-steps.ts';

/** What one run or patch adds to a world. */
export interface BuiltUnit extends UnitLanes, Footprint {
  parts: MeshPart[];
  posts: PlacedProp[];
  fittings: FittingRequests[];
  parking: ParkingBay[];
  walkLines: WalkLine[];
  diagnostics: Diagnostic[];
}

export interface BuiltRoads extends LaneGraph, Patches {
  /** Those of `runs`, and then those of `patches`. */
  units: BuiltUnit[];
  neighbourhoods: Neighbourhoods;
  jobs: Map<PlannedUnit, Job<UnitOrder>>;
  parts: MeshPart[];
  footprint: Footprint;
  diagnostics: Diagnostic[];
}

export interface UnitOrder extends Neighbourhood {
  /** Its place among the neighbourhood's runs, followed by its patches. */
  own: number;
  /** Those that cross its roadside. */
  entrances: readonly Entrance[];
}

/** A neighbourhood, with the entrances of the units that are wanted of it. */
type Surroundings = Neighbourhood & { entrances?: readonly Entrance[] };

const NO_ENTRANCES: readonly Entrance[] = [];

const nameOf = (unit: PlannedUnit) =>
  isRun(unit) ? `road ${unit.plan.horizontal.id}` : patchName(unit.junctions[0]?.id, unit.reaches);

/** The neighbourhoods of a batch as one, and the units that are wanted of it. */
function joinedOrders(orders: readonly UnitOrder[]): [Surroundings, PlannedUnit[]] {
  const distinct = <Unit extends PlannedUnit>(units: Unit[]) => [
    ...new Map([...new Set(units)].map((unit) => [nameOf(unit), unit])).values(),
  ];
  const runs = distinct(flattened(orders, (order) => order.runs)).sort((a, b) =>
    byId(a.plan.horizontal, b.plan.horizontal),
  );
  const patches = distinct(flattened(orders, (order) => order.patches)).sort(
    ({ reaches: [a] }, { reaches: [b] }) => byId({ id: a.run }, { id: b.run }) || a.fromM - b.fromM,
  );
  const entrances = new Map(flattened(orders, (order) => order.entrances).map((own) => [own.id, own]));
  return [
    { runs, patches, entrances: [...entrances.values()] },
    orders.map((order) => order.runs[order.own] ?? order.patches[order.own - order.runs.length]),
  ];
}

export const ROAD_STAGE: Stage<UnitOrder, BuiltUnit> = {
  name: 'roads',
  // Large, since the neighbours round a batch are laid out again for it.
  batchJobs: 192,
  make: (orders, context) => buildUnits(...joinedOrders(orders), context),
};

/** Only the footprint of what `ROAD_STAGE` makes, for a split build, which needs that of every road before any mesh. */
export const OUTLINE_STAGE: Stage<UnitOrder, Pick<Footprint, 'corridors'> & { rings: PackedRing[] }> = {
  name: 'road outlines',
  batchJobs: ROAD_STAGE.batchJobs,
  make(orders, context) {
    const { units, roadside, facesOf } = laidOut(...joinedOrders(orders), context);
    return units.map((unit) => {
      const { rings, corridors } = withPieces(unit, footprintOf(facesOf.get(unit) ?? [], roadside), context);
      return { rings: rings.map(packRing), corridors };
    });
  },
};

/** With `last`, of the same context, the jobs that an edit has not reached are not even listed anew. */
export function* roadJobSteps({ runs, index, context }: Plan, allEntrances: readonly Entrance[], last?: BuiltRoads) {
  const patches = yield* patchSteps(
    [...runs.values()].map(({ plan }) => plan),
    index,
  );
  const neighbourhoods = new Neighbourhoods(patches, context);
  const isUnchanged = last && neighbourhoods.unchangedSince(last.neighbourhoods);
  const crossing = groupBy(
    flattened(allEntrances, (entrance) =>
      [...neighbourhoods.unitsIn(boxOfEntrance(entrance))].map((unit) => ({ unit, entrance })),
    ),
    ({ unit }) => unit,
  );
  const jobOf = (unit: PlannedUnit): Job<UnitOrder> => {
    const old = last?.jobs.get(unit);
    const entrances = crossing.get(unit)?.map(({ entrance }) => entrance) ?? NO_ENTRANCES;
    if (old && isSame(old.input.entrances, entrances) && isUnchanged?.(unit, old.input)) return old;
    const { runs, patches } = neighbourhoods.of(unit);
    const own = isRun(unit) ? runs.indexOf(unit) : runs.length + patches.indexOf(unit);
    return {
      id: nameOf(unit),
      box: isRun(unit) ? boxOfBoxes(unit.plan.horizontal.boxes) : unit.box,
      input: { runs, patches, own, entrances },
    };
  };
  const jobs = new Map(neighbourhoods.units.map((unit) => [unit, jobOf(unit)]));
  return { neighbourhoods, jobs, ...patches };
}

export function* roadSteps(plan: Plan, entrances = NO_ENTRANCES, last?: BuiltRoads): Steps<BuiltRoads> {
  const { context, diagnostics } = plan;
  const listed = yield* roadJobSteps(plan, entrances, last);
  const units = yield* outputsOf(ROAD_STAGE, [...listed.jobs.values()]);
  const all = <Item>(itemsOf: (unit: BuiltUnit) => Item[]) => flattened(units, itemsOf);
  return {
    ...listed,
    units,
    driveOn: context.settings.driveOn ?? 'right',
    lanes: all(({ lanes }) => lanes),
    junctions: all(({ junctions }) => junctions),
    parts: all(({ parts }) => parts),
    footprint: { rings: all(({ rings }) => rings), corridors: all(({ corridors }) => corridors) },
    diagnostics: [...diagnostics, ...all((unit) => unit.diagnostics)],
  };
}

function laidOut(near: Surroundings, wanted: readonly PlannedUnit[], { settings }: BuildContext) {
  const layout = layOut(near.runs, near.patches, settings);
  const opened = [...layout.runs, ...layout.patches];
  const named = new Map([...near.runs, ...near.patches].map((unit, i) => [nameOf(unit), opened[i]]));
  const units = wanted.map((unit) => named.get(nameOf(unit)) as RoadUnit);
  return {
    layout,
    units,
    roadside: roadsideOf(layout, near.entrances),
    facesOf: groupBy(layout.carriageway.faces, roadUnitOf),
  };
}

/** A unit's footprint with that of its pieces, and their parts. */
function withPieces(unit: RoadUnit, { rings, corridors }: Footprint, context: BuildContext) {
  const pieces = buildPieces(unit instanceof Run ? [] : unit.junctions, context);
  return { parts: pieces.parts, rings: rings.concat(pieces.rings), corridors: corridors.concat(pieces.corridors) };
}

/** Builds the `wanted` units of a neighbourhood. */
export function buildUnits(near: Surroundings, wanted: readonly PlannedUnit[], context: BuildContext): BuiltUnit[] {
  const { settings } = context;
  const { layout, units, roadside, facesOf } = laidOut(near, wanted, context);
  const { carriageway } = layout;
  const lanes = lanesOfUnits(layout, units);
  layOutPaint(layout, units);

  const reachesOf = reachesByRun(carriageway.faces);
  const [cover, footing] = [new Cover(carriageway.faces, roadside), new Footing(layout, roadside)];
  const halts = new Map([...layout.turns].flatMap(([junction, turns]) => [...haltsAt(junction, turns)]));
  const junctionOf = new Map(
    [...layout.turns.keys()].flatMap((junction) => junction.arms.map((arm) => [arm, junction] as const)),
  );
  const ofRun = (run: Run, { plan }: PatchedRun) => {
    const medians = medianReaches(run, carriageway);
    const placing = { bulkOf: bulksIn(context), footing, medians };
    const props = [
      ...tracksideRequests(placing, run),
      ...propRequestsOf(run, halts, placing),
      ...boardRequestsOf(run, { settings, footing, halts, junctionOf }),
    ];
    return {
      parts: medians.flatMap((reach) => buildMedian(reach, carriageway)),
      fittings: bySquare(props, piersOf(reachesOf.get(run) ?? [], cover, roadside, settings)),
      parking: baysOf(run, carriageway, roadside.entrances),
      diagnostics: plan.vertical?.diagnostics ?? [],
    };
  };
  const ofPatch = (patch: Patch, { diagnostics }: PatchPlan) => {
    const lifted = ([x, , z]: Vec3): Vec3 => [x, carriageway.surfaceOf(patch)?.heightAt({ x, z }) ?? 0, z];
    return {
      parts: buildThroughMedians(patch, carriageway),
      fittings: [],
      parking: [],
      diagnostics: diagnostics.map((own) => ({ ...own, at: lifted(own.at) })),
    };
  };

  return units.map((unit, i) => {
    const faces = facesOf.get(unit) ?? [];
    const surfaces = faces.map(({ part }) => part);
    const sides = faces.map((face) => buildRoadside(face, roadside, settings));
    const structures = faces.flatMap((face) => buildStructure(face, roadside));
    const own = unit instanceof Run ? ofRun(unit, wanted[i] as PatchedRun) : ofPatch(unit, wanted[i] as PatchPlan);
    const { parts: pieces, ...footprint } = withPieces(unit, footprintOf(faces, roadside), context);
    return {
      posts: sides.flatMap(({ posts }) => posts),
      walkLines: walkLinesOf(nameOf(wanted[i]), unit, faces, roadside),
      ...own,
      ...lanes[i],
      ...footprint,
      parts: [surfaces, ...sides.map(({ parts }) => parts), own.parts, structures, pieces, drapePaint(surfaces)].flat(),
    };
  });
}
