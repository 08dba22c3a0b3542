import { byCell, cellsOfMap } from './cells/rasterize.ts';
import { temperatureAt } from './climate/climate.ts';
import { type FieldMap, fieldMap } from './field-map.ts';
import { islandGround } from './ground/island-ground.ts';
import type { Marks, NaturalIsland } from './island.ts';
import type { NaturalStep } from './natural-island.ts';

/** One step's data, ready to draw. It needs the island only as far as its step. */
export interface IslandLayer {
  name: string;
  title: string;
  step: NaturalStep;
  unit: string;
  /**
   * How values become colours. `height` is sea under 0, `flow` is logarithmic, and `category` holds ids, with -1 for
   * none.
   */
  scale: 'linear' | 'height' | 'flow' | 'category';
  /**
   * The layer's value for each cell, or a number that is not finite for none. It needs the island's cells; `map` does
   * not.
   */
  values(island: NaturalIsland): ArrayLike<number>;
  /** The data as a map of its own, where that is finer than the cells or is made before them. */
  map?(island: NaturalIsland): FieldMap;
  /** What each id of a category stands for, where ids have names. */
  names?(island: NaturalIsland): string[];
}

type Look = Pick<IslandLayer, 'name' | 'title' | 'step'> & Partial<Pick<IslandLayer, 'unit' | 'scale'>>;

const layer = (look: Look, values: IslandLayer['values']): IslandLayer => ({
  unit: '',
  scale: 'linear',
  ...look,
  values,
});

const mapLayer = (look: Look, map: (island: NaturalIsland) => FieldMap): IslandLayer => ({
  ...layer(look, (island) => cellsOfMap(island.cells, map(island))),
  map,
});

function temperatures({ climate }: NaturalIsland): FieldMap {
  const { sizeM, side, values } = climate.relief.y;
  return fieldMap(sizeM, side, (x, z, at) => temperatureAt(climate, x, values[at], z));
}

const carvedGround = ({ channels }: NaturalIsland) =>
  fieldMap(channels.surface.sizeM, channels.surface.side, islandGround(channels).heightAt);

const MARKS: [name: string, key: keyof Marks, title: string, unit?: string][] = [
  ['coastal-access', 'coastalAccess', 'Coastal access'],
  ['mean-rain', 'rainMm', 'Mean rainfall', 'mm'],
  ['slope', 'slope', 'Slope'],
  ['cliff', 'cliff', 'Cliffs'],
  ['mountain', 'mountain', 'Mountains'],
  ['defensibility', 'defensibility', 'Defensibility'],
  ['shelter', 'shelter', 'Sheltered bays'],
  ['soil', 'soil', 'Soil'],
  ['timber', 'timber', 'Timber'],
  ['ore', 'ore', 'Ore'],
  ['fish', 'fish', 'Fish'],
  ['resources', 'resources', 'Resources'],
  ['suitability', 'suitability', 'Suitability for settlement'],
];

const kindsOnShow = ({ regions }: NaturalIsland) => Object.keys(regions.idsByKind).filter((kind) => kind !== 'sea');

/** For each cell, the last defined of the kinds of region that it lies in. */
function innermostKinds(island: NaturalIsland): Int32Array {
  const kinds = kindsOnShow(island).map((kind) => island.regions.idsByKind[kind]);
  return Int32Array.from({ length: island.cells.count }, (_, cell) => kinds.findLastIndex((ids) => ids[cell] >= 0));
}

/** By land cell: the cell of the sea that its water reaches. */
function basins({ cells, rivers: { order, downstream } }: NaturalIsland): Int32Array {
  const mouth = new Int32Array(cells.count).fill(-1);
  for (let at = order.length - 1; at >= 0; at--) {
    const next = downstream[order[at]];
    mouth[order[at]] = downstream[next] < 0 ? next : mouth[next];
  }
  return mouth;
}

/** All that can be drawn of the steps that make the land, in their order. */
export const ISLAND_LAYERS: readonly IslandLayer[] = [
  mapLayer({ name: 'temperature', title: 'Temperature', step: 'climate', unit: '°C' }, temperatures),
  mapLayer({ name: 'rain', title: 'Rainfall', step: 'climate', unit: 'mm' }, ({ climate }) => climate.rainMm),
  layer({ name: 'cells', title: 'Cells', step: 'cells', scale: 'category' }, ({ cells }) =>
    byCell(cells, (cell) => cell),
  ),
  layer({ name: 'land', title: 'Land before erosion', step: 'land', unit: 'm', scale: 'height' }, ({ land }) => land.y),
  layer({ name: 'height', title: 'Height', step: 'rivers', unit: 'm', scale: 'height' }, ({ rivers }) => rivers.y),
  layer({ name: 'flow', title: 'Flow', step: 'rivers', unit: 'm³/s', scale: 'flow' }, ({ rivers }) => rivers.flowM3ps),
  layer({ name: 'erosion', title: 'Erosion', step: 'rivers', unit: 'm' }, ({ cells, land, rivers }) =>
    byCell(cells, (cell) => land.y[cell] - rivers.y[cell]),
  ),
  layer({ name: 'basins', title: 'River basins', step: 'rivers', scale: 'category' }, basins),
  layer({ name: 'lakes', title: 'Lakes', step: 'rivers', scale: 'category' }, ({ rivers }) => rivers.lake),
  mapLayer({ name: 'channels', title: 'Carved ground', step: 'channels', unit: 'm', scale: 'height' }, carvedGround),
  ...MARKS.map(([name, key, title, unit = '']) =>
    layer({ name, title, step: 'marks', unit }, ({ marks }) => marks[key]),
  ),
  {
    ...layer({ name: 'regions', title: 'Regions', step: 'regions', scale: 'category' }, innermostKinds),
    names: kindsOnShow,
  },
  {
    ...layer({ name: 'realms', title: 'Realms', step: 'realms', scale: 'category' }, ({ realms }) => realms.realm),
    names: ({ realms }) => realms.all.map(({ id, areaM2 }) => `Realm ${id + 1}, ${(areaM2 / 1e6).toFixed(1)} km²`),
  },
  layer({ name: 'travel', title: 'Travel from the capital', step: 'realms', unit: 'm' }, ({ realms }) =>
    realms.travelM.map((costM, cell) => (realms.realm[cell] < 0 ? Number.NaN : costM)),
  ),
];
