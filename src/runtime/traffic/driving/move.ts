import { leaveQueue } from '../control/grants.ts';
import { NONE } from '../network/lists.ts';
import type { Simulation } from '../state/simulation.ts';
import { STANDING_MPS } from '../vehicles.ts';
import { endLaneChange } from './change-lane.ts';

/** A slot's odometer jumps by this when its car is removed, which releases every car that waits for it to pass a place. */
const GONE_M = 1e5;

/** Moves every car at the speed chosen for it. */
export function moveCars(sim: Simulation): void {
  const { cars, totals, stepS, capacity } = sim;
  let distanceM = 0;
  totals.updates += totals.cars;
  for (let car = 0; car < capacity; car++) {
    if (cars.link[car] === NONE) continue;
    const speedMps = cars.nextSpeedMps[car];
    const movedM = speedMps * stepS;
    if (cars.changeSide[car] !== 0 && sim.isChanging(car)) moveGhost(sim, car);
    cars.lastSpeedMps[car] = cars.speedMps[car];
    cars.speedMps[car] = speedMps;
    cars.odoM[car] += movedM;
    cars.atM[car] += movedM;
    distanceM += movedM;
    if (speedMps >= STANDING_MPS) cars.standingS[car] = 0;
    else {
      cars.standingS[car] += stepS;
      totals.longestWaitS = Math.max(totals.longestWaitS, cars.standingS[car]);
    }
    if (cars.atM[car] >= cars.linkLengthM[car]) passLinkEnds(sim, car);
  }
  totals.distanceM += distanceM;
}

/** Moves a car's ghost. It stays for one step after the change is done, so that poses between the two steps can use it. */
function moveGhost(sim: Simulation, car: number): void {
  const { cars } = sim;
  if (cars.odoM[car] >= cars.changeFromOdoM[car] + cars.changeLengthM[car]) endLaneChange(sim, car);
  else cars.atM[car + sim.capacity] += cars.nextSpeedMps[car] * sim.stepS * cars.ghostPace[car];
}

function passLinkEnds(sim: Simulation, car: number): void {
  const { cars, roads, onLink } = sim;
  const { links } = sim.net;
  for (let link = cars.link[car]; cars.atM[car] >= links.lengthM[link]; link = cars.link[car]) {
    noteArrival(sim, car);
    cars.destinationBehind[car] = 0;
    if (cars.pathAt[car] === cars.pathGranted[car]) {
      takeOff(sim, car);
      return;
    }
    cars.atM[car] -= links.lengthM[link];
    roads.lastThrough[links.endJoint[link]] = car;
    roads.lastThroughOdoM[links.endJoint[link]] = cars.odoM[car] - cars.atM[car];
    if (onLink.behind[car] !== NONE) cars.mustLook[sim.carOf(onLink.behind[car])] = 1;
    onLink.remove(link, car);
    sim.enter(car, sim.linkAtMark(car, ++cars.pathAt[car]));
    onLink.append(cars.link[car], car);
  }
}

export function noteArrival(sim: Simulation, car: number): void {
  const { cars } = sim;
  const destination = cars.destination[car];
  if (
    destination === NONE ||
    cars.destinationBehind[car] ||
    cars.atM[car] < cars.destinationM[car] ||
    !sim.router.isAbreast(cars.link[car], destination)
  )
    return;
  cars.destination[car] = NONE;
  sim.arrivals.push(cars.id[car]);
}

/** Takes a car off the road: at an open end, or from a bay. */
export function takeOff(sim: Simulation, car: number): void {
  const { cars } = sim;
  if (sim.isChanging(car)) endLaneChange(sim, car);
  leaveQueue(sim, car);
  sim.onLink.remove(cars.link[car], car);
  cars.link[car] = NONE;
  cars.odoM[car] += GONE_M;
  sim.totals.cars--;
}
