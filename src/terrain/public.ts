export type { ElevationSource } from '../elevation/sidecars.ts';
export { type ElevationOptions, withElevation } from '../elevation/with-elevation.ts';
export { exportHeightmap, type HeightmapOptions } from './heightmap/export-heightmap.ts';
export { type TracedRing, traceRings } from './rings.ts';
