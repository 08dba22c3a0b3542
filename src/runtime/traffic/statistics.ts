import { NONE } from './network/lists.ts';
import type { Simulation } from './state/simulation.ts';
import { STANDING_MPS } from './vehicles.ts';

/** Totals since traffic began. */
export interface TrafficStatistics {
  timeS: number;
  /** The number of cars on the road now. */
  cars: number;
  /** One for each car at each step. */
  vehicleUpdates: number;
  meanSpeedMps: number;
  distanceM: number;
  /** The longest that any car stood without a break. */
  longestWaitS: number;
  laneChanges: number;
  /** How often cars that waited for each other in a ring were set going. */
  cyclesResolved: number;
  people: number;
  /** The longest that any person has stood. */
  longestStandS: number;
  /** The junctions where cars stood longest in all, worst first. */
  crowdedJunctions: { id: string; waitS: number }[];
}

const CROWDED_JUNCTIONS = 5;
/** The weight of one look at one car in a link's slowness, and the time in which that fades once the link is empty. */
const SAMPLE_WEIGHT = 0.12;
const FADE_S = 20;

/** Called for each car once in `steps` steps. */
export function sampleDelay(sim: Simulation, car: number, steps: number): void {
  const { cars, roads } = sim;
  const link = cars.link[car];
  const speedMps = cars.speedMps[car];
  const slowness = Math.max(0, 1 - speedMps / (sim.net.speeds.slowestMps[link] * cars.haste[car]));
  const before = slownessOf(sim, link);
  roads.slowness[link] = before + SAMPLE_WEIGHT * (slowness - before);
  roads.slownessAtS[link] = sim.totals.timeS;
  if (speedMps >= STANDING_MPS) return;
  const junction = sim.net.roles.junction[link];
  if (junction !== NONE) roads.junctionWaitS[junction] += steps * sim.stepS;
}

/** From 0 where cars have lately run free to 1 where they have stood. */
export function slownessOf({ roads, totals }: Simulation, link: number): number {
  return roads.slowness[link] * Math.max(0, 1 - (totals.timeS - roads.slownessAtS[link]) / FADE_S);
}

export function statisticsOf({
  totals,
  roads,
  net,
  stepS,
}: Simulation): Omit<TrafficStatistics, 'people' | 'longestStandS'> {
  const crowdedJunctions = net.graph.junctions
    .map(({ id }, index) => ({ id, waitS: roads.junctionWaitS[index] }))
    .filter(({ waitS }) => waitS > 0)
    .sort((a, b) => b.waitS - a.waitS)
    .slice(0, CROWDED_JUNCTIONS);
  return {
    timeS: totals.timeS,
    cars: totals.cars,
    vehicleUpdates: totals.updates,
    meanSpeedMps: totals.updates > 0 ? totals.distanceM / (totals.updates * stepS) : 0,
    distanceM: totals.distanceM,
    longestWaitS: totals.longestWaitS,
    laneChanges: totals.laneChanges,
    cyclesResolved: totals.cyclesResolved,
    crowdedJunctions,
  };
}
