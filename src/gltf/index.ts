export type { EngineName } from './engines/engines.ts';
export { exportEngineLanes } from './engines/lanes.ts';
export { exportGlb, exportGlbFiles } from './export-glb.ts';
export { exportLanes } from './export-lanes.ts';
export { exportMarkers } from './export-markers.ts';
export { exportReport } from './export-report.ts';
export type { GlbFilesOptions, GlbOptions } from './options.ts';
