import { wrapAngle } from '../../core/geometry/vector.ts';
import { PathPose } from '../../roads/conflicts/lane-paths.ts';
import { planPassage } from './control/choose-passage.ts';
import { grant } from './control/grants.ts';
import { takeOff } from './driving/move.ts';
import { fitsAt, joinQueue, memberAhead, putInBay, putOnLink } from './driving/placing.ts';
import { BAY_MARGIN_M } from './network/bays.ts';
import { linkAt } from './network/links.ts';
import { listOf, NONE, sizeOf } from './network/lists.ts';
import { MAX_WAITS } from './state/cars.ts';
import { AUTOMATIC } from './state/roads.ts';
import { PATH_HISTORY, type Simulation } from './state/simulation.ts';

/** A car whose lane has changed goes on in a lane this near to it that runs this nearly the same way. */
const REFIT_M = 2.5;
const REFIT_RAD = 0.6;
const SAME_M = 0.01;
const SAME_LEVEL_M = 3;
/** A car that would have to brake harder than this for a gate that it did not expect is let through. */
const SURPRISE_MPS2 = 4;

/** What a car is and where it is going, as opposed to where it is. */
const KEPT = [
  'odoM',
  'speedMps',
  'lastSpeedMps',
  'standingS',
  'id',
  'vehicle',
  'lengthM',
  'retiring',
  'hidden',
  'haste',
  'headwayS',
  'accelerationMps2',
  'patienceS',
  'destinationM',
  'destinationBehind',
  'changeFromOdoM',
  'changeLengthM',
  'ghostPace',
] as const;

const pose = new PathPose();
const otherPose = new PathPose();

/**
 * Moves traffic onto a changed graph. Where lanes are as they were, cars keep their places, their ways and their order.
 * It gives the new link for each old one.
 */
export function carryOver(old: Simulation, sim: Simulation): Int32Array {
  Object.assign(sim.totals, old.totals, { cars: 0 });
  sim.random.state = old.random.state;
  sim.manoeuvres = old.manoeuvres;
  sim.obstacles.standsSinceS = old.obstacles.standsSinceS;
  sim.obstacles.update(sim.roads, sim.manoeuvres, sim.totals.timeS);
  const same = sameLinks(old, sim);
  carryControl(old, sim, same);

  const slots = [...old.cars.id.keys()].filter((car) => old.cars.link[car] !== NONE);
  for (const key of KEPT) sim.cars[key].set(old.cars[key]);
  for (const car of slots) sim.cars.destination[car] = sameLaneLink(old, sim, old.cars.destination[car]);
  const unmoved = slots.filter((car) => same[old.cars.link[car]] !== NONE);
  const passages = unmoved.flatMap((car) => keepPlace(old, sim, same, car));
  keepTails(old, sim, same);
  for (const { car, links } of passages.sort((a, b) => a.number - b.number)) grantAgain(sim, car, links);
  for (const car of unmoved) if (sim.cars.link[car] !== NONE) sendOn(sim, car);
  // A new way, or a new crossing, may find two cars in one place. The later of them comes back elsewhere.
  for (const car of unmoved) if (sim.cars.link[car] !== NONE && isInTheWay(sim, car)) takeOff(sim, car);
  for (const car of slots) if (same[old.cars.link[car]] === NONE) refit(old, sim, car);
  return same;
}

/** For each old link, the new one that lies in the same place. Its lane's id may have changed. */
function sameLinks(old: Simulation, sim: Simulation): Int32Array {
  const same = old.net.links.lane.map(() => NONE);
  const byPlace = new Map<string, number>();
  sim.net.linkBefore.forEach((twin, link) => {
    if (twin === NONE) byPlace.set(placeOf(sim, link), link);
    else same[twin] = link;
  });
  return same.map((twin, link) => {
    if (twin !== NONE) return twin;
    const place = placeOf(old, link);
    const namesake = sameLaneLink(old, sim, link);
    return namesake !== NONE && placeOf(sim, namesake) === place ? namesake : (byPlace.get(place) ?? NONE);
  });
}

function placeOf({ net: { paths, links } }: Simulation, link: number): string {
  const cells = [0, 0.5, 1].map((share) => {
    const { x, y, z } = paths.poseAt(links.lane[link], links.offsetM[link] + share * links.lengthM[link], pose);
    return [Math.round(x / SAME_M), Math.round(y / SAME_LEVEL_M), Math.round(z / SAME_M)];
  });
  return cells.join();
}

