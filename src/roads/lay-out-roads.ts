import { groupBy } from '../core/collections/group-by.ts';
import type { BoxIndex } from '../core/geometry/box-index.ts';
import { type Region, stroke } from '../core/geometry/polygons.ts';
import { containing } from '../core/geometry/region-index.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';
import type { Ground } from '../world/built/footprint.ts';
import type { LaneGraph } from '../world/built/lanes.ts';
import type { MeshPart } from '../world/built/mesh.ts';
import type { World } from '../world/document/schema/world.ts';
import { refuseOversized } from './alignment/limits.ts';
import { alignRoads } from './alignment/plan-roads.ts';
import { resolveConflicts } from './conflicts/resolve-conflicts.ts';
import { type Heights, solveHeights } from './heights/solve-heights.ts';
import { type PlannedJunction, settleJunctions } from './junctions/junctions.ts';
import { SWEPT_HALF_WIDTH_M, widthOfM } from './junctions/turn-path.ts';
import { type PlannedTurn, planTurns } from './junctions/turns.ts';
import { laneGraph } from './lanes/lane-graph.ts';
import { makeRuns } from './make-runs.ts';
import { readNetwork } from './network.ts';
import type { Reach, Run } from './run.ts';
import { Carriageway } from './surface/carriageway.ts';
import { findContacts } from './surface/contacts.ts';
import { Levels } from './surface/levels.ts';
import { emptyPatch, Patches } from './surface/patches.ts';
import { indexQuads, type Quad } from './surface/quads.ts';
import { MAX_TURN_RAD, TOLERANCE_M } from './surface/stations.ts';

/** Where the roads of a world run, where their lanes end and how high they lie: all that comes before surfaces. */
export interface RoadPlan extends Heights {
  world: World;
  ground: Ground | undefined;
  runs: Run[];
  junctions: PlannedJunction[];
  quads: BoxIndex<Quad>;
  /** Roads and junctions that fail this are only context for the others, and need not be finished. */
  isWanted(owner: MeshPart['owner']): boolean;
  /** Where runs enter junctions that are not in the plan. No surface is made there. */
  leftOut: Reach[];
}

/** The roads of a world, resolved. Meshes, paint, props and lanes all read this, which is why they agree. */
export interface RoadLayout {
  world: World;
  runs: Run[];
  junctions: PlannedJunction[];
  turns: Map<PlannedJunction, PlannedTurn[]>;
  isWanted: RoadPlan['isWanted'];
  levels: Levels;
  carriageway: Carriageway;
  graph: LaneGraph;
  diagnostics: Diagnostic[];
}

/** So that grown surface stops short of the mouths. */
const SWEEP_INSET_M = 0.5;

export const layOutRoads = (world: World, ground: Ground | undefined) => layOutPlan(planLayout(world, ground));

export function planLayout(world: World, ground: Ground | undefined): RoadPlan {
  const network = readNetwork(world);
  const plans = alignRoads(network);
  refuseOversized(plans);
  const runs = makeRuns(network, plans);
  const junctions = settleJunctions(runs);
  const quads = indexQuads(runs, junctions);
  const heights = solveHeights(runs, junctions, findContacts(quads), ground);
  const diagnostics = [...network.diagnostics, ...heights.diagnostics];
  return { ...heights, world, ground, runs, junctions, quads, diagnostics, isWanted: () => true, leftOut: [] };
}

/** The surfaces and lanes of a plan, or of a part of one that has every run of each of its junctions. */
export function layOutPlan(plan: RoadPlan): RoadLayout {
  const { world, ground, runs, junctions, isWanted } = plan;
  const diagnostics = [...plan.diagnostics];
  const patching = new Patches(runs, junctions, plan.joined, plan.quads);
  const restrictions = groupBy(world.restrictions ?? [], (restriction) => restriction.at);
  const turns = new Map<PlannedJunction, PlannedTurn[]>();
  for (const { junctions: own, region } of patching.settle()) {
    if (own.length === 0) continue;
    const isOnSurface = containing(region);
    for (const junction of own) {
      const planned = planTurns(junction, restrictions, isOnSurface, diagnostics);
      turns.set(junction, planned);
      patching.grow(junction, planned.filter((turn) => turn.leavesSurface).flatMap(sweptArea));
    }
  }
  const patches = patching.settle();

  const levels = new Levels(runs, plan.separations, ground);
  const carriageway = new Carriageway(runs, [...patches, emptyPatch(plan.leftOut, patches)], levels);
  const graph = laneGraph({ driveOn: world.driveOn ?? 'right', runs, patches, turns, carriageway });
  resolveConflicts({ ...graph, junctions: graph.junctions.filter(({ id }) => isWanted({ kind: 'junction', id })) });
  return { world, runs, junctions, turns, isWanted, levels, carriageway, graph, diagnostics };
}

function sweptArea(turn: PlannedTurn): Region {
  const { path } = turn;
  const stationsM = path.stations(SWEEP_INSET_M, path.lengthM - SWEEP_INSET_M, TOLERANCE_M, 0, MAX_TURN_RAD);
  return stroke(
    [stationsM.map((alongM) => path.at(alongM))],
    Math.min(widthOfM(turn) / 2, SWEPT_HALF_WIDTH_M + 0.35),
    'flat',
  );
}
