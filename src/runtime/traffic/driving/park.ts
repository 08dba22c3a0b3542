// Some cars pull in at the curb, stand a while out of their lane, reverse to make room, and pull out again.

import { length2, shifted } from '../../../core/geometry/vector.ts';
import { hashOf, unitOf } from '../../../core/random/random.ts';
import { PARKING_RUN_M } from '../network/curb-bays.ts';
import { NONE } from '../network/lists.ts';
import type { Population } from '../population.ts';
import { looseCarOf } from '../poses.ts';
import type { ParkedCar } from '../state/manoeuvres.ts';
import type { Simulation } from '../state/simulation.ts';
import { COMFORT_MPS2, VEHICLE_SIZES } from '../vehicles.ts';
import { takeOff } from './move.ts';
import { rejoin } from './rejoin.ts';
import { hitsObstacle } from './way-ahead.ts';

/** The chance that a car takes a bay that it passes, and the share of cars that may be parked. */
const CHANCE = 0.3;
const MOST_PARKED = 0.15;
const REVERSING_MPS = 1.2;
const LONGEST_CAR_M = 4.8;
const STAY_S = { least: 20, most: 120 };
/** A car decides within this much road before it would have to brake. */
const DECIDES_M = 25;
/** Cars that park leave this much between each other, so that each can pull out. */
const APART_M = 2 * PARKING_RUN_M;

export function considerParking(sim: Simulation, car: number): void {
  const { cars, manoeuvres } = sim;
  const [id, link] = [cars.id[car], cars.link[car]];
  if (cars.destination[car] !== NONE || cars.lengthM[car] > LONGEST_CAR_M || cars.hidden[car]) return;
  if (manoeuvres.has(id) || sim.isChanging(car) || !sim.isInBay(car)) return;
  const bays = sim.curbBays?.(link) ?? [];
  const firstM = cars.atM[car] + PARKING_RUN_M + cars.speedMps[car] ** 2 / (2 * COMFORT_MPS2);
  const bay = bays.find(
    (own) => own.atM > firstM && own.atM < firstM + DECIDES_M && unitOf(hashOf(id, own.id, cars.pathAt[car])) < CHANCE,
  );
  if (!bay) return;
  const taken = [...manoeuvres.parked.values(), ...manoeuvres.byCar.values()].flatMap((own) => own.bay ?? []);
  if (taken.length >= MOST_PARKED * sim.totals.wanted) return;
  if (bays.some((own) => Math.abs(own.atM - bay.atM) < APART_M && taken.includes(own.id))) return;
  const endM = cars.odoM[car] + bay.atM - cars.atM[car];
  manoeuvres.byCar.set(id, {
    kind: 'park',
    bay: bay.id,
    backM: bay.backM,
    knots: [
      [endM - PARKING_RUN_M, 0, 0],
      [endM, bay.rightM, 0],
    ],
  });
}

/** Takes a car that has come to rest in its bay out of its lane. */
export function park(sim: Simulation, car: number, bay: string, backM: number): void {
  const loose = looseCarOf(sim, car, 0);
  const stayS = STAY_S.least + (STAY_S.most - STAY_S.least) * unitOf(hashOf(bay, loose.id));
  sim.manoeuvres.parked.set(loose.id, { ...loose, speedMps: 0, bay, backM, untilS: sim.totals.timeS + stayS });
  takeOff(sim, car);
}

/** Those whose time is up reverse, and pull out when there is a gap. Those that the area has left behind are forgotten. */
export function moveParked(sim: Simulation, population: Population): void {
  const { area } = population.areas;
  for (const car of sim.manoeuvres.parked.values()) {
    const isDue = car.untilS < sim.totals.timeS;
    if (isDue && car.backM > 0) reverse(sim, car);
    const hasLeft = isDue && car.backM <= 0 && rejoin(sim, population, car, { isParked: true, lagS: 0 });
    if (hasLeft || (area && length2(car.x - area.x, car.z - area.z) > area.radiusM))
      sim.manoeuvres.parked.delete(car.id);
  }
}

function reverse(sim: Simulation, car: ParkedCar): void {
  const [stepM, { lengthM, widthM }] = [REVERSING_MPS * sim.stepS, VEHICLE_SIZES[car.vehicle]];
  const { x, z, headingRad } = shifted(car, -stepM, 0);
  const isBlocked = hitsObstacle(sim, { x, y: car.y, z, headingRad, lengthM: lengthM + 1, widthM }, 0);
  car.speedMps = isBlocked || car.backM <= stepM ? 0 : -REVERSING_MPS;
  if (!isBlocked) Object.assign(car, { x, y: car.y - stepM * Math.tan(car.pitchRad), z, backM: car.backM - stepM });
}
