import type { Material, MaterialTexture } from '../../scenery/materials/material.ts';
import { resolveMaterial } from '../../scenery/materials/resolve-material.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { GlbWriter } from './glb-writer.ts';
import type { TextureSlot } from './ktx2.ts';
import type { Pictures } from './pictures.ts';

const LINEAR = 9729;
const LINEAR_MIPMAP_LINEAR = 9987;

export interface MaterialSource {
  world: Settings;
  files: WorldFiles;
}

export type Materials = Pick<MaterialTable, 'use' | 'unseen'>;

/** Writes each material and each picture once, when it is first used. */
export class MaterialTable {
  readonly #glb: GlbWriter;
  readonly #built: MaterialSource;
  readonly #pictures: Pictures;
  readonly #materials = new Map<string, { material: Material; index: number }>();
  readonly #textures = new Map<string, { index: number; texture: MaterialTexture; slot: TextureSlot }>();
  #sampler: number | undefined;
  #unseen: number | undefined;

  constructor(glb: GlbWriter, built: MaterialSource, pictures: Pictures) {
    this.#pictures = pictures;
    this.#glb = glb;
    this.#built = built;
  }

  use(name: string): { material: Material; index: number } {
    let entry = this.#materials.get(name);
    if (!entry) {
      const material = resolveMaterial(name, this.#built.world, this.#built.files);
      entry = { material, index: this.#add(this.#pictures.lookOf(material)) };
      this.#materials.set(name, entry);
    }
    return entry;
  }

  /** The material of colliders. A viewer that knows nothing of them would otherwise draw them over the picture. */
  unseen(): number {
    this.#unseen ??= this.#glb.add('materials', {
      name: 'collider',
      alphaMode: 'MASK',
      pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 0] },
    });
    return this.#unseen;
  }

  /** Adds the images of all the textures that were used. */
  async finish(): Promise<void> {
    for (const { index, texture, slot } of this.#textures.values()) {
      Object.assign(this.#glb.lists.textures[index], await this.#pictures.addImages(this.#glb, texture, slot));
    }
  }

  #add(material: Material): number {
    const orm = this.#texture(material, 'orm');
    return this.#glb.add('materials', {
      name: material.name,
      pbrMetallicRoughness: {
        baseColorFactor: [...material.color, material.opacity],
        baseColorTexture: this.#texture(material, 'color'),
        metallicFactor: material.metalness,
        roughnessFactor: material.roughness,
        metallicRoughnessTexture: orm,
      },
      normalTexture: this.#texture(material, 'normal'),
      occlusionTexture: orm,
      emissiveFactor: material.emissive,
      // Its factor is black, since a file shows the day. An engine turns it up at dusk.
      emissiveTexture: this.#texture(material, 'night'),
      alphaMode: material.alphaMode,
      doubleSided: material.doubleSided,
    });
  }

  #texture({ textures }: Material, slot: TextureSlot): { index: number } | undefined {
    const texture = textures[slot];
    if (!texture) return undefined;
    this.#sampler ??= this.#glb.add('samplers', { magFilter: LINEAR, minFilter: LINEAR_MIPMAP_LINEAR });
    const index = this.#textures.get(texture.key)?.index ?? this.#glb.add('textures', { sampler: this.#sampler });
    this.#textures.set(texture.key, { index, texture, slot });
    return { index };
  }
}
