import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import { resolveConflicts } from '../../src/roads/conflicts/resolve-conflicts.ts';
import { POSE, type Traffic } from '../../src/runtime/traffic/public.ts';
import type { Lane, LaneGraph } from '../../src/world/built/lanes.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { type GridOptions, gridGraph } from '../conflicts/grid-graph.ts';

export function grid(options: GridOptions = {}, change?: (graph: LaneGraph) => void): LaneGraph {
  const graph = gridGraph(options);
  change?.(graph);
  resolveConflicts(graph);
  return graph;
}

export const lanesOf = (world: object): LaneGraph => layOutRoads(checkWorld({ version: 1, ...world })).graph;

/** One straight road to the east, with open ends. */
export const straightRoad = (lengthM: number, road: object = {}) =>
  lanesOf({
    nodes: { a: { x: 0, z: 0, end: 'open' }, b: { x: lengthM, z: 0, end: 'open' } },
    roads: { main: { from: 'a', to: 'b', lanesBackward: 0, ...road } },
  });

export const plainLane = (id: string, points: Vec3[], next: string[] = []): Lane => ({
  id,
  road: id,
  widthM: 3,
  speedMps: 10,
  points,
  crossSlopes: points.map(() => 0),
  next,
});

export type Car = Record<Exclude<keyof typeof POSE, 'stride'>, number> & { laneId: string };

export function carsOf(traffic: Traffic): Car[] {
  const poses = traffic.poses();
  return Array.from({ length: poses.length / POSE.stride }, (_, i) => {
    const at = i * POSE.stride;
    const fields = Object.entries(POSE).flatMap(([name, offset]) =>
      name === 'stride' ? [] : [[name, poses[at + offset]]],
    );
    return { ...Object.fromEntries(fields), laneId: traffic.graph.lanes[poses[at + POSE.lane]]?.id };
  }).sort((a, b) => a.id - b.id);
}

export const carOf = (traffic: Traffic, id: number) => carsOf(traffic).find((car) => car.id === id);

/** Adds a car, and sends it to a lane. */
export function launch(traffic: Traffic, lane: string, distanceM: number, to?: string): number {
  const car = traffic.addCar({ lane, distanceM });
  if (car === undefined || (to && !traffic.sendCar(car, { lane: to, distanceM: 20 })))
    throw new Error(`No car can start on ${lane}.`);
  return car;
}

/** Runs traffic, and returns the car at each tenth of a second until it leaves. */
export function journeyOf(traffic: Traffic, id: number, seconds: number): (Car & { timeS: number })[] {
  const journey = [];
  for (let car = carOf(traffic, id); car && journey.length < seconds * 10; car = carOf(traffic, id)) {
    journey.push({ ...car, timeS: traffic.timeS });
    traffic.advance(0.1);
  }
  return journey;
}

export const lanesDriven = (journey: Car[]) => [...new Set(journey.map((car) => car.laneId))];
