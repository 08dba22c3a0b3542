/**
 * Noise at single points, in float64. `grid-noise.ts` fills whole grids in float32 with SIMD, and `tiling-noise.ts`
 * makes textures that wrap. Stored worlds and graphs depend on the exact arithmetic of each, so none can stand in for
 * another.
 */

import { hashCell, hashInt, unitOf } from '../random/random.ts';

/** Sixteen unit vectors, as x, z pairs. They are written out because engines may differ in their sines. */
const NEAR = 0.9807852804032304;
const FAR = 0.19509032201612825;
const WIDE = 0.8314696123025452;
const NARROW = 0.5555702330196022;
const GRADIENTS = Float64Array.from(
  [
    [NEAR, FAR],
    [WIDE, NARROW],
    [NARROW, WIDE],
    [FAR, NEAR],
  ].flatMap(([x, z]) => [x, z, -z, x, -x, -z, z, -x]),
);
const GRADIENT_MASK = 15;

/** Each octave is turned by the angle of the 3-4-5 triangle and shifted, so that their lattices never line up. */
const TURN_COS = 0.8;
const TURN_SIN = 0.6;
const OCTAVE_SHIFT = 17.31;

function fade(t: number): number {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

/** Callers mostly ask near where they last did, so each slot keeps a seed, a square of its lattice and its gradients. */
const SLOTS = 256;
const latest = /* @__PURE__ */ new Int32Array(4 * SLOTS);
const IS_FILLED = 1 << 16;

/** The gradients at the four corners of a square, in four bits each. */
function gradientsOf(seed: number, column: number, row: number): number {
  const slot = 4 * (seed & (SLOTS - 1));
  if (latest[slot] !== seed || latest[slot + 1] !== column || latest[slot + 2] !== row || latest[slot + 3] === 0) {
    const west = hashInt(seed, column);
    const east = hashInt(seed, column + 1);
    const north = (hashInt(west, row) & GRADIENT_MASK) | ((hashInt(east, row) & GRADIENT_MASK) << 4);
    const south = (hashInt(west, row + 1) & GRADIENT_MASK) | ((hashInt(east, row + 1) & GRADIENT_MASK) << 4);
    latest[slot] = seed;
    latest[slot + 1] = column;
    latest[slot + 2] = row;
    latest[slot + 3] = north | (south << 8) | IS_FILLED;
  }
  return latest[slot + 3];
}

function ramp(gradient: number, dx: number, dz: number): number {
  const at = (gradient & GRADIENT_MASK) * 2;
  return GRADIENTS[at] * dx + GRADIENTS[at + 1] * dz;
}

/** Perlin's gradient noise, from -1 to 1, with features about one unit wide. It never repeats. */
export function gradientNoise(x: number, z: number, seed: number): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const dx = x - column;
  const dz = z - row;
  const u = fade(dx);
  const gradients = gradientsOf(seed | 0, column | 0, row | 0);
  const north = ramp(gradients, dx, dz) * (1 - u) + ramp(gradients >> 4, dx - 1, dz) * u;
  const south = ramp(gradients >> 8, dx, dz - 1) * (1 - u) + ramp(gradients >> 12, dx - 1, dz - 1) * u;
  return (north + (south - north) * fade(dz)) * Math.SQRT2;
}

/** Value noise: smoothly joined random values, from 0 to 1. With a period, in whole units, it tiles. */
export function valueNoise(x: number, z: number, seed: number, periodX = 0, periodZ = periodX): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const west = wrap(column, periodX);
  const east = wrap(column + 1, periodX);
  const top = wrap(row, periodZ);
  const bottom = wrap(row + 1, periodZ);
  const u = fade(x - column);
  const north = unitOf(hashCell(seed, west, top)) * (1 - u) + unitOf(hashCell(seed, east, top)) * u;
  const south = unitOf(hashCell(seed, west, bottom)) * (1 - u) + unitOf(hashCell(seed, east, bottom)) * u;
  return north + (south - north) * fade(z - row);
}

function wrap(index: number, period: number): number {
  return period > 0 ? ((index % period) + period) % period : index;
}

/**
 * Octaves of gradient noise, each twice as fine and `gain` times as strong as the last, from -1 to 1.
 * `ridged`, from 0 to 1, folds them into crests.
 */
export function fractalNoise(x: number, z: number, seed: number, octaves: number, gain = 0.5, ridged = 0): number {
  let sum = 0;
  let total = 0;
  let strength = 1;
  let u = x + OCTAVE_SHIFT;
  let v = z - OCTAVE_SHIFT;
  for (let octave = 0; octave < octaves; octave++) {
    const value = gradientNoise(u, v, hashInt(seed, octave));
    sum += strength * (value + ridged * (1 - 2 * Math.abs(value) - value));
    total += strength;
    strength *= gain;
    const turned = 2 * (u * TURN_COS - v * TURN_SIN) + OCTAVE_SHIFT;
    v = 2 * (u * TURN_SIN + v * TURN_COS);
    u = turned;
  }
  return sum / total;
}
