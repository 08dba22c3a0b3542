import { distance } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { LIMITS } from '../../world/document/limits.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Road, Via } from '../../world/document/schema/road.ts';
import { WORLD_VERSION, type World } from '../../world/document/schema/world.ts';
import { MAX_CIRCUIT_POINTS } from '../common/limits.ts';
import type { ImportResult } from '../common/options.ts';
import { toCm } from '../common/place.ts';
import { warningAt } from '../common/warnings.ts';
import { thinHeights } from '../network/thin-heights.ts';
import { type Bridge, bridgesOf } from './bridges.ts';
import { withGuessedWidths } from './guess-widths.ts';
import { Lap, type TrackPoint, thinned, withoutStandstills } from './lap.ts';

const START = 'start';
const SHORTEST_LAP_M = 30;
/** A lap is closed if its last point lies within this many of its longest steps from its first. */
const CLOSING_STEPS = 3;
const CLOSING_SHARE = 0.02;
const SHORTEST_STEP_M = 1;
/** A via point this far inside each end of a road carries the width and the bank there. */
const END_VIA_M = 2;
/** The grade of the climb to a bridge whose height is solved. At racing speed a steeper one is a jump. */
const RAMP_GRADE = 0.04;

function refuse(cause: string, cure: string): never {
  throw new InputError({ cause, cure });
}

export const tooManyPoints = () =>
  new InputError({
    cause: `The circuit has more than ${MAX_CIRCUIT_POINTS.toLocaleString('en')} points, which is the limit.`,
    cure: 'Thin them out.',
  });

function lapThrough(drawn: readonly TrackPoint[]): Lap {
  if (drawn.length > MAX_CIRCUIT_POINTS) throw tooManyPoints();
  const points = withoutStandstills(drawn);
  if (points.length < 3)
    refuse('A circuit needs at least three different points.', 'Give a row for each point of its centre line.');
  const { lengthM, alongM } = new Lap(points);
  if (lengthM < SHORTEST_LAP_M || lengthM > LIMITS.roadLengthM) {
    const length = lengthM.toLocaleString('en', { maximumSignificantDigits: 3 });
    const cause = `The circuit is ${length} m long, outside the limits of ${SHORTEST_LAP_M} m and ${LIMITS.roadLengthM / 1000} km.`;
    refuse(cause, 'Give x and y in metres, or name the columns lat and lon for degrees.');
  }
  const longestStepM = alongM.reduce((longestM, atM, i) => Math.max(longestM, atM - alongM[Math.max(0, i - 1)]), 0);
  const gapM = distance(points[0], points[points.length - 1]);
  if (gapM > Math.max(CLOSING_STEPS * longestStepM, CLOSING_SHARE * lengthM)) return new Lap(points);
  return new Lap([...(gapM < SHORTEST_STEP_M ? points.slice(0, -1) : points), points[0]]);
}

/** Rounds a point to 1 cm, and leaves out the keys that are not known. */
function rounded(point: TrackPoint): TrackPoint {
  const short: TrackPoint = { x: toCm(point.x), z: toCm(point.z) };
  for (const key of ['y', 'widthM', 'bankDeg'] as const) if (point[key] !== undefined) short[key] = toCm(point[key]);
  return short;
}

function nodeAt(lap: Lap, atM: number): WorldNode {
  const { x, y, z } = lap.at(atM);
  return rounded({ x, y, z });
}

/** All the roads of a lap have one width of their own, so that their joints are no transitions. The via points vary it. */
function roadOver(lap: Lap, fromM: number, toM: number): Omit<Road, 'from' | 'to'> {
  const [firstM, lastM] = [fromM + END_VIA_M, toM - END_VIA_M];
  const inner = lap.points.filter(
    (_, i) => lap.alongM[i] > firstM + SHORTEST_STEP_M && lap.alongM[i] < lastM - SHORTEST_STEP_M,
  );
  const via: Via[] = thinned([lap.at(firstM), ...inner, lap.at(lastM)]).map(rounded);
  thinHeights([[lap.at(fromM), ...via, lap.at(toM)]]);
  return { profile: 'race', fit: 'traced', bends: 'eased', roundabout: false, widthM: rounded(lap.at(0)).widthM, via };
}

/** The lap as one road, or as the roads between its bridges. */
function roadsOf(lap: Lap, bridges: Bridge[]): Pick<World, 'nodes' | 'roads'> {
  const nodes: World['nodes'] = {
    [START]: { ...nodeAt(lap, 0), ...(lap.isClosed ? { startLine: true } : { end: 'open' }) },
  };
  const roads: World['roads'] = {};
  const ramps = bridges.length > 0 && lap.at(0).y === undefined ? { maxGrade: RAMP_GRADE } : {};
  let [from, fromM] = [START, 0];
  const runTo = (toM: number, node: string, id: string, keys?: Partial<Road>) => {
    if (toM <= fromM) return;
    const to = toM < lap.lengthM ? node : lap.isClosed ? START : 'finish';
    nodes[to] ??= { ...nodeAt(lap, toM), ...(to === 'finish' ? { end: 'open' } : {}) };
    roads[id] = { from, to, ...ramps, ...keys, ...roadOver(lap, fromM, toM) };
    [from, fromM] = [to, toM];
  };
  for (const [i, bridge] of bridges.entries()) {
    const id = `bridge-${i + 1}`;
    runTo(bridge.fromM, `${id}-start`, `lap-${i + 1}`);
    runTo(bridge.toM, `${id}-end`, id, { structure: 'bridge', layer: bridge.layer });
  }
  runTo(lap.lengthM, START, bridges.length > 0 ? `lap-${bridges.length + 1}` : 'lap');
  return { nodes, roads };
}

/** A racing circuit from its centre line, driven in the order of the points, with the start line at the first. */
export function circuitToWorld(points: readonly TrackPoint[], keys: Partial<World>): ImportResult {
  const drawn = lapThrough(points);
  const lap = points[0].widthM === undefined ? withGuessedWidths(drawn) : drawn;
  const terrain = { kind: points[0].y === undefined ? 'flat' : 'implied' } as const;
  const world: World = { version: WORLD_VERSION, ...keys, ...roadsOf(lap, bridgesOf(lap)), terrain };
  if (lap.isClosed) return { world, warnings: [] };
  const gapM = Math.round(distance(lap.at(0), lap.at(lap.lengthM)));
  const message = `The line ends ${gapM} m from its start, so it is built as a stage with open ends. For a circuit, add the points that close it.`;
  return { world, warnings: [warningAt(world.nodes.finish, 'circuit-open', [START, 'finish'], message)] };
}
