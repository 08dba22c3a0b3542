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
import { planLinks } from './alignment/plan-roads.ts';
import { resolveConflicts } from './conflicts/resolve-conflicts.ts';
import { type Heights, solveHeights } from './heights/solve-heights.ts';
import { type Hub, settleHubs } from './junctions/hubs.ts';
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
import { MAX_TURN_RAD, TOLERANCE_M } from './surface/stations.ts';
import { indexTiles, type Tile } from './surface/tiles.ts';

/** Where the roads of a world run, where their lanes end and how high they lie: all that comes before surfaces. */
export interface RoadPlan extends Heights {
  world: World;
  ground: Ground | undefined;
  runs: Run[];
  hubs: Hub[];
  tiles: BoxIndex<Tile>;
  /** Roads and junctions that fail this are only context for the others, and need not be finished. */
  isWanted(owner: MeshPart['owner']): boolean;
  /** Where runs enter hubs that are not in the plan. No surface is made there. */
  leftOut: Reach[];
}

/** The roads of a world, resolved. Meshes, paint, props and lanes all read this, which is why they agree. */
export interface RoadLayout {
  world: World;
  runs: Run[];
  hubs: Hub[];
  turns: Map<Hub, PlannedTurn[]>;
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
  const plans = planLinks(network);
  refuseOversized(plans);
  const runs = makeRuns(network, plans);
  const hubs = settleHubs(runs);
  const tiles = indexTiles(runs, hubs);
  const heights = solveHeights(runs, hubs, findContacts(tiles), ground);
  const diagnostics = [...network.diagnostics, ...heights.diagnostics];
  return { ...heights, world, ground, runs, hubs, tiles, diagnostics, isWanted: () => true, leftOut: [] };
}

/** The surfaces and lanes of a plan, or of a part of one that has every run of each of its hubs. */
export function layOutPlan(plan: RoadPlan): RoadLayout {
  const { world, ground, runs, hubs, isWanted } = plan;
  const diagnostics = [...plan.diagnostics];
  const patching = new Patches(runs, hubs, plan.joined, plan.tiles);
  const restrictions = groupBy(world.restrictions ?? [], (restriction) => restriction.at);
  const turns = new Map<Hub, PlannedTurn[]>();
  for (const { hubs: own, region } of patching.settle()) {
    if (own.length === 0) continue;
    const isOnSurface = containing(region);
    for (const hub of own) {
      const planned = planTurns(hub, restrictions, isOnSurface, diagnostics);
      turns.set(hub, planned);
      patching.grow(hub, planned.filter((turn) => turn.leavesSurface).flatMap(sweptArea));
    }
  }
  const patches = patching.settle();

  const levels = new Levels(runs, plan.stacks, ground);
  const carriageway = new Carriageway(runs, [...patches, emptyPatch(plan.leftOut, patches)], levels);
  const graph = laneGraph({ driveOn: world.driveOn ?? 'right', runs, patches, turns, carriageway });
  resolveConflicts({ ...graph, junctions: graph.junctions.filter(({ id }) => isWanted({ kind: 'junction', id })) });
  return { world, runs, hubs, turns, isWanted, levels, carriageway, graph, diagnostics };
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
