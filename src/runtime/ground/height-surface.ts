import { labelOf, type SurfaceLook } from './grip.ts';
import { type GroundSurface, type Label, labelHit, rankOf, type SurfaceHit } from './surface.ts';

/** The height at x, z; undefined or NaN where there is none. */
export type HeightFunction = (x: number, z: number) => number | undefined;

const SLOPE_STEP_M = 0.02;
/** Slopes on the two sides of a point that differ by more than this have a cliff between them. */
const CLIFF_SLOPE = 1;

class HeightSurface implements GroundSurface {
  readonly #layers: readonly HeightFunction[];
  readonly #label: Label;

  constructor(layers: readonly HeightFunction[], look: SurfaceLook) {
    this.#layers = layers;
    this.#label = labelOf(look, 'ground');
  }

  sample(x: number, z: number, hit: SurfaceHit, nearY?: number): boolean {
    let best: HeightFunction | undefined;
    let bestRank = Number.POSITIVE_INFINITY;
    let y = 0;
    for (let i = 0; i < this.#layers.length; i++) {
      const height = this.#layers[i](x, z) ?? Number.NaN;
      if (!Number.isFinite(height) || !(rankOf(height, nearY) < bestRank)) continue;
      best = this.#layers[i];
      bestRank = rankOf(height, nearY);
      y = height;
    }
    if (!best) return false;
    const east = slopeThrough(best(x - SLOPE_STEP_M, z), y, best(x + SLOPE_STEP_M, z));
    const south = slopeThrough(best(x, z - SLOPE_STEP_M), y, best(x, z + SLOPE_STEP_M));
    labelHit(hit, this.#label);
    hit.x = x;
    hit.y = y;
    hit.z = z;
    hit.normalY = 1 / Math.sqrt(1 + east * east + south * south);
    hit.normalX = 0 - east * hit.normalY;
    hit.normalZ = 0 - south * hit.normalY;
    return true;
  }
}

/** The slope at a point. Beside a cliff or the layer's edge, only the gentler side counts. */
function slopeThrough(before: number | undefined, here: number, after: number | undefined): number {
  const arriving = (here - (before ?? Number.NaN)) / SLOPE_STEP_M;
  const leaving = ((after ?? Number.NaN) - here) / SLOPE_STEP_M;
  if (Math.abs(arriving - leaving) < CLIFF_SLOPE) return (arriving + leaving) / 2;
  if (!Number.isFinite(arriving)) return Number.isFinite(leaving) ? leaving : 0;
  return Math.abs(leaving) < Math.abs(arriving) ? leaving : arriving;
}

/** The surface of a height function, or of a stack of them, such as a valley and a deck above it. */
export function heightSurface(
  heights: HeightFunction | readonly HeightFunction[],
  look: SurfaceLook = {},
): GroundSurface {
  return new HeightSurface(typeof heights === 'function' ? [heights] : [...heights], look);
}
