import { NONE } from '../network/lists.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2 } from '../vehicles.ts';
import { sightM } from './look-ahead.ts';

interface Brakes {
  before(distanceM: number, endMps: number): number;
  limit(wantedMps: number, freeM: number): void;
}

/** A car stops this far before a crossing, and one that has crept this far past the place still stops. */
const SHORT_M = 0.6;
const CREPT_M = 0.3;
/** It stops for somebody if it need brake no harder than this. */
const WILLING_MPS2 = 1.25 * COMFORT_MPS2;
/** Somebody who has no right of way wants this much time beyond a car's braking distance. */
const GAP_S = 2;
/** A car that has stood this long before a crossing goes before any more people do. */
const PATIENCE_S = 14;
const GETAWAY_S = 4;
const FIRST_IN_LINE_M = 1.5;

function heedLink(sim: Simulation, driver: Brakes, car: number, link: number, startM: number): void {
  const { cars } = sim;
  const speedMps = cars.speedMps[car];
  for (const { fromM, toM, crosser } of sim.crossers.on(link)) {
    const awayM = startM + fromM;
    if (startM + toM < 0) continue;
    const gateM = cars.gateOdoM[car] - cars.odoM[car];
    const hasWaited = cars.standingS[car] > PATIENCE_S && awayM < FIRST_IN_LINE_M && gateM > awayM + FIRST_IN_LINE_M;
    if (hasWaited) crosser.yieldsUntilS = sim.totals.timeS + GETAWAY_S;
    const needsM = speedMps * (speedMps / (2 * WILLING_MPS2) + (crosser.intent === 'watching' ? GAP_S : 0));
    if (crosser.intent === 'crossing' ? awayM < -CREPT_M : awayM < needsM || hasWaited) crosser.isBusy = true;
    else if (crosser.intent !== 'watching') driver.limit(driver.before(awayM - SHORT_M, 0), Math.max(0, awayM));
  }
}

/** Stops a car for the people on its way, or tells them that it cannot. */
export function heedPeople(sim: Simulation, driver: Brakes, car: number): void {
  const { cars } = sim;
  const untilM = sightM(cars.speedMps[car]);
  let startM = -cars.atM[car];
  for (let mark = cars.pathAt[car]; mark <= cars.pathGranted[car] && startM < untilM; mark++) {
    const link = sim.linkAtMark(car, mark);
    heedLink(sim, driver, car, link, startM);
    startM += sim.net.links.lengthM[link];
  }
  const ghost = car + sim.capacity;
  if (cars.link[ghost] !== NONE) heedLink(sim, driver, car, cars.link[ghost], -cars.atM[ghost]);
}
