/**
 * What a game needs while it runs: ground queries, vehicles, traffic and races. It holds none of the builder.
 *
 * @module roadloom/query
 */
export type { Xyz } from './core/geometry/mutable-vector.ts';
export type { Chunk } from './pipeline/endless/chunk.ts';
export type { ChunkStream, StreamOptions } from './pipeline/streaming/chunk-stream.ts';
export { type RoamingOptions, RoamingPilot } from './pipeline/streaming/roaming-pilot.ts';
export { type ReadBuildFile, SplitWorld } from './pipeline/streaming/split-world.ts';
export { Autopilot, type AutopilotOptions, type Drivable } from './runtime/control/autopilot.ts';
export { type AimableCamera, ChaseCamera, type Chased, type ChaseOptions } from './runtime/control/chase-camera.ts';
export { Controls, type ControlsOptions, type GamepadState, type PlayerInput } from './runtime/control/controls.ts';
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
export { Walker, type WalkerInput, type WalkerSpec } from './runtime/people/walker.ts';
export * from './runtime/racing/public.ts';
export * from './runtime/traffic/public.ts';
export type { VehicleInput } from './runtime/vehicle/driver-aids.ts';
export type { VehicleSpec } from './runtime/vehicle/spec.ts';
export { Vehicle } from './runtime/vehicle/vehicle.ts';
export type { WheelState } from './runtime/vehicle/wheel.ts';
export type { SplitManifest, SplitTile } from './world/built/manifest.ts';
