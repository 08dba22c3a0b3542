/** Car following: the Intelligent Driver Model (its "plus" form, which takes the least of its terms), with hard limits. */
import { NONE } from '../network/lists.ts';
import { speedAt } from '../network/speeds.ts';
import { MAX_WAITS } from '../state/cars.ts';
import type { Simulation } from '../state/simulation.ts';

export const COMFORT_MPS2 = 2.4;
/** For a limit or a bend that a car meets too fast. */
const FIRM_MPS2 = 3.5;
/** Only the hard limits brake harder. */
const EMERGENCY_MPS2 = 8;
/** The gap that a car closes up to, and the one below which it stops creeping. Both are under `QUEUE_GAP_M`. */
const REST_GAP_M = 1.6;
const SETTLED_GAP_M = 1.9;
const CREEP_MPS = 0.3;
/** No step takes a car nearer than this. On the tightest bend the inner corners are half a metre nearer still. */
const HARD_GAP_M = 0.9;
const SIGHT_M = 14;
const SIGHT_S = 2;

/** The car whose speed is being chosen. It is kept here so that no number is boxed on its way into a function. */
class Driver {
  speedMps = 0;
  headwayS = 0;
  halfLengthM = 0;
  /** What one step at full acceleration adds, and the model's weight of a closing speed. */
  gainMps = 0;
  closingWeight = 0;
  stepS = 0;
  /** The least of the speeds that are comfortable, and of those that touch nothing. */
  wantedMps = 0;
  safeMps = 0;

  /** The comfortable speed behind a bumper `gapM` ahead. */
  behind(gapM: number, leaderMps: number): number {
    const speed = this.speedMps;
    if (gapM < SETTLED_GAP_M && (speed < CREEP_MPS || gapM <= HARD_GAP_M)) return 0;
    const crowding =
      (REST_GAP_M + Math.max(0, speed * (this.headwayS + (speed - leaderMps) * this.closingWeight))) / gapM;
    return speed + this.gainMps * (1 - crowding * crowding);
  }

  /** The speed from which comfortable braking, after this step, comes down to `endMps` in `distanceM`. */
  before(distanceM: number, endMps: number): number {
    const lossMps = COMFORT_MPS2 * this.stepS;
    return Math.max(
      endMps,
      Math.sqrt(lossMps * lossMps + endMps * endMps + 2 * COMFORT_MPS2 * Math.max(0, distanceM)) - lossMps,
    );
  }

  limit(wantedMps: number, freeM: number): void {
    this.wantedMps = Math.min(this.wantedMps, wantedMps);
    this.safeMps = Math.min(this.safeMps, freeM / this.stepS);
  }
}

const driver = new Driver();
/** The distance from the driver's centre to whatever is looked at next. */
const look = { aheadM: 0.5 };

/** Sets the car's speed for the coming step, from where all cars stand now. */
export function chooseSpeed(sim: Simulation, car: number): void {
  const { cars, stepS } = sim;
  const link = cars.link[car];
  const atM = cars.atM[car];
  const speedMps = cars.speedMps[car];
  const acceleration = cars.accelerationMps2[car];
  driver.speedMps = speedMps;
  driver.headwayS = cars.headwayS[car];
  driver.halfLengthM = cars.lengthM[car] / 2;
  driver.gainMps = acceleration * stepS;
  driver.closingWeight = 1 / (acceleration + COMFORT_MPS2);
  driver.stepS = stepS;
  driver.safeMps = Infinity;

  const freeMps = speedAt(sim.net.speeds, link, atM) * cars.haste[car];
  const share = (speedMps * speedMps) / (freeMps * freeMps);
  driver.wantedMps =
    share < 1
      ? Math.min(freeMps, speedMps + driver.gainMps * (1 - share * share))
      : Math.max(freeMps, speedMps - FIRM_MPS2 * stepS);

  const leader = sim.onLink.ahead[car];
  if (leader !== NONE) {
    look.aheadM = cars.atM[leader] - atM;
    follow(sim, sim.carOf(leader));
  }
  const sightM = SIGHT_M + speedMps * (SIGHT_S + speedMps / (2 * COMFORT_MPS2));
  const gateM = cars.gateOdoM[car] - cars.odoM[car];
  if (gateM < sightM) driver.limit(driver.before(gateM, 0), gateM);
  if (sim.net.links.lengthM[link] - atM < sightM) lookPastLink(sim, car);
  if (cars.waitCount[car] > 0) giveWay(sim, car);
  if (cars.changeSide[car] !== 0 && sim.isChanging(car)) followInOldLane(sim, car);
  if (sim.obstacles.any) brakeForObstacles(sim, link, -atM);

  const nextMps = Math.max(driver.wantedMps, speedMps - EMERGENCY_MPS2 * stepS);
  cars.nextSpeedMps[car] = Math.max(0, Math.min(nextMps, driver.safeMps));
}

