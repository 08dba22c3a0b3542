import { clamp } from '../../../../core/geometry/vector.ts';
import { mapOfCells } from '../cells/rasterize.ts';
import { fieldMap } from '../field-map.ts';
import type { Channels, NaturalIsland } from '../island.ts';

const STEP_M = { least: 4, most: 16 };
/** In steps of the map from a lake: how far its level is known, and how far its shore is held above that. */
const LEVEL_REACH = 2;
const SHORE_REACH = 3;
const SHORE_M = 0.5;

/** The ground between the cells, and the lakes on it, each with a shore that holds it all round. */
export function surfaceOf({
  cells,
  rivers,
}: Pick<NaturalIsland, 'cells' | 'rivers'>): Pick<Channels, 'surface' | 'stillY'> {
  const side = Math.ceil(cells.sizeM / clamp(cells.spacingM / 3, STEP_M.least, STEP_M.most)) + 1;
  const surface = mapOfCells(cells, rivers.y, side);
  const stillY = fieldMap(cells.sizeM, side);
  const isLake = rivers.lake.map((lake) => Number(lake >= 0));
  const share = mapOfCells(cells, isLake, side).values;
  const shareOfLevel = mapOfCells(
    cells,
    rivers.surfaceY.map((y, cell) => y * isLake[cell]),
    side,
  ).values;
  const wet = new Map<number, number>();
  share.forEach((ofLake, at) => {
    if (ofLake < 0.05) return;
    const roughY = shareOfLevel[at] / ofLake;
    const { y } = rivers.lakes.reduce((a, b) => (Math.abs(a.y - roughY) <= Math.abs(b.y - roughY) ? a : b));
    if (surface.values[at] < y) wet.set(at, y);
  });
  for (const [at, y] of wet) {
    stillY.values[at] = y;
    for (let south = -SHORE_REACH; south <= SHORE_REACH; south++) {
      for (let east = -SHORE_REACH; east <= SHORE_REACH; east++) {
        const near = at + south * side + east;
        if (wet.has(near)) continue;
        surface.values[near] = Math.max(surface.values[near], y + SHORE_M);
        if (Math.max(Math.abs(east), Math.abs(south)) <= LEVEL_REACH) stillY.values[near] = y;
      }
    }
  }
  return { surface, stillY };
}
