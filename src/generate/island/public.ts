/** The results of an island's steps, as in `IslandData.Cells`. */
export type * as IslandData from './data.ts';
export type { DistrictScore, DistrictScores, DistrictSite } from './districts/scores.ts';
export {
  generateIsland,
  type IslandOptions,
  type IslandStep,
  type IslandUntil,
  type StartedIsland,
} from './generate-island.ts';
export { type GeoJsonLayer, type GeoJsonOptions, type IslandFeature, islandToGeoJson } from './geojson.ts';
export { cellsOfSites } from './land/cells/cells.ts';
export { cellAt, cellOutline, neighboursOf, outlinesOf, walkCells, walkEdges, wayTo } from './land/cells/walks.ts';
export { temperatureAt } from './land/climate/climate.ts';
export { mapValueAt } from './land/field-map.ts';
export { type IslandGround, islandGround } from './land/ground/island-ground.ts';
export { landOfHeights } from './land/land.ts';
export { growRealms } from './land/realms.ts';
export { settingsOfTerrain } from './land/recipe.ts';
export { type RegionKind, regionOf } from './land/regions.ts';
export type { IslandSettings } from './land/settings.ts';
export { islandToWorld } from './to-world.ts';
export type { Island } from './types.ts';
