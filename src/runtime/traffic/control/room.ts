import { NONE } from '../network/lists.ts';
import type { Simulation } from '../state/simulation.ts';
import { QUEUE_GAP_M } from '../vehicles.ts';

/** A load under this is none. It is less than any car, and more than rounding leaves behind. */
const EMPTY_M = 0.01;
const PROMISE_S = 2;

/** The length of queue that a bay holds. Its first and last cars overhang it by half. */
function capacityOf(sim: Simulation, bay: number): number {
  const { links, fleet } = sim.net;
  return links.bayToM[bay] - links.bayFromM[bay] + fleet.shortestM + QUEUE_GAP_M;
}

/** Whether the very next bay is the one that a car is making for, and has no room for another behind it. */
export function fillsItsBay(sim: Simulation, car: number): boolean {
  const bay = sim.cars.bay[car];
  if (sim.cars.link[car] === bay || sim.roads.loadM[bay] + sim.queueLengthOf(car) <= capacityOf(sim, bay)) return false;
  for (let mark = sim.cars.pathAt[car] + 1; mark < sim.cars.pathGranted[car]; mark++) {
    if (sim.net.links.hasBay[sim.linkAtMark(car, mark)]) return false;
  }
  return true;
}

/** Whether the car would fit into the bay even if none of the cars that have no grant to leave it ever moved on. */
export function hasRoomInQueue(sim: Simulation, car: number, bay: number): boolean {
  const { roads } = sim;
  let loadM = roads.loadM[bay];
  if (sim.cars.bay[car] === bay) loadM -= sim.queueLengthOf(car);
  const promised = roads.promisedTo[bay];
  if (promised !== car && roads.promisedUntilS[bay] > sim.totals.timeS) loadM += sim.queueLengthOf(promised);
  return loadM <= EMPTY_M || loadM + sim.queueLengthOf(car) <= capacityOf(sim, bay);
}

/** The same, and before any obstacle that stands there. */
export const hasRoom = (sim: Simulation, car: number, bay: number) =>
  hasRoomInQueue(sim, car, bay) && (!sim.obstacles.any || fitsBeforeObstacle(sim, car, bay));

function fitsBeforeObstacle(sim: Simulation, car: number, bay: number): boolean {
  const obstacleM = sim.obstacles.firstStandingM(bay);
  if (obstacleM === Infinity) return true;
  let neededM = sim.net.links.bayFromM[bay] + sim.cars.lengthM[car] / 2 + QUEUE_GAP_M + sim.obstacles.standOffM(bay);
  for (let member = sim.queues.back[bay]; member !== NONE; member = sim.queues.ahead[member]) {
    if (sim.placeInQueue(bay, member) > obstacleM) break;
    neededM += sim.queueLengthOf(sim.carOf(member));
  }
  return neededM <= obstacleM;
}

/**
 * How long the car has stood, or the one that waits for room behind it, if that is longer. Passed down a jam in this
 * way, the longest wait wins every merge on its way out. Otherwise each merge would halve its share.
 */
export function urgencyOf({ cars, roads, totals }: Simulation, car: number): number {
  const bay = cars.bay[car];
  return Math.max(cars.standingS[car], roads.promisedUntilS[bay] > totals.timeS ? roads.promiseUrgencyS[bay] : 0);
}

/** Keeps the next room in a bay for this car, unless a more urgent one holds the promise. */
export function askForPromise(sim: Simulation, car: number, bay: number): void {
  const { roads, totals } = sim;
  const urgencyS = urgencyOf(sim, car);
  const isTaken = roads.promisedTo[bay] !== car && roads.promisedUntilS[bay] > totals.timeS;
  if (isTaken && roads.promiseUrgencyS[bay] >= urgencyS) return;
  roads.promisedTo[bay] = car;
  roads.promiseUrgencyS[bay] = urgencyS;
  roads.promisedUntilS[bay] = totals.timeS + PROMISE_S;
}
