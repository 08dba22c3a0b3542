import type { World } from '../../document/schema/world.ts';
import { boxOf, middleOf } from '../../geometry/loops.ts';
import { areaOf } from '../../geometry/polygons.ts';
import { hashOf } from '../../geometry/random.ts';
import type { Point } from '../../geometry/vector.ts';
import { regionOf } from '../site/site.ts';
import type { Plot } from './plot.ts';

/** Density is measured over three of these cells each way. */
const CELL_M = 40;

/** The world's own buildings. */
export function mappedPlots({ buildings = {}, blocks }: World): Plot[] {
  const builtM2 = new Map<string, number>();
  const keyOf = ({ x, z }: Point, east = 0, south = 0) =>
    `${Math.floor(x / CELL_M) + east},${Math.floor(z / CELL_M) + south}`;
  const placed = Object.entries(buildings).map(([id, { outline, holes, ...given }]) => {
    const region = regionOf({ outline, holes });
    const middle = middleOf(boxOf(region.flat()));
    builtM2.set(keyOf(middle), (builtM2.get(keyOf(middle)) ?? 0) + areaOf(region));
    return { plot: { ...given, id, region, seed: hashOf(id, blocks?.seed ?? 0), density: 0 }, middle };
  });
  for (const { plot, middle } of placed) {
    for (let cell = 0; cell < 9; cell++) {
      plot.density += (builtM2.get(keyOf(middle, (cell % 3) - 1, Math.floor(cell / 3) - 1)) ?? 0) / (3 * CELL_M) ** 2;
    }
  }
  return placed.map(({ plot }) => plot);
}
