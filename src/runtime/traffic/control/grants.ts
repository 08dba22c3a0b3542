/**
 * A passage runs from the gate of one bay into the next bay. A car is granted all of it or none, and then gives way to
 * exactly those who were granted before it. That order has no cycles, and the bay at the end has room, so every grant
 * is driven to its end. Signs, signals and priority decide only when a grant is given, never whether cars touch.
 */
import { BAY_MARGIN_M } from '../network/bays.ts';
import { entryOf, exitOf } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import { MAX_WAITS, NOT_HELD } from '../state/cars.ts';
import type { Simulation } from '../state/simulation.ts';

/** Steps through the parts of a car's planned passage. */
export class PassageWalk {
  link = NONE;
  part = NONE;
  /** The car's odometer at the start of `link`. */
  startOdoM = 0;
  #mark = 0;

  /** Goes to the first part. */
  begin(sim: Simulation, car: number): void {
    this.#mark = sim.cars.pathGranted[car];
    this.link = sim.linkAtMark(car, this.#mark);
    const { links } = sim.net;
    // Only a change of graph leaves a car without a grant outside a bay.
    const stranded = sim.cars.bay[car] === NONE;
    this.part = stranded && sim.cars.atM[car] < links.bayFromM[this.link] ? entryOf(this.link) : exitOf(this.link);
    this.startOdoM = stranded
      ? sim.cars.odoM[car] - sim.cars.atM[car]
      : sim.cars.gateOdoM[car] - links.bayToM[this.link];
  }

  /** Goes to the next part, if there is one. */
  advance(sim: Simulation, car: number): boolean {
    if (this.#mark >= sim.cars.pathPlanned[car]) return false;
    this.startOdoM += sim.net.links.lengthM[this.link];
    this.link = sim.linkAtMark(car, ++this.#mark);
    this.part = entryOf(this.link);
    return true;
  }

  get endsInEntry(): boolean {
    return this.part === entryOf(this.link);
  }
}

const walk = new PassageWalk();

/** Grants the planned passage. It fails, and changes nothing, if the car would have too many others to wait for. */
export function grant(sim: Simulation, car: number, force = false): boolean {
  const { cars, roads, queues } = sim;
  const { links } = sim.net;
  const earlierWaits = cars.waitCount[car];
  walk.begin(sim, car);
  do {
    if (!noteWaits(sim, car, earlierWaits) && !force) {
      cars.waitCount[car] = earlierWaits;
      return false;
    }
  } while (walk.advance(sim, car));

  walk.begin(sim, car);
  do {
    roads.claimant[walk.part] = car;
    roads.claimOdoM[walk.part] = walk.startOdoM;
    if (roads.comer[walk.part] === car) roads.comerUntilS[walk.part] = 0;
  } while (walk.advance(sim, car));

  const number = ++sim.totals.grants;
  // A car that a change of graph left outside a bay is granted the rest of its own link too.
  const first = cars.pathGranted[car] + (cars.bay[car] === NONE ? 0 : 1);
  for (let mark = first; mark <= cars.pathPlanned[car]; mark++) {
    cars.pathGrant[sim.pathIndex(car, mark)] = number;
  }
  leaveQueue(sim, car);
  if (walk.endsInEntry && links.hasBay[walk.link]) {
    cars.bay[car] = walk.link;
    cars.gateOdoM[car] = walk.startOdoM + links.bayToM[walk.link];
    queues.append(walk.link, car);
    roads.loadM[walk.link] += sim.queueLengthOf(car);
    if (roads.promisedTo[walk.link] === car) roads.promisedUntilS[walk.link] = 0;
  }
  cars.pathGranted[car] = cars.pathPlanned[car];
  cars.pathPlanned[car] = NONE;
  cars.wishRoad[car] = NONE;
  cars.mustLook[car] = 1;
  return true;
}

/** Takes a car out of its bay's queue, and drops what it meant to do at the gate. */
export function leaveQueue(sim: Simulation, car: number): void {
  const { cars } = sim;
  const bay = cars.bay[car];
  if (bay === NONE) return;
  sim.queues.remove(bay, car);
  sim.roads.loadM[bay] -= sim.queueLengthOf(car);
  cars.bay[car] = NONE;
  cars.gateOdoM[car] = Infinity;
  cars.held[car] = NOT_HELD;
}

/** The last claimant of a part is the last to pass through it, so it is the only one to wait for. */
function noteWaits(sim: Simulation, car: number, earlierWaits: number): boolean {
  const { cars, roads } = sim;
  const { zones } = sim.net;
  const first = car * MAX_WAITS;
  for (let zone = zones.first[walk.part]; zone < zones.first[walk.part + 1]; zone++) {
    const other = roads.claimant[zones.otherPart[zone]];
    if (other === NONE || other === car) continue;
    const otherStartOdoM = roads.claimOdoM[zones.otherPart[zone]];
    const pastOdoM = otherStartOdoM + zones.otherToM[zone];
    if (cars.odoM[other] > pastOdoM || cars.odoM[car] > walk.startOdoM + zones.toM[zone]) continue;

    // Waits for one car become one, but only within a grant: an earlier grant must never wait for a later.
    let wait = first + earlierWaits;
    const end = first + cars.waitCount[car];
    while (wait < end && cars.waitCar[wait] !== other) wait++;
    if (wait === end) {
      if (cars.waitCount[car] === MAX_WAITS) return false;
      cars.waitCount[car]++;
      cars.waitCar[wait] = other;
      cars.waitWallOdoM[wait] = Infinity;
      cars.waitLeadM[wait] = Infinity;
      cars.waitPastOdoM[wait] = pastOdoM;
    }
    cars.waitWallOdoM[wait] = Math.min(cars.waitWallOdoM[wait], walk.startOdoM + zones.fromM[zone] - BAY_MARGIN_M);
    cars.waitLeadM[wait] = Math.min(cars.waitLeadM[wait], walk.startOdoM + zones.leadM[zone] - otherStartOdoM);
    cars.waitPastOdoM[wait] = Math.max(cars.waitPastOdoM[wait], pastOdoM);
  }
  return true;
}
