import { length2, ramp } from '../../../../core/geometry/vector.ts';
import { cellsOfMap, mapOfCells } from '../cells/rasterize.ts';
import { blurred, fieldMap, nearestValueAt } from '../field-map.ts';
import type { NaturalIsland } from '../island.ts';

const SIDE = 193;
/** Waves build up over this many steps of the map. */
const FETCH_STEPS = 30;
/** Water with less than this share of land round it is open sea. */
const LEAST_LAND_NEAR = 0.02;
const RAYS = [
  [1, 0],
  [5, 2],
  [1, 1],
  [2, 5],
]
  .flatMap(([x, z]) => [
    [x, z],
    [-z, x],
    [-x, -z],
    [z, -x],
  ])
  .map(([x, z]) => [x / length2(x, z), z / length2(x, z)]);
/** The share of the directions that land closes on a straight coast, and in a harbour. */
const CLOSED = { straight: 0.42, harbour: 0.88 };

/** By cell, for the water near it: how far land closes the directions from which waves could come. */
export function shelterOf({ cells, land }: Pick<NaturalIsland, 'cells' | 'land'>): Float32Array {
  const sea = mapOfCells(cells, land.isSea, SIDE);
  const wet = { ...sea, values: sea.values.map(Math.round) };
  const wetNear = blurred(wet, 6);
  const stepM = cells.sizeM / (SIDE - 1);
  const shelter = fieldMap(cells.sizeM, SIDE, (x, z, at) => {
    if (!wet.values[at] || wetNear.values[at] > 1 - LEAST_LAND_NEAR) return 0;
    let closed = 0;
    for (const [east, south] of RAYS) {
      let step = 1;
      while (step <= FETCH_STEPS && nearestValueAt(wet, x + east * step * stepM, z + south * step * stepM)) step++;
      if (step <= FETCH_STEPS) closed++;
    }
    return ramp(closed / RAYS.length, CLOSED.straight, CLOSED.harbour);
  });
  const weights = blurred(wet, 1).values;
  const sums = blurred(shelter, 1);
  return cellsOfMap(cells, {
    ...sums,
    values: sums.values.map((sum, at) => (weights[at] > 0.01 ? sum / weights[at] : 0)),
  });
}
