// Takes the points of a circuit's centre line, as they were drawn or recorded, and gives a world.
// 1. A model is brought to full size, so that all that follows has one set of lengths.
// 2. Jitter goes, several laps become one, and noise is smoothed out of the plan, the heights, the widths and the bank.
// 3. The lap becomes one road, or the roads between its bridges. The builder fits its spirals.

import { quantileOf } from '../../core/collections/quantile.ts';
import { distance } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { WORLD_VERSION, type World } from '../../world/document/schema/world.ts';
import { MAX_CIRCUIT_POINTS } from '../common/limits.ts';
import type { ImportResult } from '../common/options.ts';
import { warningAt } from '../common/warnings.ts';
import { bridgesOf } from './bridges.ts';
import { USUAL_WIDTH_M, withGuessedWidths } from './guess-widths.ts';
import { smoothValues, withoutJitter, withSmoothPlan } from './jitter.ts';
import { closedIfNear, Lap, scaledPoint, type TrackPoint } from './lap.ts';
import { FINISH, modelProfile, roadsOfLap, START } from './lap-roads.ts';
import { oneLapOf } from './one-lap.ts';

const SHORTEST_LAP_M = 30;
/** A recording may be this many times as long as a road, since it may hold many laps. */
const MOST_RECORDED_ROADS = 10;
/** A track that is narrower than this is a model. */
const NARROWEST_REAL_M = 3;
/** A recording of fewer laps than this has only overrun its start. */
const SEVERAL_LAPS = 1.5;
/** A circuit is kept in better repair than a street. */
const WEAR = 0.1;

function refuse(cause: string, cure: string): never {
  throw new InputError({ cause, cure });
}

export const tooManyPoints = () =>
  new InputError({
    cause: `The circuit has more than ${MAX_CIRCUIT_POINTS.toLocaleString('en')} points, which is the limit.`,
    cure: 'Thin them out.',
  });

function measured(points: readonly TrackPoint[], scale: number, longestM: number): Lap {
  if (points.length < 3)
    refuse('A circuit needs at least three different points.', 'Give a row for each point of its centre line.');
  const line = new Lap(points);
  if (line.lengthM >= SHORTEST_LAP_M && line.lengthM <= longestM) return line;
  const length = (scale * line.lengthM).toLocaleString('en', { maximumSignificantDigits: 3 });
  const [leastM, mostKm] = [SHORTEST_LAP_M, LIMITS.roadLengthM / 1000].map((limit) =>
    Number((scale * limit).toPrecision(3)),
  );
  const cause = `The circuit is ${length} m long, outside the limits of ${leastM} m and ${mostKm} km.`;
  return refuse(cause, 'Give x and y in metres, or name the columns lat and lon for degrees.');
}

/** The size of a track against a real one. */
function scaleOf(points: readonly TrackPoint[]): number {
  const widthM = quantileOf(
    points.map((point) => point.widthM ?? USUAL_WIDTH_M),
    0.5,
  );
  return widthM < NARROWEST_REAL_M ? Math.max(0.02, Math.round((1000 * widthM) / USUAL_WIDTH_M) / 1000) : 1;
}

/** A racing circuit from its centre line, driven in the order of the points, with the start line at the first. */
export function circuitToWorld(given: readonly TrackPoint[], keys: Partial<World>): ImportResult {
  if (given.length > MAX_CIRCUIT_POINTS) throw tooManyPoints();
  const scale = scaleOf(given);
  const points = withoutJitter(given.map((point) => scaledPoint(point, 1 / scale)));
  const recorded = measured(points, scale, MOST_RECORDED_ROADS * LIMITS.roadLengthM);
  const driven = oneLapOf(recorded);
  const single = measured(driven?.points ?? points, scale, LIMITS.roadLengthM).points;
  const drawn = driven ? new Lap([...single, single[0]]) : closedIfNear(single);
  const smooth = withSmoothPlan(drawn);
  const lap = given[0].widthM === undefined ? withGuessedWidths(smooth) : smooth;
  const valuesAt = smoothValues(smooth, recorded);
  const network = roadsOfLap(lap, valuesAt, scale < 1 ? [] : bridgesOf(lap), scale);

  const terrain = { kind: given[0].y === undefined ? 'flat' : 'implied' } as const;
  const profiles = scale < 1 ? { profiles: { race: modelProfile(scale) } } : {};
  const world: World = {
    version: WORLD_VERSION,
    ...keys,
    paint: { ...keys.paint, wear: WEAR },
    ...profiles,
    ...network,
    terrain,
  };
  const warnings: Diagnostic[] = [];
  const warn = (node: string, code: string, message: string) =>
    warnings.push(warningAt(world.nodes[node], code, [node], message));
  if (!lap.isClosed) {
    const gapM = Math.round(distance(world.nodes[START], world.nodes[FINISH]));
    const message = `The line ends ${gapM} m from its start, so it is built as a stage with open ends. For a circuit, add the points that close it.`;
    warnings.push(warningAt(world.nodes[FINISH], 'circuit-open', [START, FINISH], message));
  }
  if (driven && driven.laps >= SEVERAL_LAPS)
    warn(
      START,
      'circuit-laps',
      `The line goes round ${driven.laps.toFixed(1)} times, so its laps are averaged into one.`,
    );
  if (scale < 1) {
    const message = `The track is too narrow for a real car, so it is built as a model at 1:${(1 / scale).toFixed(1)}. The check drives a real car, and reports the bends that are too tight for that.`;
    warn(START, 'circuit-model', message);
  }
  return { world, warnings };
}
