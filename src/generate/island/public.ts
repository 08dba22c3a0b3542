export type { DistrictScore, DistrictScores, DistrictSite } from './districts/scores.ts';
export { type GeoJsonLayer, type GeoJsonOptions, type IslandFeature, islandToGeoJson } from './geojson.ts';
export {
  generateIsland,
  type SettledIslandStep,
  type SettleOptions,
  type StartedIsland,
  settleIsland,
} from './settle-island.ts';
export type {
  Districts,
  IslandDistrict,
  IslandRoad,
  IslandRoads,
  Life,
  RoadClass,
  SettledIsland,
  Settlement,
  Settlements,
} from './types.ts';
export { islandToWorld, type UnfinishedIsland } from './world/to-world.ts';
