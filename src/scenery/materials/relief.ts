import { once } from '../../core/collections/memoized.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import { blockMeans, field, level, SIZE, type Texels } from '../../core/noise/tiling-noise.ts';
import { hashText, Random } from '../../core/random/random.ts';
import { linearColor, srgbByte } from '../../world/built/color.ts';
import type { BuiltInMaterial, Rgb } from './material.ts';
import { type IndexedImage, indexedTexture } from './texture.ts';

/** A patch of surface, from which all three textures follow. */
export interface TextureMaps {
  /** The height of each texel, in texel widths. */
  height: Texels;
  /** Lightness as the eye sees it, about 1. */
  tone: Texels;
  /** From -1 to 1, between the recipe's two casts of colour. */
  hue: Texels;
}

export interface TextureRecipe {
  /** The average, as "#rrggbb". */
  color: string;
  /** What a hue of 1 adds to each channel, as a share of it; -1 takes the same away. */
  cast: Rgb;
  repeatM: number;
  /** The roughness on the peaks, and in the hollows. */
  roughness: [number, number];
  /** Has joints or layers, which must stay in line. */
  patterned?: boolean;
  brittle?: boolean;
  draw(relief: TextureMaps, random: Random): void;
}

const TONES = 51;
const HUES = 5;
const DARKEST = 0.25;
const LIGHTEST = 1.85;
const SLOPES = 15;
const DEPTHS = 16;
/** Normal and occlusion maps have half the side of the colour map. */
const HALF = SIZE / 2;

/** The occlusion in the deepest hollows; peaks have 1. */
export const DEEPEST_OCCLUSION = 0.55;

export function reliefMaterial(name: string, recipe: TextureRecipe): BuiltInMaterial {
  // Only the indices are kept: the fields are four times their size each.
  const images = once(() => {
    const relief = { height: field(), tone: field(1), hue: field() };
    recipe.draw(relief, new Random(hashText(name)));
    const cells = recipe.patterned ? 4 : 8;
    level(relief.tone, cells, 1);
    level(relief.hue, cells, 0);
    const height = blockMeans(relief.height, HALF);
    return { shades: shadeIndices(relief), normal: normalImage(height), orm: ormImage(height, recipe) };
  });
  const average = linearColor(recipe.color);
  const colorTexture = (key: string, color: Rgb) =>
    indexedTexture(key, () => colorImage(images().shades, color, recipe.cast));
  return {
    repeatM: recipe.repeatM,
    irregular: !recipe.patterned,
    brittle: recipe.brittle ?? false,
    roughness: 1,
    average,
    recolored: (color) => colorTexture(`${name}-color-${color.map(srgbByte).join('-')}`, color),
    textures: {
      color: colorTexture(`${name}-color`, average),
      normal: indexedTexture(`${name}-normal`, () => images().normal),
      orm: indexedTexture(`${name}-orm`, () => images().orm),
    },
  };
}

/** Which of `steps` even steps from 0 to 1 is nearest. */
const step = (share: number, steps: number) => (clamp(share, 0, 1) * (steps - 1) + 0.5) | 0;

function shadeIndices({ tone, hue }: TextureMaps): Uint8Array {
  const indices = new Uint8Array(tone.length);
  for (let i = 0; i < indices.length; i++) {
    indices[i] = step((tone[i] - DARKEST) / (LIGHTEST - DARKEST), TONES) * HUES + step(hue[i] / 2 + 0.5, HUES);
  }
  return indices;
}

/** Scales the palette so that the picture's mean, in linear light, is `average`. */
function colorImage(indices: Uint8Array, average: Rgb, cast: Rgb): IndexedImage {
  const counts = new Uint32Array(TONES * HUES);
  for (let i = 0; i < indices.length; i++) counts[indices[i]]++;
  const gains = Array.from(counts, (_, index) => {
    const tone = lerp(DARKEST, LIGHTEST, Math.floor(index / HUES) / (TONES - 1));
    const hue = lerp(-1, 1, (index % HUES) / (HUES - 1));
    return cast.map((share) => tone * tone * (1 + share * hue));
  });
  const means = cast.map((_, c) => gains.reduce((sum, gain, i) => sum + gain[c] * counts[i], 0) / indices.length);
  return {
    size: SIZE,
    indices,
    palette: gains.map((gain) => gain.map((g, c) => srgbByte((average[c] * g) / means[c]))),
  };
}

const halfTexel = (x: number, y: number) => (y & (HALF - 1)) * HALF + (x & (HALF - 1));

function normalImage(height: Float32Array): IndexedImage {
  const indices = new Uint8Array(height.length);
  // Steps are even in the root of the slope, so that gentle slopes keep their detail.
  const slopeStep = (rise: number) => step(0.5 + (Math.sign(rise) * Math.sqrt(Math.abs(rise) / 4)) / 2, SLOPES);
  for (let y = 0; y < HALF; y++) {
    for (let x = 0; x < HALF; x++) {
      const right = slopeStep(height[halfTexel(x - 1, y)] - height[halfTexel(x + 1, y)]);
      const up = slopeStep(height[halfTexel(x, y + 1)] - height[halfTexel(x, y - 1)]);
      indices[y * HALF + x] = up * SLOPES + right;
    }
  }
  const slope = (index: number) => {
    const root = lerp(-1, 1, index / (SLOPES - 1));
    return root * Math.abs(root);
  };
  const palette = Array.from({ length: SLOPES * SLOPES }, (_, index) => {
    const normal = [slope(index % SLOPES), slope(Math.floor(index / SLOPES)), 1];
    return normal.map((axis) => Math.round(127.5 + (127.5 * axis) / Math.hypot(...normal)));
  });
  return { size: HALF, indices, palette };
}

/** Occlusion follows how far a texel lies below its surroundings, two deviations either way. */
function ormImage(height: Float32Array, { roughness }: TextureRecipe): IndexedImage {
  const above = new Float32Array(height.length);
  let squares = 0;
  for (let y = 0; y < HALF; y++) {
    for (let x = 0; x < HALF; x++) {
      const beside = height[halfTexel(x - 3, y - 1)] + height[halfTexel(x + 3, y + 1)];
      const rise =
        height[y * HALF + x] - (beside + height[halfTexel(x + 1, y - 3)] + height[halfTexel(x - 1, y + 3)]) / 4;
      above[y * HALF + x] = rise;
      squares += rise * rise;
    }
  }
  const range = 4 * Math.sqrt(squares / height.length) || 1;
  const indices = new Uint8Array(height.length);
  for (let i = 0; i < indices.length; i++) indices[i] = step(0.5 + above[i] / range, DEPTHS);
  const palette = Array.from({ length: DEPTHS }, (_, index) => {
    const peak = index / (DEPTHS - 1);
    const occlusion = lerp(1, DEEPEST_OCCLUSION, (1 - peak) ** 2);
    return [occlusion, lerp(roughness[1], roughness[0], peak), 1].map((share) => Math.round(255 * share));
  });
  return { size: HALF, indices, palette };
}
