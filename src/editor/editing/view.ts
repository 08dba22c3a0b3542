import { length2, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import type { SurfaceRay } from '../../runtime/ground/surface.ts';
import type { BuiltHeights } from './built-heights.ts';

/** A place in pixels, from the top left of the view. */
export interface Pixel {
  x: number;
  y: number;
}

/** All that tools need to know of the camera. */
export interface View {
  /** Where a point shows. It gives nothing for a point behind the camera. */
  project(at: Vec3): Pixel | undefined;
  /** Whether a point is in the picture, or not far outside it. */
  isInSight(at: Vec3): boolean;
  rayThrough(pixel: Pixel): SurfaceRay;
  metresPerPixel(at: Vec3): number;
  /** The height of the point that the camera looks at. */
  readonly focusY: number;
}

export interface Pointer extends Pixel {
  /** Adds to the selection, or snaps angles. */
  shift?: boolean;
  /** Turns snapping off. */
  alt?: boolean;
}

/** Toward the horizon, a level is met no further off than this. */
const FARTHEST_M = 20_000;

export const pixelsApart = (a: Pixel, b: Pixel | undefined) => (b ? length2(a.x - b.x, a.y - b.y) : Infinity);
export const raised = ({ x, z }: Point, y: number): Vec3 => [x, y, z];

/** What a pixel shows of the level plane at a height. */
export function onLevel(view: View, pixel: Pixel, y: number): Point {
  const ray = view.rayThrough(pixel);
  const toLevelM = (y - ray.y) / ray.directionY;
  const alongM = toLevelM > 0 ? Math.min(toLevelM, FARTHEST_M) : FARTHEST_M;
  return { x: ray.x + ray.directionX * alongM, z: ray.z + ray.directionZ * alongM };
}

/** What a pixel shows of the ground, or of the level that is looked at where there is none. */
export const onGround = (view: View, builtHeights: BuiltHeights, pixel: Pixel): Vec3 =>
  builtHeights.cast(view.rayThrough(pixel)) ?? raised(onLevel(view, pixel, view.focusY), view.focusY);
