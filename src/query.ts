/**
 * What a game needs while it runs: loading, ground queries, vehicles, traffic, crashes, routes and races. It holds none of the builder.
 *
 * @module roadloom/query
 */
export type { Xyz } from './core/geometry/mutable-vector.ts';
export type { Chunk } from './pipeline/endless/chunk.ts';
export type { ReadBuildFile } from './pipeline/streaming/build-files.ts';
export type { ChunkStream, StreamOptions } from './pipeline/streaming/chunk-stream.ts';
export { Drive, type DriveOptions, type DriveWorld, type Pilot } from './pipeline/streaming/drive.ts';
export { type LoadedBuild, type LoadOptions, loadBuild } from './pipeline/streaming/load-build.ts';
export { type CollisionOptions, Collisions, type Contact, type Struck } from './runtime/collisions/collisions.ts';
export type { RapierPhysics } from './runtime/collisions/rapier-tumbler.ts';
export { type Scenery, type SolidProp, solidPropsOf } from './runtime/collisions/solids.ts';
export type { Knocked } from './runtime/collisions/tumbling.ts';
export { Autopilot, type AutopilotOptions, type Drivable, type InTheWay } from './runtime/control/autopilot.ts';
export { type AimableCamera, ChaseCamera, type Chased, type ChaseOptions } from './runtime/control/chase-camera.ts';
export { Controls, type ControlsOptions, type GamepadState, type PlayerInput } from './runtime/control/controls.ts';
export { type LaneSource, type RoamingOptions, RoamingPilot } from './runtime/control/roaming-pilot.ts';
export { type AutopilotRoute, routeOfLanes, type WanderOptions, wanderLanes } from './runtime/control/route.ts';
export { type BoxOptions, BoxSurface } from './runtime/ground/box-surface.ts';
export { castRay } from './runtime/ground/cast-ray.ts';
export { type Collider, colliderSurface } from './runtime/ground/collider-surface.ts';
export { CompositeSurface } from './runtime/ground/composite-surface.ts';
export { gripOf, type SurfaceLook } from './runtime/ground/grip.ts';
export { type HeightFunction, heightSurface } from './runtime/ground/height-surface.ts';
export {
  addToRapier,
  type RapierCollider,
  type RapierModule,
  type RapierOptions,
  type RapierShape,
} from './runtime/ground/rapier.ts';
export { RibbonSurface } from './runtime/ground/ribbon-surface.ts';
export {
  createSurfaceHit,
  createSurfaceRay,
  type GroundSurface,
  type SurfaceHit,
  type SurfaceRay,
} from './runtime/ground/surface.ts';
export { type GripOptions, type SolidWorld, WorldSurface, worldColliders } from './runtime/ground/world-surface.ts';
export { type InputSource, STEP_S } from './runtime/motion/fixed-step.ts';
export type { Placement } from './runtime/motion/placement.ts';
export type { Xyzw } from './runtime/motion/rotation.ts';
export type { RouteStyle } from './runtime/navigation/find-way.ts';
export { type Destination, Gps, type Guide, type Route, type RouteOptions } from './runtime/navigation/gps.ts';
export { Minimap, type MinimapOptions, type MinimapView } from './runtime/navigation/minimap.ts';
export type { RouteStep } from './runtime/navigation/steps.ts';
export { Walker, type WalkerInput, type WalkerSpec } from './runtime/people/walker.ts';
export * from './runtime/racing/public.ts';
export * from './runtime/traffic/public.ts';
export type { VehicleInput } from './runtime/vehicle/driver-aids.ts';
export type { VehicleSpec } from './runtime/vehicle/spec.ts';
export { Vehicle } from './runtime/vehicle/vehicle.ts';
export type { WheelState } from './runtime/vehicle/wheel.ts';
export type { SplitManifest, SplitTile } from './world/built/manifest.ts';