function follow(sim: Simulation, leader: number): void {
  const gapM = look.aheadM - driver.halfLengthM - sim.cars.lengthM[leader] / 2;
  driver.limit(driver.behind(gapM, sim.cars.speedMps[leader]), gapM - HARD_GAP_M);
}

/** Looks along the granted path for slower links, for their last cars, and for tails that stick out of other branches. */
function lookPastLink(sim: Simulation, car: number): void {
  const { cars, roads, onLink } = sim;
  const { links, speeds } = sim.net;
  const sightM = SIGHT_M + driver.speedMps * (SIGHT_S + driver.speedMps / (2 * COMFORT_MPS2));
  let link = cars.link[car];
  let isFirst = onLink.ahead[car] === NONE;
  let endM = links.lengthM[link] - cars.atM[car];
  for (let mark = cars.pathAt[car]; endM < sightM; endM += links.lengthM[link]) {
    const joint = links.endJoint[link];
    const through = isFirst ? roads.lastThrough[joint] : NONE;
    if (through !== NONE && through !== car) {
      const pastM = cars.odoM[through] - roads.lastThroughOdoM[joint];
      look.aheadM = endM + pastM;
      if (pastM < sim.net.followingReachM) follow(sim, through);
    }
    if (mark === cars.pathGranted[car]) return;
    link = sim.linkAtMark(car, ++mark);
    const entryMps = speeds.entryMps[link] * cars.haste[car];
    if (entryMps < driver.wantedMps)
      driver.wantedMps = Math.min(
        driver.wantedMps,
        Math.max(driver.before(endM, entryMps), driver.speedMps - FIRM_MPS2 * driver.stepS),
      );
    const last = onLink.back[link];
    if (last !== NONE && last !== car) {
      look.aheadM = endM + cars.atM[last];
      follow(sim, sim.carOf(last));
      isFirst = false;
    }
    if (sim.obstacles.any) brakeForObstacles(sim, link, endM);
  }
}

/** Either is enough: to stop before the zone, or to stay behind the other car through it. */
function giveWay(sim: Simulation, car: number): void {
  const { cars } = sim;
  const odoM = cars.odoM[car];
  const first = car * MAX_WAITS;
  for (let wait = first + cars.waitCount[car] - 1; wait >= first; wait--) {
    const other = cars.waitCar[wait];
    if (cars.odoM[other] > cars.waitPastOdoM[wait]) {
      const last = first + --cars.waitCount[car];
      cars.waitCar[wait] = cars.waitCar[last];
      cars.waitWallOdoM[wait] = cars.waitWallOdoM[last];
      cars.waitLeadM[wait] = cars.waitLeadM[last];
      cars.waitPastOdoM[wait] = cars.waitPastOdoM[last];
      continue;
    }
    const wallM = cars.waitWallOdoM[wait] - odoM;
    const behindM = cars.odoM[other] + cars.waitLeadM[wait] - odoM;
    const wantedMps = Math.max(driver.before(wallM, 0), driver.behind(behindM + HARD_GAP_M, cars.speedMps[other]));
    driver.limit(wantedMps, Math.max(wallM, behindM));
  }
}

function followInOldLane(sim: Simulation, car: number): void {
  const { cars } = sim;
  const ghost = car + sim.capacity;
  const leader = sim.onLink.ahead[ghost];
  if (leader === NONE) return;
  look.aheadM = cars.atM[leader] - cars.atM[ghost];
  follow(sim, sim.carOf(leader));
}

/** `startM` is the distance from the driver's centre to the start of the link. */
function brakeForObstacles({ obstacles }: Simulation, link: number, startM: number): void {
  for (let mark = obstacles.firstOn(link); mark !== undefined; mark = mark.next) {
    if (startM + (mark.fromM + mark.toM) / 2 < 0) continue;
    const gapM = startM + mark.fromM - driver.halfLengthM;
    driver.limit(
      driver.behind(gapM - (mark.standing ? obstacles.standOffM(link) : 0), mark.speedMps),
      gapM - HARD_GAP_M,
    );
  }
}
