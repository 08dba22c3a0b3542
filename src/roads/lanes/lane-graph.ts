import { memoized } from '../../core/collections/memoized.ts';
import { bearing, lerp, positiveAngle, type Vec3 } from '../../core/geometry/vector.ts';
import type { Junction, Lane, LaneGraph } from '../../world/built/lanes.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import { COMFORT_MPS2 } from '../alignment/radius.ts';
import { resolveConflicts } from '../conflicts/resolve-conflicts.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import { THROUGH_RADIUS_M } from '../junctions/turns.ts';
import type { RoadLayout, RoadUnit } from '../lay-out-roads.ts';
import type { Seat } from '../plan/run-plan.ts';
import { type Arm, alongArm, armPose, Run } from '../run.ts';
import { seatOn } from '../surface/carriageway.ts';
import type { PatchSurface } from '../surface/patch-surface.ts';
import type { Patch } from '../surface/patches.ts';
import { MAX_TURN_RAD, subdivided, TOLERANCE_M } from '../surface/stations.ts';
import { controlOf, rankArms } from './control.ts';
import { curvaturesOf } from './curvatures.ts';
import { accessThrough, withAccess } from './lane-rules.ts';
import { type Gate, junctionArm, PATCH_STEP_M, runLanes } from './road-lanes.ts';

/** One tight bend does not make a long path take longer than this. Cars slow for the bend itself, as on a road. */
const LONGEST_CROSSING_S = 12;
const LEAST_STEP_M = 0.05;

export type UnitLanes = Omit<LaneGraph, 'driveOn'>;

/** The lanes and junctions of some of a layout's runs and patches. */
export function lanesOfUnits(layout: RoadLayout, units: readonly RoadUnit[]): UnitLanes[] {
  const { carriageway, patches, settings } = layout;
  const ofRun = memoized((run: Run) => runLanes(run, carriageway));
  const gateOf = (arm: Arm) => ofRun(arm.run).gates.get(arm) as Gate;
  const endsOf = ({ from, fromLane, to, toLane }: PlannedTurn) => [
    gateOf(from).incoming[fromLane],
    gateOf(to).outgoing[toLane],
  ];
  const wanted = new Set(units);
  const ids = new Map<PlannedTurn, string>();
  const hasLanes = (patch: Patch) => carriageway.surfaceOf(patch) || patch.junctions.some(({ arms }) => arms[0]?.port);
  for (const patch of patches.filter(hasLanes)) {
    for (const turn of [...patch.turns.values()].flat()) {
      if (!wanted.has(patch) && !wanted.has(turn.from.run)) continue;
      const [from, to] = endsOf(turn);
      // Two stored paths may join the same lanes.
      let id = `${from.id}>${to.id}`;
      for (let count = 2; from.next.includes(id); count++) id = `${from.id}>${to.id}~${count}`;
      from.next.push(id);
      ids.set(turn, id);
    }
  }
  const ofPatch = (patch: Patch): UnitLanes => {
    const surface = carriageway.surfaceOf(patch);
    const all: UnitLanes = { lanes: [], junctions: [] };
    for (const [junction, turns] of hasLanes(patch) ? patch.turns : []) {
      const lanes = turns.map((turn) => turnLane(ids.get(turn) as string, junction, turn, surface, endsOf(turn)));
      all.lanes.push(...lanes);
      all.junctions.push(junctionOf(junction, lanes, gateOf));
    }
    return all;
  };
  return units.map((unit) => {
    if (unit instanceof Run && unit.isInner) return { lanes: [], junctions: [] };
    const { lanes, junctions } = unit instanceof Run ? ofRun(unit) : ofPatch(unit);
    const arms = unit instanceof Run ? [] : unit.junctions.flatMap(({ arms }) => arms);
    const entering = arms.flatMap((arm) => gateOf(arm).incoming);
    resolveConflicts({ driveOn: settings.driveOn ?? 'right', lanes: [...lanes, ...entering], junctions });
    return { lanes, junctions };
  });
}

