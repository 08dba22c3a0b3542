import {
  copyHit,
  createSurfaceHit,
  type GroundSurface,
  placeHit,
  resetHit,
  type SurfaceHit,
  type SurfaceRay,
} from './surface.ts';

const STRIDE_M = 0.5;
const FARTHEST_M = 2000;
const ROOT_STEPS = 30;
const TOUCH_M = 1e-5;
const LOWER_FLOOR_TRIES = 4;
const CLIFF_PROBE_M = 0.1;
/** A quarter of sixteen points round a circle, as x and z. */
const RING = [1, 0, 0.924, 0.383, Math.SQRT1_2, Math.SQRT1_2, 0.383, 0.924];

const floor = createSurfaceHit();

/**
 * Finds the first face that the ray meets. A surface that only answers columns is taken as solid below its lowest
 * layer, so that its cliffs are walls; it is searched in half-metre strides, for 2 km at most.
 *
 * @example
 * import { castRay, createSurfaceHit, createSurfaceRay, WorldSurface } from 'roadloom/query';
 * const [ray, hit] = [createSurfaceRay(), createSurfaceHit()];
 * ray.y = 10;
 * if (castRay(new WorldSurface(built), ray, hit)) console.log(hit.y, hit.surface);
 */
export function castRay(surface: GroundSurface, ray: SurfaceRay, hit: SurfaceHit): boolean {
  if (surface.cast) return surface.cast(ray, hit);
  resetHit(floor);
  const lengthM = Math.min(ray.lengthM, FARTHEST_M);
  const strides = Math.ceil((lengthM * Math.max(Math.abs(ray.directionX), Math.abs(ray.directionZ))) / STRIDE_M) || 1;
  let fromM = 0;
  let fromGapM = gapAt(surface, ray, 0, ray.y);
  for (let stride = 1; stride <= strides; stride++) {
    const toM = (lengthM * stride) / strides;
    const toGapM = gapAt(surface, ray, toM, ray.y + ray.directionY * fromM);
    if (fromGapM >= 0 && toGapM < 0) return closeIn(surface, ray, hit, fromM, fromGapM, toM, toGapM);
    fromM = toM;
    fromGapM = toGapM;
  }
  return false;
}

/** Leaves in `floor` the layer just under `y`, or failing that the nearest. */
function findFloor(surface: GroundSurface, x: number, y: number, z: number): boolean {
  if (!surface.sample(x, z, floor, y)) return false;
  let depthM = 2 * (floor.y - y) + 1;
  for (let tries = 0; tries < LOWER_FLOOR_TRIES && floor.y > y; tries++, depthM *= 4) {
    surface.sample(x, z, floor, y - depthM);
  }
  return true;
}

/** How high the ray is above the floor that lies under `fromY`. */
function gapAt(surface: GroundSurface, ray: SurfaceRay, atM: number, fromY: number): number {
  const found = findFloor(surface, ray.x + ray.directionX * atM, fromY, ray.z + ray.directionZ * atM);
  return found ? ray.y + ray.directionY * atM - floor.y : Number.POSITIVE_INFINITY;
}

/** Finds the crossing. Secant steps find a slope at once, and alternate with bisection, which finds a cliff. */
function closeIn(
  surface: GroundSurface,
  ray: SurfaceRay,
  hit: SurfaceHit,
  outsideM: number,
  outsideGapM: number,
  insideM: number,
  insideGapM: number,
): boolean {
  const fromY = ray.y + ray.directionY * outsideM;
  for (let step = 0; step < ROOT_STEPS; step++) {
    const share = step % 2 === 0 && Number.isFinite(outsideGapM) ? outsideGapM / (outsideGapM - insideGapM) : 0.5;
    const atM = outsideM + (insideM - outsideM) * share;
    const gapM = gapAt(surface, ray, atM, fromY);
    if (Math.abs(gapM) < TOUCH_M) {
      copyHit(floor, hit);
      placeHit(hit, ray, atM);
      return true;
    }
    if (gapM > 0) {
      outsideM = atM;
      outsideGapM = gapM;
    } else {
      insideM = atM;
      insideGapM = gapM;
    }
  }
  gapAt(surface, ray, insideM, fromY);
  copyHit(floor, hit);
  placeHit(hit, ray, insideM);
  faceAwayFromCliff(surface, ray, hit);
  return true;
}

function faceAwayFromCliff(surface: GroundSurface, ray: SurfaceRay, hit: SurfaceHit): void {
  let outX = 0;
  let outZ = 0;
  for (let k = 0; k < RING.length; k += 2) {
    let x = RING[k];
    let z = RING[k + 1];
    for (let quarter = 0; quarter < 4; quarter++) {
      const solid = findFloor(surface, hit.x + x * CLIFF_PROBE_M, hit.y, hit.z + z * CLIFF_PROBE_M) && floor.y > hit.y;
      outX += solid ? -x : x;
      outZ += solid ? -z : z;
      const turned = x;
      x = -z;
      z = turned;
    }
  }
  const size = Math.sqrt(outX * outX + outZ * outZ);
  const clear = size > 0.5;
  hit.normalX = clear ? outX / size : -ray.directionX;
  hit.normalY = clear ? 0 : -ray.directionY;
  hit.normalZ = clear ? outZ / size : -ray.directionZ;
}
