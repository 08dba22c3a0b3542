import type { GLTF } from '@gltf-transform/core';
import { hashText } from '../../core/random/random.ts';
import type { Material, MaterialTexture, Rgb } from '../../scenery/materials/material.ts';
import { toLinear } from '../../world/built/color.ts';
import { plainName } from './engines/names.ts';
import type { GlbWriter } from './glb-writer.ts';
import { halvedPng, ktx2Of, type TextureSlot } from './ktx2.ts';
import type { GlbFilesOptions } from './options.ts';

const BASIS = 'KHR_texture_basisu';
const BYTE = 255;
/** The step between samples, in bytes. It is a prime number of pixels, so that it does not fall in step with a pattern. */
const SAMPLE_STEP = 4 * 13;
const LONGEST_STEM = 80;

/** The average colour of a texture. It is white for the user's files, which are not decoded. */
function averageOf(texture: MaterialTexture | undefined, decode = (value: number) => value): Rgb {
  const data = texture?.pixels?.().data;
  if (!data) return [1, 1, 1];
  const channel = (first: number) => {
    let sum = 0;
    for (let at = 0; at < data.length; at += SAMPLE_STEP) sum += decode(data[at + first] / BYTE);
    return sum / Math.ceil(data.length / SAMPLE_STEP);
  };
  return [channel(0), channel(1), channel(2)];
}

/** The material as it looks from afar, in plain numbers. */
export function untextured(material: Material): Material {
  const color = averageOf(material.textures.color, toLinear);
  const [, roughness, metalness] = averageOf(material.textures.orm);
  const isOrmUnknown = material.textures.orm && !material.textures.orm.pixels;
  return {
    ...material,
    color: material.color.map((factor, i) => factor * color[i]) as Rgb,
    roughness: material.roughness * roughness,
    metalness: isOrmUnknown ? 0 : material.metalness * metalness,
    textures: {},
  };
}

/** A file's name depends on its key alone, since each worker names its own. A key that a plain name would blur gets a hash. */
export function stemOf(key: string): string {
  const isClear = key.length <= LONGEST_STEM && /^[a-z\d-]+(\.[a-z]+)?$/.test(key);
  return isClear ? plainName(key) : `${plainName(key).slice(0, LONGEST_STEM)}_${(hashText(key) >>> 0).toString(36)}`;
}

/** The bytes of a texture that has been made before, by its key and then `.png`, `.half.png` or `.ktx2`. */
export type StoredTextures = (name: string) => Uint8Array | undefined;

/** Puts the pictures of materials inside each GLB, in files that all of them share, or nowhere. */
export class Pictures {
  readonly files = new Map<string, Uint8Array>();
  readonly #mode: GlbFilesOptions['textures'];
  readonly #stored: StoredTextures | undefined;
  readonly #hasKtx2: boolean;
  readonly #untextured = new Map<string, Material>();

  constructor(
    { split, textures = split ? 'files' : 'inside', compress, ktx2 }: GlbFilesOptions,
    stored?: StoredTextures,
  ) {
    this.#mode = textures;
    this.#hasKtx2 = compress === true && ktx2 !== false;
    this.#stored = stored;
  }

  /** The material as it is to be written. */
  lookOf(material: Material): Material {
    if (this.#mode !== 'none') return material;
    const look = this.#untextured.get(material.name) ?? untextured(material);
    this.#untextured.set(material.name, look);
    return look;
  }

  /**
   * Adds the images of a texture. Beside KTX2 there is a PNG for the readers that know no better, which inside a GLB has half
   * the width, since all must fetch it. The user's own pictures are never decoded, and stay as they are.
   */
  async addImages(glb: GlbWriter, texture: MaterialTexture, slot: TextureSlot): Promise<GLTF.ITexture> {
    const { key, mimeType, pixels } = texture;
    const add = (name: string, mimeType: string, ending: string, bytes: () => Uint8Array) => {
      if (this.#mode !== 'files') return glb.add('images', { name, mimeType, bufferView: glb.addView(bytes()) });
      const uri = `texture_${stemOf(key)}.${ending}`;
      if (!this.files.has(uri)) this.files.set(uri, bytes());
      return glb.add('images', { name, mimeType, uri });
    };
    const ktx2 = this.#hasKtx2 && pixels && (this.#stored?.(`${key}.ktx2`) ?? (await ktx2Of(pixels(), slot)));
    const source = add(key, mimeType, mimeType === 'image/png' ? 'png' : 'jpg', () => {
      if (ktx2 && this.#mode !== 'files') return this.#stored?.(`${key}.half.png`) ?? halvedPng(pixels());
      return this.#stored?.(`${key}.png`) ?? texture.bytes();
    });
    if (!ktx2) return { source };
    glb.extensionsUsed.add(BASIS);
    return { source, extensions: { [BASIS]: { source: add(`${key}-ktx2`, 'image/ktx2', 'ktx2', () => ktx2) } } };
  }
}
