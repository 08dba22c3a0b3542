export { buildRibbon, type RibbonCollider, type RibbonOptions, type RibbonSlab } from './build-ribbon.ts';
export type { RibbonShapeOptions, RibbonStretch } from './ribbon-shape.ts';
export { splineOfRibbon } from './ribbon-spline.ts';
export { Spline, type SplineOptions } from './spline.ts';
export { createSplineSample, type SplineSample } from './spline-sample.ts';
export type { SplinePoint } from './spline-table.ts';
