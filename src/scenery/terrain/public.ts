export type { ElevationSource } from '../../import/elevation/sidecars.ts';
export { type ElevationOptions, withElevation } from '../../import/elevation/with-elevation.ts';
export { exportHeightmap, type HeightmapOptions } from './heightmap/export-heightmap.ts';
export { type TracedRing, traceRings } from './rings.ts';
