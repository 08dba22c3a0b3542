import { Vector, type Xyz } from '../../core/geometry/mutable-vector.ts';
import { castRay } from '../ground/cast-ray.ts';
import { createSurfaceHit, createSurfaceRay, type GroundSurface } from '../ground/surface.ts';

/** A reusable ray, with what it last touched. */
export class RayProbe {
  readonly hit = createSurfaceHit();
  readonly normal = new Vector(0, 1, 0);
  readonly #ray = createSurfaceRay();

  /** Whether anything lies between `from` and `from + reach`. */
  hits(ground: GroundSurface, from: Xyz, reach: Vector): boolean {
    const ray = this.#ray;
    ray.x = from.x;
    ray.y = from.y;
    ray.z = from.z;
    ray.lengthM = reach.size();
    ray.directionX = reach.x / ray.lengthM;
    ray.directionY = reach.y / ray.lengthM;
    ray.directionZ = reach.z / ray.lengthM;
    if (!(ray.lengthM > 0) || !castRay(ground, ray, this.hit)) return false;
    this.normal.x = this.hit.normalX;
    this.normal.y = this.hit.normalY;
    this.normal.z = this.hit.normalZ;
    return true;
  }
}
