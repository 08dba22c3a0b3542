// What every renderer adds to a surface beside its material.

import { once } from '../../core/collections/memoized.ts';
import { clamp } from '../../core/geometry/vector.ts';
import { valueNoise } from '../../core/noise/point-noise.ts';
import type { Surface } from '../../world/built/mesh.ts';
import type { Pixels } from './material.ts';

export const DEFAULT_WEAR = 0.35;
/** Rain wets these. */
export const PAVED: readonly Surface[] = ['road', 'curb', 'sidewalk'];
/** These lie flat, or have a structure beneath that casts their shadow. */
export const SHADOWLESS: readonly Surface[] = ['road', 'paint', 'sidewalk', 'water'];

/** How much broad patches vary each surface, in tone and in hue. */
export const PATCHES: Partial<Record<Surface, [tone: number, hue: number]>> = {
  road: [0.3, 0.04],
  curb: [0.25, 0.04],
  sidewalk: [0.25, 0.05],
  structure: [0.25, 0.06],
  building: [0.12, 0.03],
  ground: [0.3, 0.3],
};

const NOISE_SIZE = 128;
/** Cells across the texture, and strength. */
const NOISE_OCTAVES = [
  [5, 0.75],
  [11, 0.5],
  [23, 0.3],
  [47, 0.17],
];

/** Four unrelated clouds of noise about 0.5, one in each channel, that wrap. */
export const noisePixels = once((): Pixels => {
  const data = new Uint8Array(NOISE_SIZE * NOISE_SIZE * 4);
  for (let i = 0; i < data.length; i++) {
    const x = ((i >> 2) % NOISE_SIZE) / NOISE_SIZE;
    const y = Math.floor((i >> 2) / NOISE_SIZE) / NOISE_SIZE;
    let value = 0.5;
    for (const [cells, strength] of NOISE_OCTAVES) {
      value += (valueNoise(x * cells, y * cells, cells * 4 + (i % 4), cells, cells) - 0.5) * strength;
    }
    data[i] = clamp(value, 0, 1) * 255;
  }
  return { width: NOISE_SIZE, height: NOISE_SIZE, data };
});
