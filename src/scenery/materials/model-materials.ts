// A piece or the user's ground becomes parts of the world, so its materials become materials of the world.

import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { srgbByte } from '../../world/built/color.ts';
import { glbChunks } from '../../world/built/glb-scene.ts';
import type { WorldMaterial } from '../../world/document/schema/look.ts';
import type { World } from '../../world/document/schema/world.ts';

/** The materials of one GLB as a world would define them, and the pictures that they name. */
interface ModelLooks {
  materials: Record<string, WorldMaterial>;
  files: WorldFiles;
}

const PICTURE_TYPES = ['image/png', 'image/jpeg'];

/** The name that a GLB's material has in a built world. */
export const modelMaterialName = (file: string, index: number) => `${file}#${index}`;

const hexOf = (linear: readonly number[]) =>
  `#${[0, 1, 2].map((i) => srgbByte(linear[i]).toString(16).padStart(2, '0')).join('')}`;

const looksIn = weaklyMemoized((bytes: Uint8Array) =>
  memoized((file: string): ModelLooks => {
    const { json, binary } = glbChunks(bytes);
    const files = new Map<string, Uint8Array>();
    function pictureOf(texture: { index: number } | undefined): string | undefined {
      if (!texture) return undefined;
      const source = json.textures?.[texture.index]?.source ?? -1;
      const { bufferView = -1, mimeType = '' } = json.images?.[source] ?? {};
      const view = json.bufferViews?.[bufferView];
      if (!view || !PICTURE_TYPES.includes(mimeType)) {
        const cause = 'A picture of this model is not inside it as a PNG or a JPEG.';
        throw new InputError({ cause, cure: 'Export it as one .glb, with pictures in those formats.' }, file);
      }
      const [name, { byteOffset = 0, byteLength }] = [`${file}#picture-${source}`, view];
      files.set(name, binary.subarray(byteOffset, byteOffset + byteLength));
      return name;
    }
    const entries = (json.materials ?? []).map((material, index): [string, WorldMaterial] => {
      const { pbrMetallicRoughness: pbr = {}, occlusionTexture, alphaMode, doubleSided } = material;
      const { baseColorFactor = [1, 1, 1, 1], metallicRoughnessTexture: packed } = pbr;
      // Without occlusion in it, that picture's red may be anything, and ours would take it for shadow.
      const isOrm = packed !== undefined && packed.index === occlusionTexture?.index;
      const own = {
        color: hexOf(baseColorFactor),
        opacity: alphaMode === 'BLEND' ? baseColorFactor[3] : undefined,
        cutOut: alphaMode === 'MASK' || undefined,
        doubleSided,
        roughness: pbr.roughnessFactor ?? 1,
        metalness: packed && !isOrm ? 0 : (pbr.metallicFactor ?? 1),
        colorFile: pictureOf(pbr.baseColorTexture),
        normalFile: pictureOf(material.normalTexture),
        ormFile: isOrm ? pictureOf(packed) : undefined,
      };
      return [modelMaterialName(file, index), own];
    });
    return { materials: Object.fromEntries(entries), files };
  }),
);

/** The looks of the GLB that a material's name points into, if it does. */
export function modelLooksFor(name: string, files: WorldFiles): ModelLooks | undefined {
  const file = name.slice(0, Math.max(0, name.lastIndexOf('#')));
  const bytes = files.get(file);
  const looks = bytes && looksIn(bytes)(file);
  return looks && Object.hasOwn(looks.materials, name) ? looks : undefined;
}

type WithModels = Pick<World, 'materials' | 'models' | 'terrain'> & Partial<Pick<World, 'nodes'>>;

/** The files whose materials a world uses as its own: its pieces and its ground. */
export function filesWithLooks({ models = {}, terrain, nodes = {} }: WithModels): string[] {
  const pieces =
    Object.keys(models).length === 0
      ? []
      : Object.values(nodes).flatMap(({ piece }) => (piece ? models[piece.model].file : []));
  return [...new Set([...pieces, ...(terrain?.kind === 'model' ? [terrain.file] : [])])];
}

/** A world's materials, with those of its ground and its pieces, for a reader that has only the exported files. */
export function withModelMaterials(world: WithModels, files: WorldFiles): World['materials'] {
  const own = filesWithLooks(world).map((file) => looksIn(files.get(file) as Uint8Array)(file).materials);
  return own.length > 0 ? Object.assign({}, ...own, world.materials) : world.materials;
}
