/** Car following: the Intelligent Driver Model (its "plus" form, which takes the least of its terms), with hard limits. */

import { NONE } from '../network/lists.ts';
import { speedAt } from '../network/speeds.ts';
import { MAX_SEEN, MAX_WAITS } from '../state/cars.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2 } from '../vehicles.ts';
import { heedPeople } from './heed-people.ts';
import { lookAhead, sightM } from './look-ahead.ts';

/** The braking for a limit or a bend that a car meets too fast. */
const FIRM_MPS2 = 3.5;
/** Only the hard limits brake harder. */
const EMERGENCY_MPS2 = 8;
/** The gap that a car closes up to, and the one below which it stops creeping. Both are under `QUEUE_GAP_M`. */
const REST_GAP_M = 1.6;
const SETTLED_GAP_M = 1.9;
const CREEP_MPS = 0.3;
/** No step takes a car nearer than this. On the tightest bend the inner corners are half a metre nearer still. */
const HARD_GAP_M = 0.9;
/** The model's 1 / 2√(ab). The wanted gap grows by this times the car's speed times its closing speed. */
const CLOSING_S2_PER_M = 0.22;
const AT_GATE_M = 1e-3;

/** The car whose speed is being chosen. Numbers pass through its fields, since as arguments they would be boxed. */
export class Driver {
  speedMps = 0;
  headwayS = 0;
  /** What one step at full acceleration adds, and one of comfortable braking takes. */
  gainMps = 0;
  lossMps = 0;
  /** The least of the comfortable speeds so far, and of the distances that touch nothing. */
  wantedMps = 0;
  freeM = 0;

  /** The comfortable speed behind a bumper `gapM` ahead. */
  behind(gapM: number, leaderMps: number): number {
    const speed = this.speedMps;
    if (gapM < SETTLED_GAP_M && (speed < CREEP_MPS || gapM <= HARD_GAP_M)) return 0;
    const timeGapS = this.headwayS + (speed - leaderMps) * CLOSING_S2_PER_M;
    const crowding = (REST_GAP_M + speed * positive(timeGapS)) / gapM;
    return speed + this.gainMps * (1 - crowding * crowding);
  }

  /** The speed from which comfortable braking, after this step, comes down to `endMps` in `distanceM`. */
  before(distanceM: number, endMps: number): number {
    const { lossMps } = this;
    return Math.sqrt(lossMps * lossMps + endMps * endMps + 2 * COMFORT_MPS2 * positive(distanceM)) - lossMps;
  }

  limit(wantedMps: number, freeM: number): void {
    if (wantedMps < this.wantedMps) this.wantedMps = wantedMps;
    if (freeM < this.freeM) this.freeM = freeM;
  }
}

/** `Math.max(0, value)` without a branch, since with many cars the processor predicts branches badly. */
const positive = (value: number) => 0.5 * (value + Math.abs(value));

/** Sets the car's speed for the coming step, from where all cars stand now. */
export function chooseSpeed(sim: Simulation, driver: Driver, car: number): void {
  const { cars, stepS } = sim;
  const atM = cars.atM[car];
  const speedMps = cars.speedMps[car];
  const gateM = cars.gateOdoM[car] - cars.odoM[car];
  const leader = sim.onLink.ahead[car];
  const gapM = leader === NONE ? Infinity : cars.atM[leader] - atM - (cars.lengthM[car] + cars.lengthM[leader]) / 2;
  if (speedMps < CREEP_MPS && (gapM < SETTLED_GAP_M || gateM < AT_GATE_M)) {
    if (sim.crossers.any) heedPeople(sim, driver, car);
    cars.nextSpeedMps[car] = 0;
    return;
  }
  driver.speedMps = speedMps;
  driver.headwayS = cars.headwayS[car];
  driver.gainMps = cars.accelerationMps2[car] * stepS;
  driver.lossMps = COMFORT_MPS2 * stepS;
  driver.freeM = gateM;

  const freeMps = cars.steadyMps[car] || speedAt(sim.net.speeds, cars.link[car], atM) * cars.haste[car];
  const share = (speedMps * speedMps) / (freeMps * freeMps);
  const leastMps = speedMps - FIRM_MPS2 * stepS;
  driver.wantedMps = speedMps + driver.gainMps * (1 - share * share);
  if (share > 1) driver.wantedMps = Math.max(freeMps, leastMps);
  if (leader !== NONE) driver.limit(driver.behind(gapM, cars.speedMps[sim.carOf(leader)]), gapM - HARD_GAP_M);

  if (cars.waitCount[car] > 0) giveWay(sim, driver, car);
  const seesM = sightM(speedMps);
  if (gateM < seesM || cars.linkLengthM[car] - atM < seesM) heedWhatIsBeyond(sim, driver, car);
  if (cars.changeSide[car] !== 0) followInOldLane(sim, driver, car);
  if (sim.obstacles.any) brakeForObstacles(sim, driver, car);
  if (sim.crossers.any) heedPeople(sim, driver, car);

  let nextMps = driver.wantedMps;
  if (nextMps < leastMps) nextMps = Math.max(nextMps, speedMps - EMERGENCY_MPS2 * stepS);
  if (nextMps * stepS > driver.freeM) nextMps = driver.freeM / stepS;
  cars.nextSpeedMps[car] = positive(nextMps);
}

