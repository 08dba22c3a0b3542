import { castRay } from './cast-ray.ts';
import {
  copyHit,
  createSurfaceHit,
  type GroundSurface,
  rankOf,
  resetHit,
  type SurfaceHit,
  type SurfaceRay,
} from './surface.ts';

/** Asks several surfaces and keeps the best answer; of equal ones, the first. */
export class CompositeSurface implements GroundSurface {
  /** The surfaces that are asked. They may be added and removed between queries. */
  readonly surfaces: GroundSurface[];
  readonly #found = createSurfaceHit();

  constructor(surfaces: readonly GroundSurface[] = []) {
    this.surfaces = [...surfaces];
  }

  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean {
    let bestRank = Number.POSITIVE_INFINITY;
    for (let i = 0; i < this.surfaces.length; i++) {
      resetHit(this.#found);
      if (!this.surfaces[i].sample(x, z, this.#found, nearY)) continue;
      const rank = rankOf(this.#found.y, nearY);
      if (!(rank < bestRank)) continue;
      bestRank = rank;
      copyHit(this.#found, hit);
      hit.x = x;
      hit.z = z;
    }
    return bestRank < Number.POSITIVE_INFINITY;
  }

  cast(ray: SurfaceRay, hit: SurfaceHit): boolean {
    let bestM = Number.POSITIVE_INFINITY;
    for (let i = 0; i < this.surfaces.length; i++) {
      if (!castRay(this.surfaces[i], ray, this.#found) || this.#found.rangeM >= bestM) continue;
      bestM = this.#found.rangeM;
      copyHit(this.#found, hit);
    }
    return bestM < Number.POSITIVE_INFINITY;
  }
}
