// Coarse surveys take ships, cranes and the hill behind for the ground, and put a harbour's quays far above the sea.

import { boxOf } from '../../core/geometry/loops.ts';
import { areaOf, contains, intersection, offset } from '../../core/geometry/polygons.ts';
import { closed, leastDistance, segmentsOf } from '../../core/geometry/segments.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import { regionOf } from '../../world/document/outlined.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { HeightGrid } from './height-grid.ts';

const HIGHEST_QUAY_Y = 2.5;
/** A quay this near the sea lies by it. */
const BESIDE_M = 3;
/** In cells of the grid: how far round a quay the ground is lowered in full, and how far in part. */
const REACH = { full: 0.7, part: 1.5 };

/** Lowers the heights under the quays that lie by the sea. */
export function lowerQuays(
  { x, z, cellM, columns, rows, heights }: HeightGrid,
  { areas = {}, places = {} }: World,
): void {
  const sea = Object.values(areas).flatMap((area) => (area.kind === 'water' && area.y === 0 ? regionOf(area) : []));
  const quays = Object.values(places)
    .flatMap(({ kind, outline, holes, y }) =>
      kind === 'quay' && outline && y === undefined ? [regionOf({ outline, holes })] : [],
    )
    .filter((quay) => areaOf(intersection(offset(quay, BESIDE_M, 'sharp'), sea)) > 0);
  for (const quay of quays) {
    const sides = quay.flatMap((loop) => segmentsOf(closed(loop)));
    const { minX, minZ, maxX, maxZ } = boxOf(quay[0], REACH.part * cellM);
    for (let row = Math.max(0, Math.ceil((minZ - z) / cellM)); row < rows && z + row * cellM < maxZ; row++) {
      for (
        let column = Math.max(0, Math.ceil((minX - x) / cellM));
        column < columns && x + column * cellM < maxX;
        column++
      ) {
        const [point, i] = [{ x: x + column * cellM, z: z + row * cellM }, row * columns + column];
        const cells = contains(quay, point) ? 0 : leastDistance(sides, point.x, point.z) / cellM;
        const keptShare = clamp((cells - REACH.full) / (REACH.part - REACH.full), 0, 1);
        heights[i] = Math.min(heights[i], lerp(HIGHEST_QUAY_Y, heights[i], keptShare));
      }
    }
  }
}
