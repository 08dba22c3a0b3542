export { Spline, type SplineOptions } from './spline.ts';
export { createSplineSample, type SplineSample } from './spline-sample.ts';
export type { SplinePoint } from './spline-table.ts';
