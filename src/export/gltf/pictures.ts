import type { GLTF } from '@gltf-transform/core';
import type { Material, MaterialTexture, Rgb } from '../../scenery/materials/material.ts';
import { toLinear } from '../../world/built/color.ts';
import { plainName, UniqueNames } from './engines/names.ts';
import type { GlbWriter } from './glb-writer.ts';
import type { GlbFilesOptions } from './options.ts';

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

/** The bytes of a texture that has been drawn before, by its key. */
export type StoredTextures = (key: string) => Uint8Array | undefined;

/** Puts the pictures of materials inside each GLB, in files that all of them share, or nowhere. */
export class Pictures {
  readonly files = new Map<string, Uint8Array>();
  readonly #mode: GlbFilesOptions['textures'];
  readonly #stored: StoredTextures | undefined;
  readonly #names = new UniqueNames();
  readonly #fileOfKey = new Map<string, string>();
  readonly #untextured = new Map<string, Material>();

  constructor(mode: GlbFilesOptions['textures'], stored?: StoredTextures) {
    this.#mode = mode;
    this.#stored = stored;
  }

  /** The material as it is to be written. */
  lookOf(material: Material): Material {
    if (this.#mode !== 'none') return material;
    const look = this.#untextured.get(material.name) ?? untextured(material);
    this.#untextured.set(material.name, look);
    return look;
  }

  imageOf(texture: MaterialTexture, glb: GlbWriter): GLTF.IImage {
    const { key: name, mimeType } = texture;
    const bytes = () => this.#stored?.(name) ?? texture.bytes();
    if (this.#mode !== 'files') return { name, mimeType, bufferView: glb.addView(bytes()) };
    let uri = this.#fileOfKey.get(name);
    if (uri === undefined) {
      const stem = this.#names.take(plainName(name).slice(0, LONGEST_STEM));
      uri = `texture_${stem}.${mimeType === 'image/png' ? 'png' : 'jpg'}`;
      this.#fileOfKey.set(name, uri);
      this.files.set(uri, bytes());
    }
    return { name, mimeType, uri };
  }
}
