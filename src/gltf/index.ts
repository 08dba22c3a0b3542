export type { EngineName } from './engines/engines.ts';
export { exportEngineLanes } from './engines/lanes.ts';
export { exportGlb, exportGlbFiles } from './export-glb.ts';
export { exportLanes } from './export-lanes.ts';
export { exportReport } from './export-report.ts';
export { exportMarkers } from './markers.ts';
export type { GlbFilesOptions, GlbOptions } from './options.ts';
