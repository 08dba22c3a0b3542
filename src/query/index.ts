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
