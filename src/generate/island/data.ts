export type { StepCost, Walk, WalkLimits } from './land/cells/walks.ts';
export type { FieldMap } from './land/field-map.ts';
export type {
  Cells,
  Channel,
  ChannelPoint,
  Channels,
  Climate,
  IslandLand,
  IslandRegion,
  Lake,
  Marks,
  Realm,
  Realms,
  Regions,
  Rivers,
  RoughTerrain,
} from './land/island.ts';
export type {
  Districts,
  IslandDistrict,
  IslandRoad,
  IslandRoads,
  Life,
  RoadClass,
  Settlement,
  Settlements,
} from './types.ts';
