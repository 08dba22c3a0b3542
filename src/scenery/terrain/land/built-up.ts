import { signedArea } from '../../../core/geometry/polygons.ts';
import type { Building } from '../../../world/document/schema/land-use.ts';
import { type HeightFunction, SplineGrid } from './spline-grid.ts';

const NEIGHBOURHOOD_M = 50;

/** The share of the land round a place that buildings stand on. */
export function builtUpShare(buildings: Record<string, Building> = {}): HeightFunction | undefined {
  const outlines = Object.values(buildings).map(({ outline }) => outline.map(([x, z]) => ({ x, z })));
  if (outlines.length === 0) return undefined;
  const grid = new SplineGrid(NEIGHBOURHOOD_M, outlines[0][0].x, outlines[0][0].z);
  for (const outline of outlines) {
    const cornerShare = Math.abs(signedArea(outline)) / outline.length / NEIGHBOURHOOD_M ** 2;
    for (const { x, z } of outline) {
      grid.eachControl(x, z, (column, row, weight) => grid.controls.add(column, row, weight * cornerShare));
    }
  }
  return (x, z) => grid.heightAt(x, z);
}
