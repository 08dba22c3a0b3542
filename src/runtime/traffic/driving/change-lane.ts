import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import { NONE } from '../network/lists.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2, QUEUE_GAP_M, SHORTEST_CHANGE } from '../vehicles.ts';
import { chooseLane, linkBeside, wish } from './choose-lane.ts';
import { fitsAt, memberAhead, putInBay } from './placing.ts';

const CHANGE_S = 3;
const HURRIED_CHANGE_S = 2;
/** The hardest braking that is expected of a leader, in working out how far it will still go. */
const LEADER_BRAKING_MPS2 = 4;
/** The place abreast in a neighbouring lane is looked for within this distance of the same share of that lane's length. */
const ABREAST_SPAN_M = 25;
/** Lanes whose lengths differ by more than this share are in a bend too tight to change in. */
const MAX_PACE_DIFFERENCE = 0.12;
const REST_AFTER_CHANGE_S = 4;

const pose = new PathPose();

/** Starts a change of lanes if the car wants one and there is room. Until it ends, the car takes up both lanes. */
export function considerLaneChange(sim: Simulation, car: number): void {
  const { cars } = sim;
  if (sim.isChanging(car)) return;
  cars.changeSide[car] = 0;
  const link = cars.link[car];
  if ((sim.net.roles.left[link] === NONE && sim.net.roles.right[link] === NONE) || !sim.isInBay(car)) return;
  chooseLane(sim, car);
  if (wish.side === 0) return;
  const speedMps = cars.speedMps[car];
  const lengthM = Math.max(SHORTEST_CHANGE * cars.lengthM[car], speedMps * (wish.needed ? HURRIED_CHANGE_S : CHANGE_S));
  // A car cannot ask for its passage while it changes lanes, so an optional change is made only well before the gate.
  const spareM = wish.needed ? speedMps : (speedMps * speedMps) / (2 * COMFORT_MPS2);
  if (cars.odoM[car] + lengthM + spareM > cars.gateOdoM[car]) return;
  if (
    !wish.needed &&
    cars.odoM[car] < cars.changeFromOdoM[car] + cars.changeLengthM[car] + REST_AFTER_CHANGE_S * speedMps
  )
    return;
  if (tryChange(sim, car, linkBeside(sim, link, wish.side), lengthM) || wish.needed) cars.changeSide[car] = wish.side;
}

function tryChange(sim: Simulation, car: number, target: number, lengthM: number): boolean {
  const { cars } = sim;
  const link = cars.link[car];
  const fromM = cars.atM[car];
  if (freeAheadM(sim, car, link, sim.onLink.ahead[car], fromM) < lengthM) return false;
  const atM = abreastM(sim, link, fromM, target);
  if (!fitsAt(sim, car, target, atM)) return false;
  const newLengthM = abreastM(sim, link, fromM + lengthM, target) - atM;
  if (Math.abs(newLengthM / lengthM - 1) > MAX_PACE_DIFFERENCE) return false;
  if (freeAheadM(sim, car, target, memberAhead(sim, target, atM), atM) < newLengthM) return false;

  const ghost = car + sim.capacity;
  cars.link[ghost] = link;
  cars.atM[ghost] = fromM;
  sim.onLink.replace(link, car, ghost);
  sim.queues.replace(link, car, ghost);
  putInBay(sim, car, target, atM);
  cars.changeFromOdoM[car] = cars.odoM[car];
  cars.changeLengthM[car] = newLengthM;
  cars.ghostPace[car] = lengthM / newLengthM;
  sim.totals.laneChanges++;
  return true;
}

/** How far a car can count on going in a lane, so that it never comes to rest across two. */
function freeAheadM(sim: Simulation, car: number, link: number, ahead: number, atM: number): number {
  const { cars } = sim;
  let freeM = sim.net.links.bayToM[link] - atM - QUEUE_GAP_M;
  for (let mark = sim.obstacles.firstOn(link); mark !== undefined; mark = mark.next) {
    if (mark.toM > atM)
      freeM = Math.min(
        freeM,
        mark.fromM - atM - cars.lengthM[car] / 2 + mark.speedMps ** 2 / (2 * LEADER_BRAKING_MPS2),
      );
  }
  if (ahead === NONE) return freeM;
  const leader = sim.carOf(ahead);
  const stopsAtM = cars.atM[ahead] + cars.speedMps[leader] ** 2 / (2 * LEADER_BRAKING_MPS2);
  return Math.min(freeM, stopsAtM - atM - (cars.lengthM[leader] + cars.lengthM[car]) / 2 - QUEUE_GAP_M);
}

function abreastM(sim: Simulation, link: number, atM: number, other: number): number {
  const { links, paths } = sim.net;
  const lane = links.lane[link];
  const otherLane = links.lane[other];
  const alongM = links.offsetM[link] + atM;
  paths.poseAt(lane, alongM, pose);
  const guessM = (alongM * paths.lengthM[otherLane]) / paths.lengthM[lane];
  return paths.distanceNear(otherLane, pose.x, pose.z, guessM, ABREAST_SPAN_M) - links.offsetM[other];
}

/** Frees the old lane. */
export function endLaneChange(sim: Simulation, car: number): void {
  const ghost = car + sim.capacity;
  const link = sim.cars.link[ghost];
  sim.onLink.remove(link, ghost);
  sim.queues.remove(link, ghost);
  sim.roads.loadM[link] -= sim.queueLengthOf(car);
  sim.cars.link[ghost] = NONE;
  sim.cars.changeSide[car] = 0;
}
