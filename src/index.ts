/**
 * World files, edits, imports of maps, splines and building.
 *
 * @module roadloom
 */
export type { Box } from './core/geometry/loops.ts';
export type { LatLon } from './core/geometry/projection.ts';
export type { Point, Vec3 } from './core/geometry/vector.ts';
export { InputError, type InputFault } from './core/input/input-error.ts';
export type { GeoBox } from './import/common/geo-box.ts';
export { type ImportOptions, type ImportResult, importWorld } from './import/import-world.ts';
export { buildWorld } from './pipeline/build-world.ts';
export { serveBuilds } from './pipeline/stages.ts';
export {
  type BuilderOptions,
  type BuildProgress,
  type BuiltTile,
  type RebuildOptions,
  WorldBuilder,
} from './pipeline/world-builder.ts';
export * from './roads/ribbons/public.ts';
export * from './scenery/terrain/public.ts';
export type { BuildOptions, BuiltWorld, WorldFiles } from './world/built/built-world.ts';
export type { Diagnostic } from './world/built/diagnostic.ts';
export type { Junction, JunctionArm, Lane, LaneGraph, Meeting } from './world/built/lanes.ts';
export type { BuiltBuilding, ParkingBay } from './world/built/level.ts';
export type {
  Mesh,
  MeshPart,
  PropBatch,
  PropInstance,
  PropMesh,
  PropThing,
  SignPost,
  Surface,
} from './world/built/mesh.ts';
export type { Walk } from './world/built/walks.ts';
export { namedFiles } from './world/document/named-files.ts';
export { checkWorld, type ParseOptions, parseWorld } from './world/document/parse-world.ts';
export type { Building } from './world/document/schema/land-use.ts';
export type { PavedPlace, WorldObject, WorldRow } from './world/document/schema/level.ts';
export type { Marker } from './world/document/schema/marker.ts';
export type { WorldNode } from './world/document/schema/node.ts';
export type { Profile, Strip } from './world/document/schema/profile.ts';
export type { Ribbon } from './world/document/schema/ribbon.ts';
export type { Restriction, Road, RoadStrip, Via } from './world/document/schema/road.ts';
export type { Furniture, Waterway } from './world/document/schema/streets.ts';
export type { Terrain } from './world/document/schema/terrain.ts';
export type { World } from './world/document/schema/world.ts';
export { stringifyWorld } from './world/document/stringify-world.ts';
export * from './world/edits/public.ts';
export * from './world/markers/public.ts';
