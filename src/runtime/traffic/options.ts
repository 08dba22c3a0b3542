import { InputError } from '../../core/input/input-error.ts';
import { checkPoint, requireNumber } from '../../core/input/require-number.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { TrafficArea } from './population.ts';
import type { Obstacle } from './state/obstacles.ts';

/** How traffic starts. */
export interface TrafficOptions {
  /** The number of cars. By default it is 10 for each kilometre of lane, or as many as fit if that is fewer. */
  cars?: number;
  /** In place of `cars`: so many for each kilometre of lane, as the area moves and the graph changes. */
  carsPerKm?: number;
  /** The most there can ever be at once. By default `cars`, and room for 64 that the game adds. */
  maxCars?: number;
  /** How many people walk the graph's `walks`; none by default. */
  people?: number;
  /** 1 by default. */
  seed?: number;
  /** The fixed step, from 0.01 to 0.5 s. 0.1 by default. */
  stepS?: number;
  /** Uses all the sizes in `VEHICLE_SIZES`, and not only saloons. */
  mix?: boolean;
  /** Keeps cars and people to a circle from the start. Those that do not fit in it wait for room. */
  area?: TrafficArea;
  /** A world's parking bays. Some cars then park in the free ones along the curb, and later pull out. */
  parking?: readonly ParkingBay[];
}

const MAX_CARS = 2_000_000;
export const MAX_PEOPLE = 100_000;

export function checkCount(name: string, value: number | undefined, min = 0, max = Number.MAX_SAFE_INTEGER): void {
  if (value === undefined || (Number.isInteger(value) && value >= min && value <= max)) return;
  const range = max < Number.MAX_SAFE_INTEGER ? `from ${min} to ${max}` : `of ${min} or more`;
  throw new InputError({ place: name, cause: `It is ${value}.`, cure: `Give a whole number ${range}.` });
}

export function checkOptions({ cars, carsPerKm, maxCars, people, seed, stepS, area }: TrafficOptions): void {
  checkCount('people', people, 0, MAX_PEOPLE);
  checkCount('cars', cars);
  checkCount('maxCars', maxCars, cars, MAX_CARS);
  requireNumber('carsPerKm', carsPerKm, 0);
  requireNumber('seed', seed);
  requireNumber('stepS', stepS, 0.01, 0.5);
  if (area) checkArea(area);
  if (area) checkCount('cars', cars, 0, MAX_CARS);
}

export function checkArea(area: TrafficArea): void {
  checkPoint(area);
  requireNumber('radiusM', area.radiusM ?? Number.NaN, 1);
}

export function checkObstacle(obstacle: Obstacle): void {
  checkPoint(obstacle);
  requireNumber('headingRad', obstacle.headingRad);
  requireNumber('speedMps', obstacle.speedMps);
  requireNumber('lengthM', obstacle.lengthM, 0);
  requireNumber('widthM', obstacle.widthM, 0);
}
