import { allCorners, boxOf, middleOf } from '../../core/geometry/loops.ts';
import { areaOf } from '../../core/geometry/polygons.ts';
import { hashOf } from '../../core/random/random.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Plot } from '../buildings/plot.ts';
import { cellKey } from '../vicinity/claims.ts';
import { regionOf } from '../vicinity/vicinity.ts';

/** Density is measured over three of these cells each way. */
const CELL_M = 40;

/** The world's own buildings. */
export function mappedPlots({ buildings = {}, blocks }: World): Plot[] {
  const builtM2 = new Map<number, number>();
  const placed = Object.entries(buildings).map(([id, building]) => {
    const region = regionOf(building);
    const { x, z } = middleOf(boxOf(allCorners(region)));
    const [column, row] = [Math.floor(x / CELL_M), Math.floor(z / CELL_M)];
    builtM2.set(cellKey(column, row), (builtM2.get(cellKey(column, row)) ?? 0) + areaOf(region));
    return { id, building, region, column, row };
  });
  return placed.map(({ id, building, region, column, row }) => {
    let roundM2 = 0;
    for (let east = -1; east <= 1; east++) {
      for (let south = -1; south <= 1; south++) roundM2 += builtM2.get(cellKey(column + east, row + south)) ?? 0;
    }
    return { id, region, seed: hashOf(id, blocks?.seed ?? 0), density: roundM2 / (3 * CELL_M) ** 2, ...building };
  });
}
