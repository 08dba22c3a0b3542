import { Random } from '../../core/random/random.ts';
import { Spline } from '../../roads/ribbons/spline.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { isLoopOfLanes, samplesAlong } from './lane-samples.ts';

/** A line for an autopilot to follow. */
export interface AutopilotRoute {
  spline: Spline;
  /** The speed limit from each of the spline's points to the next. */
  limitsMps?: readonly number[];
  /** The speed at each of its points, where that is planned already, as on a racing line. */
  speedsMps?: readonly number[];
}

/** Lanes are cut to about this, so that a curve through their points keeps to their long straights too. */
const POINT_SPACING_M = 2;

/** The route along lanes that each follow the one before. It is closed if the first follows the last. */
export function routeOfLanes(lanes: readonly Lane[]): AutopilotRoute {
  const closed = isLoopOfLanes(lanes);
  const samples = samplesAlong(lanes, POINT_SPACING_M).slice(0, closed ? -1 : undefined);
  const points = samples.map(({ x, y, z, widthM }) => ({ x, y, z, widthM }));
  return { spline: new Spline(points, { closed }), limitsMps: samples.map(({ lane }) => lane.speedMps) };
}

/** Which way `wanderLanes` goes. */
export interface WanderOptions {
  /** The most lanes to take; 100 by default. */
  count?: number;
  seed?: number;
}

/** Follows lanes from `start`, preferring those not yet driven, until it is back there, has enough, or must stop. */
export function wanderLanes(
  lanes: readonly Lane[],
  start: Lane,
  { count = 100, seed = 1 }: WanderOptions = {},
): Lane[] {
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const leadsOn = lanesThatLeadOn(lanes);
  const random = new Random(seed);
  const visits = new Map([[start.id, 1]]);
  const isReserved = (id: string) => ![undefined, 'player', start.access].includes(byId.get(id)?.access);
  const cost = (id: string) => (visits.get(id) ?? 0) + (leadsOn.has(id) ? 0 : count) + (isReserved(id) ? 2 * count : 0);
  const taken = [start];
  while (taken.length < count) {
    const { next } = taken[taken.length - 1];
    const least = Math.min(...next.map(cost));
    const lane = next.length > 0 ? byId.get(random.pick(next.filter((id) => cost(id) === least))) : undefined;
    if (!lane || lane.id === start.id) break;
    visits.set(lane.id, (visits.get(lane.id) ?? 0) + 1);
    taken.push(lane);
  }
  return taken;
}

/** The lanes from which a car can drive for ever: what is left when those that only lead to an end are peeled away. */
function lanesThatLeadOn(lanes: readonly Lane[]): Set<string> {
  const ways = new Map(lanes.map((lane) => [lane.id, lane.next.length]));
  const feeders = new Map(lanes.map((lane) => [lane.id, [] as string[]]));
  for (const lane of lanes) for (const id of lane.next) feeders.get(id)?.push(lane.id);
  const ending = lanes.filter((lane) => lane.next.length === 0).map((lane) => lane.id);
  for (const id of ending) {
    ways.delete(id);
    for (const feeder of feeders.get(id) ?? []) {
      const left = (ways.get(feeder) ?? 0) - 1;
      ways.set(feeder, left);
      if (left === 0) ending.push(feeder);
    }
  }
  return new Set(ways.keys());
}