function sameLaneLink(old: Simulation, sim: Simulation, link: number): number {
  if (link === NONE) return NONE;
  const lane = sim.net.indexOf.get(old.net.graph.lanes[old.net.links.lane[link]].id);
  return lane === undefined ? NONE : linkAt(sim.net.links, lane, old.net.links.offsetM[link] + SAME_M);
}

function carryControl(old: Simulation, sim: Simulation, same: Int32Array): void {
  const closedRoads = new Set<string | undefined>();
  const oldPhaseOf = new Map<number, number>();
  same.forEach((twin, link) => {
    if (old.roads.closed[link]) closedRoads.add(old.net.graph.lanes[old.net.links.lane[link]].road);
    const successor = old.roads.forced[link] === AUTOMATIC ? NONE : sameLaneLink(old, sim, link);
    if (successor !== NONE) sim.roads.forced[successor] = old.roads.forced[link];
    if (twin === NONE) return;
    sim.roads.slowness[twin] = old.roads.slowness[link];
    sim.roads.slownessAtS[twin] = old.roads.slownessAtS[link];
    if (old.net.phases.ofLink[link] !== NONE) oldPhaseOf.set(sim.net.phases.ofLink[twin], old.net.phases.ofLink[link]);
  });
  sim.signals.takeOver(old.signals, oldPhaseOf, sim.totals.timeS);
  const { links, graph } = sim.net;
  sim.roads.closed.set(
    links.lane.map((lane, link) => Number(links.offsetM[link] === 0 && closedRoads.has(graph.lanes[lane].road))),
  );
  if (closedRoads.size > 0) sim.closuresChanged();
  const waitS = new Map(old.net.graph.junctions.map(({ id }, index) => [id, old.roads.junctionWaitS[index]]));
  sim.roads.junctionWaitS.set(sim.net.graph.junctions.map(({ id }) => waitS.get(id) ?? 0));
}

interface CarriedPassage {
  car: number;
  /** The number of its old grant. */
  number: number;
  /** The links after the one that it starts on. */
  links: number[];
}

/** Puts a car where it was, and returns the passages that it held. */
function keepPlace(old: Simulation, sim: Simulation, same: Int32Array, car: number): CarriedPassage[] {
  const { links } = sim.net;
  const link = same[old.cars.link[car]];
  const atM = old.cars.atM[car];
  const entering = atM < links.bayFromM[link] && links.hasBay[link] === 1;
  sim.totals.cars++;
  if (!entering && links.hasBay[link] && atM <= links.bayToM[link] + SAME_M) putInBay(sim, car, link, atM);
  else putOnLink(sim, car, link, atM);
  keepGhost(old, sim, same, car);

  const grantAt = (mark: number) => old.cars.pathGrant[old.pathIndex(car, mark)];
  // The last link before an open end is a passage's end too.
  const isLast = sim.cars.bay[car] === NONE && old.cars.pathAt[car] === old.cars.pathGranted[car];
  const passages: CarriedPassage[] =
    entering || isLast ? [{ car, number: grantAt(old.cars.pathAt[car]), links: [] }] : [];
  let open: CarriedPassage | undefined;
  for (let mark = old.cars.pathAt[car] + 1; mark <= old.cars.pathGranted[car]; mark++) {
    if (open?.number !== grantAt(mark)) {
      open = { car, number: grantAt(mark), links: [] };
      passages.push(open);
    }
    open.links.push(same[old.linkAtMark(car, mark)]);
  }
  return passages;
}

function keepGhost(old: Simulation, sim: Simulation, same: Int32Array, car: number): void {
  const ghost = car + sim.capacity;
  const link = old.isChanging(car) ? same[old.cars.link[ghost]] : NONE;
  if (link === NONE || !sim.net.links.hasBay[link] || sim.cars.bay[car] === NONE) return;
  const atM = old.cars.atM[ghost];
  sim.onLink.insertBehind(link, memberAhead(sim, link, atM), ghost);
  joinQueue(sim, ghost, link, atM);
  sim.cars.link[ghost] = link;
  sim.cars.atM[ghost] = atM;
  sim.cars.changeSide[car] = old.cars.changeSide[car];
}

