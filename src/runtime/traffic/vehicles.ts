import type { VehiclePlan } from '../../roads/conflicts/swept-boxes.ts';

/** One size of vehicle. */
export interface VehicleSize {
  name: 'hatchback' | 'saloon' | 'suv' | 'van' | 'truck';
  lengthM: number;
  widthM: number;
  heightM: number;
  massKg: number;
  accelerationMps2: number;
  /** Its part of mixed traffic. */
  share: number;
}

/** The sizes of vehicle. A pose's `vehicle` is an index into this list. */
export const VEHICLE_SIZES: readonly Readonly<VehicleSize>[] = [
  { name: 'saloon', lengthM: 4.4, widthM: 1.8, heightM: 1.42, massKg: 1400, accelerationMps2: 2.2, share: 0.34 },
  { name: 'hatchback', lengthM: 3.9, widthM: 1.72, heightM: 1.46, massKg: 1150, accelerationMps2: 2.1, share: 0.3 },
  { name: 'suv', lengthM: 4.7, widthM: 1.88, heightM: 1.72, massKg: 1800, accelerationMps2: 2.1, share: 0.21 },
  { name: 'van', lengthM: 5.2, widthM: 1.95, heightM: 2.2, massKg: 2400, accelerationMps2: 1.7, share: 0.1 },
  { name: 'truck', lengthM: 6.2, widthM: 2.05, heightM: 3, massKg: 5000, accelerationMps2: 1.3, share: 0.05 },
];

/** A car that is slower than this stands. */
export const STANDING_MPS = 0.1;

/** The braking that drivers plan with. */
export const COMFORT_MPS2 = 2.4;

/** The gap between the bumpers of standing cars. */
export const QUEUE_GAP_M = 2;

/** The shortest change of lanes, in car lengths. In a shorter one the tail would swing into the lane beyond. */
export const SHORTEST_CHANGE = 3;

/** The sizes in use. They are the first of `VEHICLE_SIZES`. */
export interface Fleet {
  vehicles: readonly VehicleSize[];
  largest: VehiclePlan;
  shortestM: number;
}

export function fleetOf(mix: boolean): Fleet {
  const vehicles = mix ? VEHICLE_SIZES : VEHICLE_SIZES.slice(0, 1);
  const lengthsM = vehicles.map((vehicle) => vehicle.lengthM);
  const widthM = Math.max(...vehicles.map((vehicle) => vehicle.widthM));
  return { vehicles, largest: { lengthM: Math.max(...lengthsM), widthM }, shortestM: Math.min(...lengthsM) };
}
