import type { Box } from '../../core/geometry/loops.ts';
import type { Building } from '../../world/document/schema/land-use.ts';
import { type ControlGrid, controlsOver, SparseSpline } from './land/splines.ts';
import { outlineBox } from './layout.ts';

const NEIGHBOURHOOD_M = 50;

function areaOf({ outline }: Building): number {
  let twiceM2 = 0;
  for (let i = 0, j = outline.length - 1; i < outline.length; j = i++)
    twiceM2 += (outline[j][0] - outline[i][0]) * (outline[j][1] + outline[i][1]);
  return Math.abs(twiceM2) / 2;
}

/** For any box: the share of the land round each place that buildings stand on, or undefined if none is near. */
export function builtUpShares(buildings: readonly Building[]): (box: Box) => ControlGrid | undefined {
  if (buildings.length === 0) return () => undefined;
  const shares = new SparseSpline(NEIGHBOURHOOD_M);
  for (const building of buildings) {
    const { minX, minZ, maxX, maxZ } = outlineBox(building);
    const share = areaOf(building) / NEIGHBOURHOOD_M ** 2;
    const isSmall = Math.max(maxX - minX, maxZ - minZ) < NEIGHBOURHOOD_M;
    if (isSmall) shares.spread((minX + maxX) / 2, (minZ + maxZ) / 2, share);
    else for (const [x, z] of building.outline) shares.spread(x, z, share / building.outline.length);
  }
  return (box) => {
    if (!shares.mayRiseIn(box)) return undefined;
    const grid = controlsOver(box, NEIGHBOURHOOD_M, (column, row) => shares.control(column, row));
    return grid.heights.some((share) => share > 0) ? grid : undefined;
  };
}
