import { NONE } from '../network/lists.ts';
import { MAX_SEEN } from '../state/cars.ts';
import { type Simulation, THOUGHT_S } from '../state/simulation.ts';
import { COMFORT_MPS2 } from '../vehicles.ts';

const SIGHT_M = 14;
const SIGHT_S = 2;

export const sightM = (speedMps: number) => SIGHT_M + speedMps * (SIGHT_S + speedMps * (0.5 / COMFORT_MPS2));

/**
 * Looks along the granted path for slower links, for their last cars, and for tails that stick out of other branches.
 * Cars are remembered by their odometers, so following them costs no further look at the network. What a car
 * has seen holds until its next round, unless something sets `mustLook`.
 */
export function lookAhead(sim: Simulation, car: number): void {
  const { cars, roads, onLink } = sim;
  const { links, speeds, followingReachM } = sim.net;
  const odoM = cars.odoM[car];
  const untilM = sightM(cars.speedMps[car]) + THOUGHT_S * cars.speedMps[car];
  cars.mustLook[car] = 0;
  cars.seenCount[car] = 0;
  cars.slowOdoM[car] = Infinity;
  let leastEnergy = Infinity;
  let link = cars.link[car];
  let isFirst = onLink.ahead[car] === NONE;
  let endM = cars.linkLengthM[car] - cars.atM[car];
  for (let mark = cars.pathAt[car]; endM < untilM; endM += links.lengthM[link]) {
    const joint = links.endJoint[link];
    const through = isFirst ? roads.lastThrough[joint] : NONE;
    if (through !== NONE && cars.odoM[through] - roads.lastThroughOdoM[joint] < followingReachM) {
      const seen = remember(sim, car, through);
      if (seen !== NONE) cars.seenLeadM[seen] += odoM + endM - roads.lastThroughOdoM[joint];
    }
    if (mark === cars.pathGranted[car]) return;
    link = sim.linkAtMark(car, ++mark);
    const entryMps = speeds.entryMps[link] * cars.haste[car];
    const energy = entryMps * entryMps + 2 * COMFORT_MPS2 * endM;
    if (energy < leastEnergy) {
      leastEnergy = energy;
      cars.slowOdoM[car] = odoM + endM;
      cars.slowMps[car] = entryMps;
    }
    const last = onLink.back[link];
    if (last === NONE) continue;
    isFirst = false;
    const seen = remember(sim, car, sim.carOf(last));
    if (seen !== NONE) cars.seenLeadM[seen] += odoM + endM + cars.atM[last] - cars.odoM[sim.carOf(last)];
  }
}

/** Returns the new entry, whose lead still lacks the difference of the odometers; `NONE` if none is needed. */
function remember({ cars }: Simulation, car: number, other: number): number {
  const first = car * MAX_SEEN;
  const seen = first + cars.seenCount[car];
  if (other === car || seen === first + MAX_SEEN || (seen > first && cars.seenCar[seen - 1] === other)) return NONE;
  cars.seenCount[car]++;
  cars.seenCar[seen] = other;
  cars.seenLeadM[seen] = -(cars.lengthM[car] + cars.lengthM[other]) / 2;
  return seen;
}
