import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from 'three/webgpu';
import { once } from '../core/collections/memoized.ts';
import { clamp } from '../core/geometry/vector.ts';
import { valueNoise } from '../core/noise/point-noise.ts';
import type { MaterialTexture, Pixels } from '../scenery/materials/material.ts';

/** Roads are mostly seen at a grazing angle. */
const ANISOTROPY = 8;

function repeating<T extends Texture>(texture: T): T {
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.flipY = false;
  return texture;
}

function fromPixels({ data, width, height }: Pixels): Texture {
  const texture = repeating(new DataTexture(data, width, height));
  texture.needsUpdate = true;
  return texture;
}

/** A texture from a material's picture. The user's own is blank until `loaded` resolves. */
export function createTexture(source: MaterialTexture, isColor: boolean): { texture: Texture; loaded?: Promise<void> } {
  const texture = source.pixels ? fromPixels(source.pixels()) : repeating(new Texture());
  texture.name = source.key;
  texture.anisotropy = ANISOTROPY;
  texture.colorSpace = isColor ? SRGBColorSpace : NoColorSpace;
  return { texture, loaded: source.pixels ? undefined : decodeInto(texture, source) };
}

async function decodeInto(texture: Texture, source: MaterialTexture): Promise<void> {
  const blob = new Blob([source.bytes().slice()], { type: source.mimeType });
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  texture.image = await createImageBitmap(blob, options).catch((cause) => {
    throw new Error(`The picture of ${source.key} cannot be decoded. Save it again as a PNG or JPEG.`, { cause });
  });
  texture.needsUpdate = true;
}

const NOISE_SIZE = 128;
/** Cells across the texture, and strength. */
const NOISE_OCTAVES = [
  [5, 0.75],
  [11, 0.5],
  [23, 0.3],
  [47, 0.17],
];

const noisePixels = once((): Pixels => {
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

/** Four unrelated clouds of noise about 0.5, one in each channel, that wrap. */
export const createNoiseTexture = () => fromPixels(noisePixels());