/** Carries over which car last passed each joint, since its tail is still in the way there. */
function keepTails(old: Simulation, sim: Simulation, same: Int32Array): void {
  same.forEach((twin, link) => {
    const joint = old.net.links.endJoint[link];
    const car = old.roads.lastThrough[joint];
    if (twin === NONE || car === NONE || sim.cars.link[car] === NONE) return;
    sim.roads.lastThrough[sim.net.links.endJoint[twin]] = car;
    sim.roads.lastThroughOdoM[sim.net.links.endJoint[twin]] = old.roads.lastThroughOdoM[joint];
  });
}

/** Whether a car already stands in the way of one that it must wait for, and that does not wait for it. */
function isInTheWay({ cars }: Simulation, car: number): boolean {
  for (let wait = car * MAX_WAITS; wait < car * MAX_WAITS + cars.waitCount[car]; wait++) {
    const otherOdoM = cars.odoM[cars.waitCar[wait]];
    const limitOdoM = Math.max(cars.waitWallOdoM[wait] + BAY_MARGIN_M, otherOdoM + cars.waitLeadM[wait] + SAME_M);
    if (otherOdoM <= cars.waitPastOdoM[wait] && cars.odoM[car] > limitOdoM) return true;
  }
  return false;
}

/** Grants an old passage again if it still leads from where the car's way ends now into a bay, or out of the world. */
function grantAgain(sim: Simulation, car: number, way: number[]): void {
  const { cars } = sim;
  const { links } = sim.net;
  const granted = cars.pathGranted[car];
  const from = sim.linkAtMark(car, granted);
  const holds = way.every((link, i) => {
    const isEnd = links.hasBay[link] === 1 || sizeOf(links.next, link) === 0;
    return listOf(links.next, i === 0 ? from : way[i - 1]).includes(link) && isEnd === (i === way.length - 1);
  });
  const isNext = cars.bay[car] === NONE ? granted === 0 : sim.queues.front[cars.bay[car]] === car;
  if (cars.link[car] === NONE || !isNext || granted + sim.longestPassage + PATH_HISTORY >= sim.pathSize) return;
  if (!holds || way.length > sim.longestPassage) {
    sendOn(sim, car);
    return;
  }
  for (let i = 0; i < way.length; i++) cars.path[sim.pathIndex(car, granted + 1 + i)] = way[i];
  cars.pathPlanned[car] = granted + way.length;
  grant(sim, car, true);
}

/** Finds a way to the next bay for a car that the change has left outside one, or too near a gate to stop. */
function sendOn(sim: Simulation, car: number): void {
  const { cars } = sim;
  const bay = cars.bay[car];
  const isStranded = bay === NONE && cars.pathGranted[car] === 0;
  const cannotStop = cars.speedMps[car] ** 2 > 2 * SURPRISE_MPS2 * (cars.gateOdoM[car] - cars.odoM[car] + SAME_M);
  const isFirst = bay !== NONE && sim.queues.front[bay] === car && !sim.isChanging(car);
  const pathIsFull = cars.pathGranted[car] + sim.longestPassage + PATH_HISTORY >= sim.pathSize;
  if (!isStranded && !(cannotStop && isFirst && !pathIsFull)) return;
  if (planPassage(sim, car)) grant(sim, car, true);
  else if (isStranded) takeOff(sim, car);
}

/** Puts a car whose lane has changed into the nearest bay that has room for it. Without one, its road is gone. */
function refit(old: Simulation, sim: Simulation, car: number): void {
  const { links, paths, locator } = sim.net;
  const oldLink = old.cars.link[car];
  const { x, y, z, headingRad } = old.net.paths.poseAt(
    old.net.links.lane[oldLink],
    old.net.links.offsetM[oldLink] + old.cars.atM[car],
    pose,
  );
  for (const { lane, distanceM } of locator.within(x, z, REFIT_M, y).sort((a, b) => a.apartM - b.apartM)) {
    if (Math.abs(wrapAngle(paths.poseAt(lane, distanceM, otherPose).headingRad - headingRad)) > REFIT_RAD) continue;
    const link = linkAt(links, lane, distanceM);
    const atM = distanceM - links.offsetM[link];
    if (!fitsAt(sim, car, link, atM)) sim.cars.speedMps[car] /= 2;
    if (!fitsAt(sim, car, link, atM)) continue;
    sim.totals.cars++;
    putInBay(sim, car, link, atM);
    return;
  }
}