/** Slows the car for the gate, and for what lies past the end of its link. */
function heedWhatIsBeyond(sim: Simulation, driver: Driver, car: number): void {
  const { cars } = sim;
  if (cars.mustLook[car]) lookAhead(sim, car);
  const odoM = cars.odoM[car];
  driver.limit(driver.before(cars.gateOdoM[car] - odoM, 0), Infinity);
  const slowMps = driver.before(cars.slowOdoM[car] - odoM, cars.slowMps[car]);
  if (slowMps < driver.wantedMps)
    driver.limit(Math.max(slowMps, cars.slowMps[car], driver.speedMps - FIRM_MPS2 * sim.stepS), Infinity);
  for (let seen = car * MAX_SEEN, end = seen + cars.seenCount[car]; seen < end; seen++) {
    const other = cars.seenCar[seen];
    const gapM = cars.odoM[other] + cars.seenLeadM[seen] - odoM;
    driver.limit(driver.behind(gapM, cars.speedMps[other]), gapM - HARD_GAP_M);
  }
}

/** Gives way to another car, either by stopping before the zone or by staying behind it all through. */
function giveWay({ cars }: Simulation, driver: Driver, car: number): void {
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
      // It may have merged in ahead of us.
      cars.mustLook[car] = 1;
      continue;
    }
    const wallM = cars.waitWallOdoM[wait] - odoM;
    const behindM = cars.odoM[other] + cars.waitLeadM[wait] - odoM;
    const wantedMps = Math.max(driver.before(wallM, 0), driver.behind(behindM + HARD_GAP_M, cars.speedMps[other]));
    driver.limit(wantedMps, Math.max(wallM, behindM));
  }
}

function followInOldLane(sim: Simulation, driver: Driver, car: number): void {
  const { cars } = sim;
  const ghost = car + sim.capacity;
  const leader = sim.isChanging(car) ? sim.onLink.ahead[ghost] : NONE;
  if (leader === NONE) return;
  const gapM = cars.atM[leader] - cars.atM[ghost] - (cars.lengthM[car] + cars.lengthM[leader]) / 2;
  driver.limit(driver.behind(gapM, cars.speedMps[sim.carOf(leader)]), gapM - HARD_GAP_M);
}

function brakeForObstacles(sim: Simulation, driver: Driver, car: number): void {
  const { cars, obstacles } = sim;
  // A car that the game has taken only keeps its place in the order until the next bay.
  if (cars.hidden[car]) return;
  const isAside = sim.manoeuvres.kindOf(cars.id[car]) === 'pass';
  const untilM = sightM(driver.speedMps);
  // From the car's centre to the start of each link of its path.
  let startM = -cars.atM[car];
  for (let mark = cars.pathAt[car]; mark <= cars.pathGranted[car] && startM < untilM; mark++) {
    const link = sim.linkAtMark(car, mark);
    for (let other = obstacles.firstOn(link); other !== undefined; other = other.next) {
      if (startM + (other.fromM + other.toM) / 2 < 0 || (isAside && (other.body || other.claimant === cars.id[car])))
        continue;
      const gapM = startM + other.fromM - cars.lengthM[car] / 2;
      const standOffM = other.body ? obstacles.standOffM(link) : 0;
      driver.limit(
        driver.behind(gapM - standOffM, other.speedMps),
        other.body?.canBeHit ? Infinity : gapM - HARD_GAP_M,
      );
    }
    startM += sim.net.links.lengthM[link];
  }
}
