import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from 'three/webgpu';
import type { MaterialTexture, Pixels } from '../scenery/materials/material.ts';
import { noisePixels } from '../scenery/materials/weathering.ts';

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

export const createNoiseTexture = () => fromPixels(noisePixels());
