// Drives the cars that are beside the middle of their lanes, after all cars have chosen their speeds.

import { NONE } from '../network/lists.ts';
import { endOdoOf, knotAt, type Manoeuvre } from '../state/manoeuvres.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2, STANDING_MPS } from '../vehicles.ts';
import { park } from './park.ts';
import { PASSING_MPS } from './pass.ts';
import { HORN_REST_S } from './swerve.ts';
import { hitsObstacle, linksAhead, outlineAhead } from './way-ahead.ts';

const LOOK_STEP_M = 0.5;
const STOP_SHORT_M = 1;
const CLEARANCE_M = 0.05;
const HARDEST_MPS2 = 8;
const ARRIVED_M = 0.05;
/** A car that cannot reach its parking bay for this long drives on. */
const GIVE_UP_S = 4;
const DRIVE_ON_M = 8;

const stoppingMps = (distanceM: number) => Math.sqrt(2 * COMFORT_MPS2 * Math.max(0, distanceM));

/** Beside its lane, a car heeds the obstacles that its own outline would touch. */
function freeM(sim: Simulation, car: number, { knots }: Manoeuvre): number {
  if (sim.obstacles.bodies.length === 0) return Infinity;
  const way = linksAhead(sim, car);
  const sightM = 2 * STOP_SHORT_M + sim.cars.speedMps[car] ** 2 / (2 * COMFORT_MPS2);
  for (let aheadM = LOOK_STEP_M; aheadM < sightM; aheadM += LOOK_STEP_M)
    if (hitsObstacle(sim, outlineAhead(sim, car, way, knots, aheadM), CLEARANCE_M)) return aheadM - STOP_SHORT_M;
  return Infinity;
}

/** False once the manoeuvre is over. */
function drive(sim: Simulation, car: number, manoeuvre: Manoeuvre): boolean {
  const { cars, stepS } = sim;
  const { kind, knots, claims, bay, backM = 0 } = manoeuvre;
  const [odoM, speedMps] = [cars.odoM[car], cars.speedMps[car]];
  const leftM = endOdoOf(knots) - odoM;
  if (bay !== undefined && leftM < ARRIVED_M && cars.speedMps[car] < STANDING_MPS) {
    park(sim, car, bay, backM);
    return false;
  }
  // It lasts one step longer, for the poses between the two.
  if (bay === undefined && leftM < -speedMps * stepS) return false;
  if (claims) manoeuvre.claims = claims.filter((claim) => claim.odoM > odoM - STOP_SHORT_M);
  if (kind === 'park' && cars.standingS[car] > GIVE_UP_S)
    sim.manoeuvres.byCar.set(cars.id[car], { kind: 'join', knots: [knotAt(knots, odoM), [odoM + DRIVE_ON_M, 0, 0]] });

  let wantedMps = stoppingMps(freeM(sim, car, manoeuvre));
  if (kind === 'pass') wantedMps = Math.min(wantedMps, Math.max(PASSING_MPS, speedMps - COMFORT_MPS2 * stepS));
  if (kind === 'park') wantedMps = Math.min(wantedMps, leftM < ARRIVED_M ? 0 : stoppingMps(leftM / 2));
  cars.nextSpeedMps[car] = Math.min(cars.nextSpeedMps[car], Math.max(wantedMps, speedMps - HARDEST_MPS2 * stepS, 0));
  return true;
}

export function driveManoeuvres(sim: Simulation): void {
  const { byCar, hornUntilS } = sim.manoeuvres;
  for (const [id, manoeuvre] of byCar) {
    const car = sim.slotOf(id);
    if (car === NONE || !drive(sim, car, manoeuvre)) byCar.delete(id);
  }
  for (const [id, untilS] of hornUntilS) if (untilS + HORN_REST_S < sim.totals.timeS) hornUntilS.delete(id);
}
