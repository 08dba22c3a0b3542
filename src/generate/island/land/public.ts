export { cellsOfSites } from './cells/cells.ts';
export { outlinesOf } from './cells/outlines.ts';
export {
  cellAt,
  cellOutline,
  neighboursOf,
  type StepCost,
  type Walk,
  type WalkLimits,
  walkCells,
  walkEdges,
  wayTo,
} from './cells/walks.ts';
export { temperatureAt } from './climate/climate.ts';
export { type FieldMap, mapValueAt } from './field-map.ts';
export { type IslandGround, islandGround } from './ground/island-ground.ts';
export type {
  Cells,
  Channel,
  ChannelPoint,
  Channels,
  Climate,
  Island,
  IslandLand,
  IslandRegion,
  Lake,
  Marks,
  Realm,
  Realms,
  Regions,
  Relief,
  Rivers,
} from './island.ts';
export { landOfHeights } from './land.ts';
export { type IslandOptions, type IslandStep, type IslandUntil, makeIsland } from './make-island.ts';
export { growRealms } from './realms.ts';
export { settingsOfTerrain } from './recipe.ts';
export { type RegionKind, regionOf } from './regions.ts';
export type { IslandSettings } from './settings.ts';
