import { NONE } from '../network/lists.ts';
import type { Simulation } from '../state/simulation.ts';
import { QUEUE_GAP_M } from '../vehicles.ts';

/** Less than any car, more than rounding leaves behind. */
const EMPTY_M = 0.01;
const PROMISE_S = 2;

/** The length of queue that a bay holds. Its first and last cars overhang it by half. */
export function capacityOf(sim: Simulation, bay: number): number {
  const { links, fleet } = sim.net;
  return links.bayToM[bay] - links.bayFromM[bay] + fleet.shortestM + QUEUE_GAP_M;
}

/** Whether the car would fit into the bay even if none of the cars that have no grant to leave it ever moved on. */
export function hasRoom(sim: Simulation, car: number, bay: number): boolean {
  const { roads } = sim;
  let loadM = roads.loadM[bay];
  if (sim.cars.bay[car] === bay) loadM -= sim.queueLengthOf(car);
  const promised = roads.promisedTo[bay];
  if (promised !== car && roads.promisedUntilS[bay] > sim.totals.timeS) loadM += sim.queueLengthOf(promised);
  if (loadM > EMPTY_M && loadM + sim.queueLengthOf(car) > capacityOf(sim, bay)) return false;
  return !sim.obstacles.any || fitsBeforeObstacle(sim, car, bay);
}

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

/** Keeps the next room in a bay for this car, unless one that has stood longer holds the promise. */
export function askForPromise(sim: Simulation, car: number, bay: number): void {
  const { roads, cars } = sim;
  const holder = roads.promisedTo[bay];
  if (holder !== car && roads.promisedUntilS[bay] > sim.totals.timeS && cars.standingS[holder] >= cars.standingS[car])
    return;
  roads.promisedTo[bay] = car;
  roads.promisedUntilS[bay] = sim.totals.timeS + PROMISE_S;
}
