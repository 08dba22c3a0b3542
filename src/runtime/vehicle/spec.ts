import { requireNumber } from '../../core/input/require-number.ts';

/** What a vehicle is like. The defaults are those of a quick, forgiving hatchback. */
export interface VehicleSpec {
  massKg: number;
  lengthM: number;
  widthM: number;
  heightM: number;
  wheelRadiusM: number;
  powerW: number;
  /** Where drag uses up all of the power, on the level. */
  topSpeedMps: number;
  /** The tyres' friction on dry asphalt. */
  grip: number;
  /** How fast it bounces on its springs: near 1 is soft, and 3 is a racing car. */
  springHz: number;
  /** From 0 to 1: how much it steers into a slide, and levels itself in the air. */
  assist: number;
}

const DEFAULTS: VehicleSpec = {
  massKg: 1250,
  lengthM: 4.4,
  widthM: 1.8,
  heightM: 1.35,
  wheelRadiusM: 0.33,
  powerW: 210_000,
  topSpeedMps: 70,
  grip: 1.2,
  springHz: 1.7,
  assist: 1,
};

const LEAST = 0.01;
/** Stiffer springs than this would not settle at the fixed step. */
const MOST: Partial<VehicleSpec> = { springHz: 4, assist: 1 };

export function specOf(given: Partial<VehicleSpec>): Readonly<VehicleSpec> {
  const spec = { ...DEFAULTS };
  for (const key of Object.keys(DEFAULTS) as (keyof VehicleSpec)[]) {
    spec[key] = given[key] ?? DEFAULTS[key];
    requireNumber(key, spec[key], key === 'assist' ? 0 : LEAST, MOST[key]);
  }
  return spec;
}

export const wheelbaseOf = ({ lengthM }: VehicleSpec) => 0.61 * lengthM;
/** How high the centre of mass rides at rest. */
export const rideHeightOf = ({ wheelRadiusM }: VehicleSpec) => 1.5 * wheelRadiusM;
/** The hardest that any engine pulls. */
export const LAUNCH_MPS2 = 8;
/** Drag slows a car by this times the square of its speed. */
export const dragPerMOf = ({ powerW, massKg, topSpeedMps }: VehicleSpec) =>
  powerW / (massKg * topSpeedMps * topSpeedMps * topSpeedMps);
