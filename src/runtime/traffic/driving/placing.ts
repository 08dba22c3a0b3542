import { hasRoom, hasRoomInQueue } from '../control/room.ts';
import { exitOf } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import { NOT_HELD } from '../state/cars.ts';
import type { Simulation } from '../state/simulation.ts';
import { QUEUE_GAP_M } from '../vehicles.ts';

/** The least time gap that a car takes, or leaves to the one behind, and the braking that it may ask of either. */
const CUT_IN_S = 0.7;
const CUT_IN_MPS2 = 2;
/** How far a car keeps from an obstacle when it enters a lane, besides what the obstacle covers in a few seconds. */
const OBSTACLE_CLEARANCE_M = 12;
const OBSTACLE_CLEARANCE_S = 3;

const gapNeededM = (followerMps: number, leaderMps: number) =>
  QUEUE_GAP_M +
  followerMps * CUT_IN_S +
  Math.max(0, followerMps * followerMps - leaderMps * leaderMps) / (2 * CUT_IN_MPS2);

/** The nearest car or ghost on a link that is ahead of a place. */
export function memberAhead(sim: Simulation, link: number, atM: number): number {
  let member = sim.onLink.back[link];
  while (member !== NONE && sim.cars.atM[member] < atM) member = sim.onLink.ahead[member];
  return member;
}

/** Whether a car, at its present speed, can be put into a bay without upsetting any other car or any grant. */
export function fitsAmongCars(sim: Simulation, car: number, link: number, atM: number): boolean {
  const { cars, roads, queues } = sim;
  const { links } = sim.net;
  if (atM < links.bayFromM[link] || atM > links.bayToM[link] || !hasRoomInQueue(sim, car, link)) return false;
  // No car that may already leave the bay can be put behind one that may not.
  const leaver = roads.claimant[exitOf(link)];
  if (leaver !== NONE && cars.odoM[leaver] - roads.claimOdoM[exitOf(link)] <= atM) return false;

  const speedMps = cars.speedMps[car];
  const ahead = memberAhead(sim, link, atM);
  if (ahead !== NONE) {
    const leader = sim.carOf(ahead);
    const gapM = cars.atM[ahead] - atM - (cars.lengthM[leader] + cars.lengthM[car]) / 2;
    if (gapM < gapNeededM(speedMps, cars.speedMps[leader])) return false;
  }
  const joint = links.endJoint[link];
  const through = roads.lastThrough[joint];
  if (ahead === NONE && through !== NONE && through !== car) {
    const aheadM = links.lengthM[link] - atM + cars.odoM[through] - roads.lastThroughOdoM[joint];
    if (aheadM - (cars.lengthM[through] + cars.lengthM[car]) / 2 < gapNeededM(speedMps, cars.speedMps[through]))
      return false;
  }
  let behindM = 0;
  for (let member = queues.back[link]; member !== NONE; member = queues.ahead[member]) {
    const placeM = sim.placeInQueue(link, member);
    // A place in a queue is rounded, so a car right abreast must count as a follower too.
    if (placeM >= atM + QUEUE_GAP_M) break;
    const follower = sim.carOf(member);
    const gapM = atM - placeM - (cars.lengthM[follower] + cars.lengthM[car]) / 2;
    if (gapM < gapNeededM(cars.speedMps[follower], speedMps)) return false;
    behindM += sim.net.fleet.largest.lengthM + QUEUE_GAP_M;
  }
  const brakingM = gapNeededM(speedMps, 0);
  if (sim.crossers.on(link).some(({ fromM, toM }) => atM + brakingM > fromM && atM < toM)) return false;
  for (let mark = sim.obstacles.firstOn(link); mark !== undefined; mark = mark.next)
    if (!mark.body && atM + brakingM > mark.fromM - cars.lengthM[car] && atM < mark.toM + cars.lengthM[car])
      return false;
  return atM - behindM >= links.bayFromM[link];
}

/** The same, and well away from obstacles. */
export function fitsAt(sim: Simulation, car: number, link: number, atM: number): boolean {
  if (!fitsAmongCars(sim, car, link, atM) || !hasRoom(sim, car, link)) return false;
  for (let mark = sim.obstacles.firstOn(link); mark !== undefined; mark = mark.next) {
    const clearM =
      OBSTACLE_CLEARANCE_M + OBSTACLE_CLEARANCE_S * Math.max(sim.cars.speedMps[car], Math.abs(mark.alongMps));
    const isBefore = atM <= mark.fromM - clearM - sim.obstacles.standOffM(link);
    if (!isBefore && atM < mark.toM + (mark.standing ? sim.cars.lengthM[car] : clearM)) return false;
  }
  return true;
}

/** Puts a car, which is in no chain, into a bay. */
export function putInBay(sim: Simulation, car: number, link: number, atM: number): void {
  const { cars } = sim;
  putOnLink(sim, car, link, atM);
  joinQueue(sim, car, link, atM);
  cars.bay[car] = link;
  cars.gateOdoM[car] = cars.odoM[car] + sim.net.links.bayToM[link] - atM;
}

export function joinQueue(sim: Simulation, member: number, bay: number, atM: number): void {
  const { queues } = sim;
  let ahead = queues.back[bay];
  while (ahead !== NONE && sim.placeInQueue(bay, ahead) < atM) ahead = queues.ahead[ahead];
  queues.insertBehind(bay, ahead, member);
  if (queues.behind[member] !== NONE) sim.cars.mustLook[sim.carOf(queues.behind[member])] = 1;
  sim.roads.loadM[bay] += sim.queueLengthOf(sim.carOf(member));
}

/** Puts a car on a link, with no bay and no way on as yet. */
export function putOnLink(sim: Simulation, car: number, link: number, atM: number): void {
  const { cars } = sim;
  sim.onLink.insertBehind(link, memberAhead(sim, link, atM), car);
  sim.enter(car, link);
  cars.lengthM[car + sim.capacity] = cars.lengthM[car];
  cars.atM[car] = atM;
  cars.path[sim.pathIndex(car, 0)] = link;
  cars.pathGrant[sim.pathIndex(car, 0)] = 0;
  cars.pathAt[car] = 0;
  cars.pathGranted[car] = 0;
  cars.pathPlanned[car] = NONE;
  cars.bay[car] = NONE;
  cars.gateOdoM[car] = Infinity;
  cars.held[car] = NOT_HELD;
}
