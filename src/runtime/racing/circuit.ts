import { NO_START_LINE, startNodeOf } from '../../world/document/starting-grid.ts';
// A circuit as a race needs it: the middle of the track and its limits at even steps, its grid and its sectors.

import { listOf } from '../../core/collections/group-by.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { bearing, DEG, length2, positiveAngle, shifted } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { gridSlot } from '../../world/document/starting-grid.ts';
import { isLoopOfLanes, samplesAlong } from '../control/lane-samples.ts';
import type { Circuit } from './track.ts';
import { Track } from './track.ts';

/** What a circuit is found in. A `BuiltWorld` is one. */
export interface CircuitSource {
  world: Pick<World, 'nodes' | 'roads' | 'profiles' | 'race'>;
  lanes: readonly Lane[];
}

/** How `circuitOfLanes` lays out the race. */
export interface CircuitOptions {
  /** Where each sector but the last ends. By default there are three of one length. */
  sectorsM?: readonly number[];
  /** 20 by default, and fewer on a short lap. A stage has one. */
  gridSlots?: number;
  /** The size of the cars against real ones, on a model track. */
  scale?: number;
}

const STEP_M = 3;
const USUAL_SLOTS = 20;
/** A stage starts and finishes this far inside the ends of its road. */
const STAGE_END_M = 6;

/** The width of the lanes beside one, to its left or its right. */
function besideM(lane: Lane, side: 'left' | 'right', byId: ReadonlyMap<string, Lane>): number {
  const next = byId.get(lane[side] ?? '');
  return next ? next.widthM + besideM(next, side, byId) : 0;
}

/**
 * The circuit along lanes that each follow the one before, from the start of the first. It is closed if the first follows
 * the last. The track takes in the lanes beside them, if those are among `all`.
 */
export function circuitOfLanes(
  lanes: readonly Lane[],
  options: CircuitOptions = {},
  all: readonly Lane[] = lanes,
): Circuit {
  const { scale = 1, gridSlots = USUAL_SLOTS } = options;
  const closed = isLoopOfLanes(lanes);
  const byId = new Map(all.map((lane) => [lane.id, lane]));
  // A lane through a junction has no neighbours, and keeps those of the road before it.
  let sidesM = [0, 0];
  const sides = new Map(
    lanes.map((lane) => {
      if (lane.road !== undefined) sidesM = [besideM(lane, 'left', byId), besideM(lane, 'right', byId)];
      return [lane, sidesM];
    }),
  );
  const samples = samplesAlong(lanes, STEP_M * scale);
  const places = samples.slice(0, closed ? -1 : undefined).map((sample, i) => {
    const [leftM, rightM] = sides.get(sample.lane) as number[];
    const headingRad = bearing(
      samples[i - 1] ?? (closed ? samples[samples.length - 2] : sample),
      samples[i + 1] ?? sample,
    );
    const { x, z } = shifted({ ...sample, headingRad }, 0, (rightM - leftM) / 2);
    const at: Vec3 = [x, sample.y + (sample.crossSlope * (rightM - leftM)) / 2, z];
    return { at, widthM: sample.widthM + leftM + rightM, crossSlope: sample.crossSlope };
  });
  const points = places.map(({ at }) => at);
  const lengthM = points.reduce((sum, [x, , z], i) => {
    const next = points[i + 1] ?? points[closed ? 0 : i];
    return sum + length2(next[0] - x, next[2] - z);
  }, 0);
  const finishM = closed ? lengthM : lengthM - STAGE_END_M * scale;
  const sectorsM = [...(options.sectorsM ?? [finishM / 3, (2 * finishM) / 3])].filter(
    (atM) => atM > 0 && atM < finishM,
  );
  const circuit: Circuit = {
    closed,
    lengthM,
    points,
    widthsM: places.map(({ widthM }) => widthM),
    crossSlopes: places.map(({ crossSlope }) => crossSlope),
    sectorsM: [...new Set(sectorsM.sort((a, b) => a - b)), finishM],
    grid: [],
  };
  const track = new Track(circuit);
  const slots = closed
    ? listOf(gridSlots, (i) => gridSlot(i, scale)).filter(({ behindM }) => behindM < lengthM / 2)
    : [{ behindM: -STAGE_END_M * scale, rightShare: 0 }];
  circuit.grid = slots.map(({ behindM, rightShare }) => {
    const station = track.stationOf(-behindM);
    const { x, y, z, headingRad } = track.poseAt(station, rightShare * track.valueAt(circuit.widthsM, station));
    return { at: [x, y, z], headingDeg: positiveAngle(headingRad) / DEG };
  });
  return circuit;
}

/** The lanes of the lap from a node: at each junction it keeps to the fastest way on that is for general traffic. */
function lapFrom({ world, lanes }: CircuitSource, start: string): Lane[] | undefined {
  const node = world.nodes[start];
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const awayM = ({ points: [[x, , z]] }: Lane) => length2(x - node.x, z - node.z);
  const touches = ({ road = '' }: Lane) => [world.roads[road]?.from, world.roads[road]?.to].includes(start);
  const [first] = lanes.filter(touches).sort((a, b) => awayM(a) - awayM(b));
  const merit = ({ access, speedMps, turn }: Lane) => (access ? -1000 : 0) + speedMps + (turn === 'straight' ? 0.5 : 0);
  const lap = new Set<Lane>();
  for (let lane: Lane | undefined = first; lane; ) {
    if (lap.has(lane)) return lane === first ? [...lap] : undefined;
    lap.add(lane);
    lane = lane.next.flatMap((id) => byId.get(id) ?? []).sort((a, b) => merit(b) - merit(a))[0];
  }
  return first && [...lap];
}

/** The circuit of a world, if it has a start line from which its lanes lead round, or on to an end. */
export function findCircuit(source: CircuitSource): Circuit | undefined {
  const { world, lanes } = source;
  const start = startNodeOf(world);
  const lap = start === undefined ? undefined : lapFrom(source, start);
  if (start === undefined || !lap) return undefined;
  const scale = findProfile(world.profiles, world.roads[lap[0].road ?? ''].profile)?.scale;
  return circuitOfLanes(
    lap,
    { sectorsM: world.race?.sectorsM, gridSlots: world.nodes[start].gridSlots || undefined, scale },
    lanes,
  );
}

/**
 * The circuit that starts at a world's start line.
 *
 * @example
 * ```js fragment
 * import { circuitOf } from 'roadloom/query';
 * const { lengthM, grid, sectorsM } = circuitOf(built);
 * ```
 */
export function circuitOf(source: CircuitSource): Circuit {
  const [circuit, start] = [findCircuit(source), startNodeOf(source.world)];
  if (circuit) return circuit;
  throw new InputError(
    start === undefined
      ? NO_START_LINE
      : {
          cause: `The lanes from node ${quote(start)} do not lead back to it.`,
          cure: 'Choose the lanes of the lap, and pass them to `circuitOfLanes`.',
        },
  );
}
