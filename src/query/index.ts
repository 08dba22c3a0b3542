export * from '../traffic/public.ts';
export { Autopilot, type AutopilotOptions, type Drivable } from './control/autopilot.ts';
export { type AimableCamera, ChaseCamera, type Chased, type ChaseOptions } from './control/chase-camera.ts';
export { Controls, type ControlsOptions, type GamepadState, type PlayerInput } from './control/controls.ts';
export { type Route, routeOfLanes, type WanderOptions, wanderLanes } from './control/route.ts';
export { type BoxOptions, BoxSurface } from './ground/box-surface.ts';
export { castRay } from './ground/cast-ray.ts';
export { type Collider, colliderSurface } from './ground/collider-surface.ts';
export { CompositeSurface } from './ground/composite-surface.ts';
export { gripOf, type SurfaceLook } from './ground/grip.ts';
export { type HeightFunction, heightSurface } from './ground/height-surface.ts';
export { RibbonSurface } from './ground/ribbon-surface.ts';
export {
  createSurfaceHit,
  createSurfaceRay,
  type GroundSurface,
  type SurfaceHit,
  type SurfaceRay,
} from './ground/surface.ts';
export { type GripOptions, type SolidWorld, WorldSurface, worldColliders } from './ground/world-surface.ts';
export { type InputSource, STEP_S } from './motion/fixed-step.ts';
export type { Placement } from './motion/placement.ts';
export type { Xyzw } from './motion/rotation.ts';
export type { Xyz } from './motion/vector.ts';
export { addToRapier, type RapierCollider, type RapierModule, type RapierOptions, type RapierShape } from './rapier.ts';
export type { VehicleInput } from './vehicle/driver-aids.ts';
export type { VehicleSpec } from './vehicle/spec.ts';
export { Vehicle } from './vehicle/vehicle.ts';
export type { WheelState } from './vehicle/wheel.ts';
export { Walker, type WalkerInput, type WalkerSpec } from './walker.ts';
