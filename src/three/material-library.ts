import { normalMap, texture, uniform, uv, vec2, vec4, vertexColor } from 'three/tsl';
import {
  Color,
  DoubleSide,
  FrontSide,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MeshStandardNodeMaterial,
  type Texture,
  type Material as ThreeMaterial,
  Vector2,
  Vector3,
} from 'three/webgpu';
import type { Material, MaterialTexture } from '../scenery/materials/material.ts';
import { resolveMaterial } from '../scenery/materials/resolve-material.ts';
import { PATCHES, PAVED } from '../scenery/materials/weathering.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import type { Surface } from '../world/built/mesh.ts';
import { paintCoverage } from './paint-node.ts';
import { tableTexture } from './paint-table.ts';
import { paintRoad } from './road-nodes.ts';
import type { Weather } from './sky/weather.ts';
import { curbGrime, type Maps, patchiness, sampleMaps, wetted, worldNoise } from './surface-nodes.ts';
import { createNoiseTexture, createTexture } from './textures.ts';

export type WorldLooks = Pick<BuiltWorld, 'world' | 'files'>;

const ALPHA_CUTOFF = 0.5;
const WINDOW_LIGHT = 1.5;

/** Makes each of a world's materials and textures once, and frees them all together. */
export class MaterialLibrary {
  readonly wear = uniform(0);
  /** The user's pictures that are being decoded. */
  readonly loading: Promise<void>[] = [];
  readonly #wetness = uniform(0);
  readonly #windowLight = uniform(0);
  readonly #materials = new Map<string, ThreeMaterial>();
  readonly #textures = new Map<string, Texture>();
  readonly #looks: WorldLooks;
  readonly #useNodes: boolean;

  constructor({ world, files }: WorldLooks, useNodes: boolean) {
    this.#looks = { world, files };
    this.#useNodes = useNodes;
  }

  describe(name: string): Material {
    return resolveMaterial(name, this.#looks.world, this.#looks.files);
  }

  get(name: string, surface: Surface): ThreeMaterial {
    const key = `${surface} ${name}`;
    let made = this.#materials.get(key);
    if (!made) {
      const material = this.describe(name);
      const varies = this.#useNodes && (surface === 'road' || (surface in PATCHES && material.textures.color));
      made = varies ? this.#nodeMaterial(material, surface) : this.#standardMaterial(material, surface);
      this.#materials.set(key, made);
    }
    return made;
  }

  setWeather({ darkness, wetness }: Weather): void {
    this.#wetness.value = wetness;
    this.#windowLight.value = WINDOW_LIGHT * darkness;
    for (const material of this.#materials.values())
      if (material instanceof MeshStandardMaterial && material.emissiveMap)
        material.emissive.setScalar(this.#windowLight.value);
  }

  dispose(): void {
    for (const material of this.#materials.values()) material.dispose();
    for (const texture of this.#textures.values()) disposeTexture(texture);
    this.#materials.clear();
    this.#textures.clear();
  }

  #standardMaterial(material: Material, surface: Surface): MeshStandardMaterial {
    const { color: map = null, normal = null, orm = null, night = null } = this.#maps(material);
    const parameters = {
      ...commonParameters(material),
      color: new Color(...material.color),
      roughness: material.roughness,
      metalness: material.metalness,
      vertexColors: true,
      map,
      emissiveMap: night,
      normalMap: normal,
      // Green is up in glTF's maps, and v runs down.
      normalScale: new Vector2(1, -1),
      aoMap: orm,
      roughnessMap: orm,
      metalnessMap: orm,
      polygonOffset: surface === 'paint',
      polygonOffsetUnits: -4,
    };
    if (material.alphaMode !== 'MASK') return new MeshStandardMaterial(parameters);
    // Cut-outs are leaves, whose normals follow the crown and often face away: a sheen would turn them grey.
    return new MeshPhysicalMaterial({ ...parameters, specularIntensity: 0 });
  }

  #nodeMaterial(material: Material, surface: Surface): MeshStandardNodeMaterial {
    const noise = worldNoise(this.#texture('noise', createNoiseTexture));
    const maps = this.#maps(material);
    // Numbers go in as uniforms, so that materials of one kind compile to one program.
    const patches = uniform(new Vector2(...(material.textures.color ? (PATCHES[surface] ?? []) : [])));
    const sampled = sampleMaps(maps, material.irregular ? noise : undefined);
    let nodes = {
      ...sampled,
      color: sampled.color
        .mul(uniform(new Vector3(...material.color)))
        .mul(vertexColor().rgb)
        .mul(patchiness(noise, patches.x, patches.y)),
      roughness: sampled.roughness.mul(uniform(material.roughness)),
    };
    if (surface === 'curb') nodes.color = nodes.color.mul(curbGrime());
    if (surface === 'road') {
      const coverage = paintCoverage(this.#texture('blank paint table', tableTexture)).toVar();
      const [white, yellow, red] = ['white', 'yellow', 'red'].map((color) => this.describe(`paint-${color}`).color);
      const brittle = uniform(Number(material.brittle));
      nodes = paintRoad(nodes, { coverage, brittle, paints: { white, yellow, red }, wear: this.wear, noise });
    }
    if (PAVED.includes(surface)) nodes = wetted(nodes, noise, this.#wetness) as typeof nodes;
    const made = new MeshStandardNodeMaterial(commonParameters(material));
    if (maps.night) made.emissiveNode = texture(maps.night, uv()).rgb.mul(this.#windowLight);
    made.colorNode = vec4(nodes.color, nodes.alpha);
    made.roughnessNode = nodes.roughness;
    made.metalnessNode = nodes.metalness.mul(uniform(material.metalness));
    if (maps.orm) made.aoNode = nodes.occlusion;
    if (maps.normal) made.normalNode = normalMap(nodes.normal, vec2(1, -1));
    return made;
  }

  #maps({ textures }: Material): Maps {
    const load = (source: MaterialTexture | undefined, isColor: boolean) =>
      source &&
      this.#texture(`${isColor ? 'color' : 'data'} ${source.key}`, () => {
        const { texture, loaded } = createTexture(source, isColor);
        if (loaded) this.loading.push(loaded);
        return texture;
      });
    return {
      color: load(textures.color, true),
      normal: load(textures.normal, false),
      orm: load(textures.orm, false),
      night: load(textures.night, true),
    };
  }

  #texture(key: string, make: () => Texture): Texture {
    const texture = this.#textures.get(key) ?? make();
    this.#textures.set(key, texture);
    return texture;
  }
}

export function disposeTexture(texture: Texture): void {
  texture.dispose();
  if (typeof ImageBitmap !== 'undefined' && texture.image instanceof ImageBitmap) texture.image.close();
}

function commonParameters({ name, opacity, alphaMode, emissive, doubleSided }: Material) {
  return {
    name,
    opacity,
    transparent: alphaMode === 'BLEND',
    alphaTest: alphaMode === 'MASK' ? ALPHA_CUTOFF : 0,
    emissive: new Color(...emissive),
    side: doubleSided ? DoubleSide : FrontSide,
  };
}
