import type { Lane } from '../../world/built/lanes.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';

/** What a query found. Make one with `createSurfaceHit` and use it again and again. */
export interface SurfaceHit {
  x: number;
  y: number;
  z: number;
  normalX: number;
  normalY: number;
  normalZ: number;
  /** How far along the ribbon or the lane; 0 where there is neither. */
  distanceM: number;
  /** How far to the right of that ribbon's or lane's centre line. */
  lateralM: number;
  /** The width left to its nearer side; negative outside a lane, and infinite where no edge is known. */
  edgeM: number;
  /** After a cast, the distance along the ray. */
  rangeM: number;
  surface: Surface;
  material: string;
  /** Tyre friction as a share of that on dry asphalt. */
  grip: number;
  /** In a built world, the road, junction, place, ribbon, building, object or terrain that was hit. */
  owner: MeshPart['owner'] | undefined;
  /** In a built world, on a road or junction, the nearest lane. */
  lane: Lane | undefined;
}

/** A straight stretch from a point. Its direction has unit length. */
export interface SurfaceRay {
  x: number;
  y: number;
  z: number;
  directionX: number;
  directionY: number;
  directionZ: number;
  lengthM: number;
}

/** Anything that can be stood on. A query that finds nothing returns false and leaves `hit` alone. */
export interface GroundSurface {
  /** Finds the upward face in the column at x, z that is nearest to `nearY`, or else the highest. */
  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean;
  /** Finds the first face that the ray meets from the front. Without it, `castRay` works one out from `sample`. */
  cast?(ray: SurfaceRay, hit: SurfaceHit): boolean;
}

/** Makes an object for queries to fill. */
export function createSurfaceHit(): SurfaceHit {
  const unset = Number.NaN;
  return {
    x: unset,
    y: unset,
    z: unset,
    normalX: unset,
    normalY: unset,
    normalZ: unset,
    distanceM: unset,
    lateralM: unset,
    edgeM: unset,
    rangeM: unset,
    surface: 'road',
    material: 'asphalt',
    grip: unset,
    owner: undefined,
    lane: undefined,
  };
}

/** Makes a ray that points straight down from the origin, without end. */
export function createSurfaceRay(): SurfaceRay {
  return { x: 0, y: 0, z: 0, directionX: 0, directionY: -1, directionZ: 0, lengthM: Number.POSITIVE_INFINITY };
}

/** The fields of a hit that say what a face is, and not where. */
export type Label = Pick<SurfaceHit, 'surface' | 'material' | 'grip' | 'owner'>;

/** Fills in all of a hit but its place and its normal. */
export function labelHit(hit: SurfaceHit, label: Label): void {
  hit.surface = label.surface;
  hit.material = label.material;
  hit.grip = label.grip;
  hit.owner = label.owner;
  hit.lane = undefined;
  hit.distanceM = 0;
  hit.lateralM = 0;
  hit.edgeM = Number.POSITIVE_INFINITY;
  hit.rangeM = 0;
}

const PLAIN_GROUND: Label = { surface: 'ground', material: 'asphalt', grip: 1, owner: undefined };

/** A user's own surface may set no more than `y`. This gives the rest its defaults, before one is asked. */
export function resetHit(hit: SurfaceHit): void {
  labelHit(hit, PLAIN_GROUND);
  hit.normalX = hit.normalZ = 0;
  hit.normalY = 1;
}

export function copyHit(from: SurfaceHit, to: SurfaceHit): void {
  labelHit(to, from);
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
  to.normalX = from.normalX;
  to.normalY = from.normalY;
  to.normalZ = from.normalZ;
  to.distanceM = from.distanceM;
  to.lateralM = from.lateralM;
  to.edgeM = from.edgeM;
  to.rangeM = from.rangeM;
  to.lane = from.lane;
}

/** Puts the hit this far along the ray. */
export function placeHit(hit: SurfaceHit, ray: SurfaceRay, rangeM: number): void {
  hit.rangeM = rangeM;
  hit.x = ray.x + ray.directionX * rangeM;
  hit.y = ray.y + ray.directionY * rangeM;
  hit.z = ray.z + ray.directionZ * rangeM;
}

/** Ranks the answers in one column: the lowest wins. */
export const rankOf = (y: number, nearY: number | undefined) =>
  nearY === undefined || nearY === Number.POSITIVE_INFINITY ? -y : Math.abs(y - nearY);
