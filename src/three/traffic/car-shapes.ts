import type { VehicleSize } from '../../runtime/traffic/vehicles.ts';

/** The side view of a vehicle. Places along it are shares of its length from the nose; heights are in metres. */
export interface CarShape {
  floorM: number;
  /** The top of the lower body, from nose to tail. */
  waist: [along: number, heightM: number][];
  /** Where the windscreen starts, the roof starts and ends, and the rear window ends. */
  cabin: [number, number, number, number];
  /** By default the vehicle's height. */
  roofM?: number;
  /** The roof's width as a share of the body's. */
  roofShare: number;
  /** Side windows, as stretches of the cabin's side. */
  windows: [from: number, to: number][];
  axles: [number, number];
  wheelRadiusM: number;
  /** Where a box for cargo starts. */
  cargoFrom?: number;
}

export const CAR_SHAPES: Record<VehicleSize['name'], CarShape> = {
  saloon: {
    floorM: 0.19,
    waist: [
      [0, 0.66],
      [0.025, 0.74],
      [0.1, 0.83],
      [0.27, 0.93],
      [0.85, 0.99],
      [0.975, 0.97],
      [1, 0.9],
    ],
    cabin: [0.255, 0.43, 0.7, 0.875],
    roofShare: 0.68,
    windows: [
      [0.05, 0.48],
      [0.52, 0.92],
    ],
    axles: [0.185, 0.79],
    wheelRadiusM: 0.32,
  },
  hatchback: {
    floorM: 0.19,
    waist: [
      [0, 0.66],
      [0.025, 0.75],
      [0.1, 0.85],
      [0.24, 0.94],
      [0.85, 1],
      [0.975, 0.99],
      [1, 0.92],
    ],
    cabin: [0.22, 0.42, 0.86, 0.98],
    roofShare: 0.7,
    windows: [
      [0.05, 0.46],
      [0.5, 0.84],
    ],
    axles: [0.195, 0.83],
    wheelRadiusM: 0.3,
  },
  suv: {
    floorM: 0.28,
    waist: [
      [0, 0.88],
      [0.02, 0.98],
      [0.1, 1.05],
      [0.27, 1.11],
      [0.85, 1.15],
      [0.98, 1.15],
      [1, 1.08],
    ],
    cabin: [0.255, 0.39, 0.91, 0.985],
    roofShare: 0.74,
    windows: [
      [0.04, 0.36],
      [0.39, 0.68],
      [0.72, 0.94],
    ],
    axles: [0.185, 0.79],
    wheelRadiusM: 0.38,
  },
  van: {
    floorM: 0.26,
    waist: [
      [0, 0.85],
      [0.02, 0.98],
      [0.07, 1.1],
      [0.16, 1.24],
      [0.85, 1.26],
      [0.99, 1.26],
      [1, 1.24],
    ],
    cabin: [0.14, 0.28, 0.985, 0.995],
    roofShare: 0.82,
    windows: [[0.025, 0.24]],
    axles: [0.17, 0.79],
    wheelRadiusM: 0.35,
  },
  truck: {
    floorM: 0.36,
    waist: [
      [0, 1.15],
      [0.01, 1.3],
      [0.03, 1.36],
      [0.27, 1.36],
      [0.275, 0.98],
      [0.99, 0.98],
      [1, 0.98],
    ],
    cabin: [0.015, 0.075, 0.265, 0.27],
    roofM: 2.25,
    roofShare: 0.84,
    windows: [[0.1, 0.8]],
    axles: [0.16, 0.76],
    wheelRadiusM: 0.42,
    cargoFrom: 0.29,
  },
};