/** The seat a share of the way along some that lie at even steps. */
function seatAmong(seats: readonly Seat[], share: number): Seat {
  const at = share * (seats.length - 1);
  const [a, b] = [seats[Math.floor(at)], seats[Math.ceil(at)]];
  return { y: lerp(a.y, b.y, at % 1), crossSlope: lerp(a.crossSlope, b.crossSlope, at % 1) };
}

function turnLane(
  id: string,
  junction: PlannedJunction,
  turn: PlannedTurn,
  surface: PatchSurface | undefined,
  [from, to]: Lane[],
): Lane {
  const { path } = turn;
  const bendsM = path.stations(0, path.lengthM, TOLERANCE_M, 0, MAX_TURN_RAD);
  const spacedM = bendsM.filter(
    (atM, i) => i > 0 && atM - bendsM[i - 1] > LEAST_STEP_M && path.lengthM - atM > LEAST_STEP_M,
  );
  const placesM = subdivided([0, ...spacedM, path.lengthM], surface?.isPlanar && !turn.seats ? 1e9 : PATCH_STEP_M);
  const poses = placesM.slice(1, -1).map((alongM) => path.at(alongM));
  const seats = poses.map((pose, i) =>
    turn.seats ? seatAmong(turn.seats, placesM[i + 1] / path.lengthM) : seatOn(surface as PatchSurface, pose),
  );
  const points = [
    from.points[from.points.length - 1],
    ...poses.map(({ x, z }, i): Vec3 => [x, seats[i].y, z]),
    to.points[0],
  ];
  // A fast road keeps its speed through a fork.
  const runsOn =
    turn.turn === 'straight' && path.minRadiusM > THROUGH_RADIUS_M && Math.min(from.speedMps, to.speedMps) >= FAST_MPS;
  const ownMps = runsOn
    ? Infinity
    : Math.max(Math.sqrt(COMFORT_MPS2 * path.minRadiusM), path.lengthM / LONGEST_CROSSING_S);
  return {
    id,
    junction: junction.id,
    turn: turn.turn,
    widthM: Math.min(from.widthM, to.widthM),
    speedMps: Math.min(from.speedMps, to.speedMps, ownMps),
    ...withAccess(from.access ?? to.access ?? turn.through.map(accessThrough).find(Boolean)),
    points,
    crossSlopes: [from.crossSlopes[from.points.length - 1], ...seats.map((seat) => seat.crossSlope), to.crossSlopes[0]],
    ...curvaturesOf(
      points,
      [path.start, ...poses, path.end].map(({ headingRad }) => headingRad),
    ),
    ...(from.widthsM &&
      to.widthsM && {
        widthsM: placesM.map((atM) => lerp(from.widthsM?.at(-1) ?? 0, to.widthsM?.[0] ?? 0, atM / path.lengthM)),
      }),
    next: [to.id],
  };
}

function junctionOf(junction: PlannedJunction, lanes: Lane[], gateOf: (arm: Arm) => Gate): Junction {
  const nodes = [...junction.nodes];
  const meanOf = (measure: (arm: Arm) => number) =>
    nodes.reduce((sum, [, arms]) => sum + measure(arms[0]), 0) / nodes.length;
  const centre = { x: meanOf((arm) => arm.node.x), z: meanOf((arm) => arm.node.z) };
  const control = controlOf(junction);
  const signals = [...junction.nodes.values()].map(([{ node }]) => node.stored.signals).find(Boolean);
  const ranks = rankArms(junction, control);
  const arms = junction.arms.map((arm, i) => ({
    roundRad: positiveAngle(bearing(centre, armPose(arm, arm.setbackM))),
    arm: Object.assign(junctionArm(arm.run, alongArm(arm, arm.setbackM), !arm.atEnd, arm.road, gateOf(arm)), ranks[i]),
  }));
  return {
    id: junction.id,
    nodes: [...junction.nodes.keys()].sort(),
    kind: junction.kind,
    control,
    ...(signals && control === 'signals' && { signals }),
    at: [centre.x, meanOf((arm) => arm.run.verticalProfile.heightAt(alongArm(arm, 0))), centre.z],
    arms: arms.sort((a, b) => a.roundRad - b.roundRad).map(({ arm }) => arm),
    lanes: lanes.map((lane) => lane.id),
  };
}
