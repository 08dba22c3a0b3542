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

export interface CarSize {
  name: 'hatchback' | 'saloon' | 'suv' | 'van' | 'truck';
  lengthM: number;
  widthM: number;
  heightM: number;
}

// biome-ignore format: a table
export const CAR_SHAPES: Record<CarSize['name'], CarShape> = {
  saloon: {
    floorM: 0.18, waist: [[0, 0.62], [0.02, 0.71], [0.08, 0.79], [0.17, 0.86], [0.27, 0.92], [0.6, 0.95], [0.86, 1], [0.965, 0.99], [1, 0.88]],
    cabin: [0.245, 0.44, 0.69, 0.9], roofShare: 0.66, windows: [[0.1, 0.48], [0.51, 0.84]], axles: [0.185, 0.79], wheelRadiusM: 0.32,
  },
  hatchback: {
    floorM: 0.18, waist: [[0, 0.62], [0.02, 0.72], [0.08, 0.81], [0.16, 0.88], [0.24, 0.93], [0.6, 0.97], [0.86, 1.02], [0.975, 1], [1, 0.86]],
    cabin: [0.21, 0.43, 0.85, 0.985], roofShare: 0.68, windows: [[0.1, 0.49], [0.52, 0.82]], axles: [0.195, 0.83], wheelRadiusM: 0.3,
  },
  suv: {
    floorM: 0.27, waist: [[0, 0.84], [0.02, 0.96], [0.08, 1.03], [0.17, 1.08], [0.27, 1.11], [0.6, 1.13], [0.86, 1.17], [0.98, 1.16], [1, 1.02]],
    cabin: [0.25, 0.4, 0.89, 0.99], roofShare: 0.73, windows: [[0.07, 0.39], [0.42, 0.69], [0.72, 0.89]], axles: [0.185, 0.79], wheelRadiusM: 0.38,
  },
  van: {
    floorM: 0.26, waist: [[0, 0.82], [0.02, 0.97], [0.07, 1.1], [0.16, 1.24], [0.85, 1.26], [0.99, 1.26], [1, 1.22]],
    cabin: [0.13, 0.29, 0.98, 0.997], roofShare: 0.84, windows: [[0.05, 0.3]], axles: [0.17, 0.79], wheelRadiusM: 0.35,
  },
  truck: {
    floorM: 0.36, waist: [[0, 1.15], [0.01, 1.3], [0.03, 1.36], [0.27, 1.36], [0.275, 1.04], [0.99, 1.04], [1, 1.04]],
    cabin: [0.012, 0.075, 0.26, 0.27], roofM: 2.25, roofShare: 0.86, windows: [[0.14, 0.8]], axles: [0.16, 0.76], wheelRadiusM: 0.42, cargoFrom: 0.29,
  },
};
