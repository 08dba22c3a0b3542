import { bearing, positiveAngle, type Vec3 } from '../../core/geometry/vector.ts';
import type { Junction, Lane, LaneGraph } from '../../world/built/lanes.ts';
import type { PlannedJunction } from '../junctions/junctions.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import type { NetworkRoad } from '../network.ts';
import { type Arm, alongArm, armPose, type Run } from '../run.ts';
import { type Carriageway, seatOn } from '../surface/carriageway.ts';
import type { PatchSurface } from '../surface/patch-surface.ts';
import type { Patch } from '../surface/patches.ts';
import { MAX_TURN_RAD, subdivided, TOLERANCE_M } from '../surface/stations.ts';
import { controlOf, rankArms } from './control.ts';
import { accessThrough, withAccess } from './lane-rules.ts';
import { type Gate, junctionArm, PATCH_STEP_M, runLanes } from './road-lanes.ts';

/** The sideways pull that sets the speed of a turn. */
const COMFORT_MPS2 = 3;
/** One tight bend does not make a long path take longer than this. Cars slow for the bend itself, as on a road. */
const LONGEST_CROSSING_S = 12;
const LEAST_STEP_M = 0.05;

export interface LaneInput {
  driveOn: 'left' | 'right';
  runs: readonly Run[];
  patches: readonly Patch[];
  turns: ReadonlyMap<PlannedJunction, PlannedTurn[]>;
  carriageway: Carriageway;
}

export function laneGraph({ driveOn, runs, patches, turns, carriageway }: LaneInput): LaneGraph {
  const graph: LaneGraph = { driveOn, lanes: [], junctions: [] };
  const inner = new Set([...turns.keys()].flatMap((junction) => [...junction.inner]));
  const gates = new Map<Arm, Gate>();
  const pieces = new Map<NetworkRoad, number>();
  for (const run of runs.filter((run) => !inner.has(run))) {
    const own = runLanes(run, carriageway, pieces);
    graph.lanes.push(...own.lanes);
    graph.junctions.push(...own.transitions);
    for (const [arm, gate] of own.gates) gates.set(arm, gate);
  }
  const gateOf = (arm: Arm) => gates.get(arm) as Gate;
  for (const patch of patches) {
    const surface = carriageway.surfaceOf(patch);
    if (!surface) continue;
    for (const junction of patch.junctions) {
      const lanes = (turns.get(junction) ?? []).map((turn) => turnLane(junction, turn, surface, gateOf));
      graph.lanes.push(...lanes);
      graph.junctions.push(junctionOf(junction, lanes, gateOf));
    }
  }
  return graph;
}

function turnLane(
  junction: PlannedJunction,
  turn: PlannedTurn,
  surface: PatchSurface,
  gateOf: (arm: Arm) => Gate,
): Lane {
  const [from, to] = [gateOf(turn.from).incoming[turn.fromLane], gateOf(turn.to).outgoing[turn.toLane]];
  const { path } = turn;
  const bendsM = path.stations(0, path.lengthM, TOLERANCE_M, 0, MAX_TURN_RAD);
  const spacedM = bendsM.filter(
    (atM, i) => i > 0 && atM - bendsM[i - 1] > LEAST_STEP_M && path.lengthM - atM > LEAST_STEP_M,
  );
  const poses = subdivided([0, ...spacedM, path.lengthM], surface.isPlanar ? 1e9 : PATCH_STEP_M)
    .slice(1, -1)
    .map((alongM) => path.at(alongM));
  const seats = poses.map((pose) => seatOn(surface, pose));
  const id = `${from.id}>${to.id}`;
  from.next.push(id);
  const ownMps = Math.max(Math.sqrt(COMFORT_MPS2 * path.minRadiusM), path.lengthM / LONGEST_CROSSING_S);
  return {
    id,
    junction: junction.id,
    turn: turn.turn,
    widthM: Math.min(from.widthM, to.widthM),
    speedMps: Math.min(from.speedMps, to.speedMps, ownMps),
    ...withAccess(from.access ?? to.access ?? turn.through.map(accessThrough).find(Boolean)),
    points: [
      from.points[from.points.length - 1],
      ...poses.map(({ x, z }, i): Vec3 => [x, seats[i].y, z]),
      to.points[0],
    ],
    crossSlopes: [from.crossSlopes[from.points.length - 1], ...seats.map((seat) => seat.crossSlope), to.crossSlopes[0]],
    next: [to.id],
  };
}

function junctionOf(junction: PlannedJunction, lanes: Lane[], gateOf: (arm: Arm) => Gate): Junction {
  const nodes = [...junction.nodes];
  const meanOf = (measure: (arm: Arm) => number) =>
    nodes.reduce((sum, [, arms]) => sum + measure(arms[0]), 0) / nodes.length;
  const centre = { x: meanOf((arm) => arm.node.x), z: meanOf((arm) => arm.node.z) };
  const control = controlOf(junction);
  const ranks = rankArms(junction, control);
  const arms = junction.arms.map((arm, i) => ({
    roundRad: positiveAngle(bearing(centre, armPose(arm, arm.setbackM))),
    arm: { ...junctionArm(arm.run, alongArm(arm, arm.setbackM), !arm.atEnd, arm.road, gateOf(arm)), ...ranks[i] },
  }));
  return {
    id: junction.id,
    nodes: nodes.map(([node]) => node.id).sort(),
    kind: junction.kind,
    control,
    at: [centre.x, meanOf((arm) => arm.run.verticalProfile.heightAt(alongArm(arm, 0))), centre.z],
    arms: arms.sort((a, b) => a.roundRad - b.roundRad).map(({ arm }) => arm),
    lanes: lanes.map((lane) => lane.id),
  };
}
