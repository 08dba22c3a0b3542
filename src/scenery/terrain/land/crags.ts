import { length2, smoothstep } from '../../../core/geometry/vector.ts';
import { fractalNoise } from '../../../core/noise/point-noise.ts';
import type { HeightFunction } from './spline-grid.ts';

/** Between these slopes, smooth ground turns to crags. */
const SMOOTH_SLOPE = 0.85;
const CRAGGY_SLOPE = 1.6;
const CRAG_HEIGHT_M = 3.2;
const CRAG_WIDTH_M = 9;
const CRAG_OCTAVES = 2;
const SEED = 1;
const STEP_M = 0.2;

/** Breaks up ground that is steep enough to be rock: a spline is far too smooth to pass for it. */
export const craggy =
  (heightAt: HeightFunction): HeightFunction =>
  (x, z) => {
    const y = heightAt(x, z);
    const slope = length2(heightAt(x + STEP_M, z) - y, heightAt(x, z + STEP_M) - y) / STEP_M;
    if (slope <= SMOOTH_SLOPE) return y;
    const share = smoothstep((slope - SMOOTH_SLOPE) / (CRAGGY_SLOPE - SMOOTH_SLOPE));
    return y + share * CRAG_HEIGHT_M * fractalNoise(x / CRAG_WIDTH_M, z / CRAG_WIDTH_M, SEED, CRAG_OCTAVES);
  };
