export { exportGlb } from './export-glb.ts';
export { exportLanes } from './export-lanes.ts';
export { exportReport } from './export-report.ts';
