import type { GLTF } from '@gltf-transform/core';
import { listOf } from '../../core/collections/group-by.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { GlbWriter, ListName } from './glb-writer.ts';
import { QUANTIZATION } from './vertex-encoder.ts';

/** A mesh of the output, and where it stands in its model. */
export interface PlacedMesh {
  mesh: number;
  translation: number[];
  rotation: number[];
  scale: number[];
}

/** Extensions that only describe a surface or its numbers, and so survive being moved to another file. */
const KEPT_EXTENSIONS = /^KHR_(materials_(?!variants)|texture_transform|mesh_quantization)|^EXT_texture_webp/;

async function readModel(bytes: Uint8Array) {
  const [{ WebIO, Logger }, { ALL_EXTENSIONS }] = await Promise.all([
    import('@gltf-transform/core'),
    import('@gltf-transform/extensions'),
  ]);
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS.filter(({ EXTENSION_NAME }) => KEPT_EXTENSIONS.test(EXTENSION_NAME)));
  // The reader needs its data aligned, which a view into a larger buffer may not be.
  return { io, model: await io.readBinary(new Uint8Array(bytes)) };
}

function refuse(error: Error, file: string): never {
  const cause = `This model cannot be used: ${error.message.replace(/\.$/, '')}.`;
  throw new InputError({ cause, cure: 'Export it as one .glb, with its pictures inside, as PNG, JPEG or WebP.' }, file);
}

/** The same GLB, for an importer that lacks `KHR_mesh_quantization` and wants to be told which scene to show. */
export async function modelAsFloats(bytes: Uint8Array, file: string): Promise<Uint8Array> {
  const { io, model } = await readModel(bytes).catch((error) => refuse(error, file));
  const root = model.getRoot();
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    for (const semantic of primitive.listSemantics().filter((own) => /^(POSITION|NORMAL|TANGENT|TEXCOORD)/.test(own))) {
      const accessor = primitive.getAttribute(semantic);
      const values = listOf(accessor?.getCount() ?? 0, (i) => accessor?.getElement(i, [] as number[]) ?? []);
      accessor?.setArray(Float32Array.from(values.flat())).setNormalized(false);
    }
  }
  for (const extension of root.listExtensionsUsed()) if (extension.extensionName === QUANTIZATION) extension.dispose();
  root.setDefaultScene(root.getDefaultScene() ?? root.listScenes()[0]);
  return io.writeBinary(model);
}

/** Reads a model, and writes it again as still meshes with all their data in one buffer. */
async function normalise(bytes: Uint8Array) {
  const [{ Format, GLB_BUFFER }, { io, model }] = await Promise.all([import('@gltf-transform/core'), readModel(bytes)]);
  const root = model.getRoot();
  const meshes = root.listMeshes();
  const placed: PlacedMesh[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    const mesh = node.getMesh();
    if (!mesh) return;
    const [translation, rotation, scale] = [node.getWorldTranslation(), node.getWorldRotation(), node.getWorldScale()];
    const size = Math.hypot(...rotation);
    placed.push({ mesh: meshes.indexOf(mesh), translation, rotation: rotation.map((value) => value / size), scale });
  });
  if (placed.length === 0) throw new Error('its scene has no mesh');
  for (const primitive of meshes.flatMap((mesh) => mesh.listPrimitives())) {
    const skinning = primitive.listSemantics().filter((semantic) => /^(JOINTS|WEIGHTS)_/.test(semantic));
    for (const semantic of skinning) primitive.setAttribute(semantic, null);
  }
  const { json, resources } = await io.writeJSON(model, { format: Format.GLB });
  return { placed, json, binary: resources[GLB_BUFFER] };
}

/** Shifts the `index` of every texture that a material or its extensions refer to. */
function shiftTextures(holder: object, by: number): void {
  for (const [key, value] of Object.entries(holder)) {
    if (key === 'extras' || typeof value !== 'object' || value === null) continue;
    if (key.endsWith('Texture')) value.index += by;
    else shiftTextures(value, by);
  }
}

/** Appends another glTF's meshes and all that they use, renumbering what each refers to. */
function splice(glb: GlbWriter, json: GLTF.IGLTF, binary: Uint8Array): void {
  const before = Object.fromEntries(Object.entries(glb.lists).map(([name, list]) => [name, list.length]));
  const shift = <Key extends string>(holder: { [K in Key]?: number } | undefined, key: Key, list: ListName) => {
    if (holder?.[key] !== undefined) holder[key] = holder[key] + before[list];
  };
  for (const { byteOffset = 0, byteLength, byteStride, target } of json.bufferViews ?? []) {
    glb.addView(binary.subarray(byteOffset, byteOffset + byteLength), { byteStride, target });
  }
  for (const accessor of json.accessors ?? []) {
    for (const holder of [accessor, accessor.sparse?.indices, accessor.sparse?.values]) {
      shift(holder, 'bufferView', 'bufferViews');
    }
  }
  for (const image of json.images ?? []) shift(image, 'bufferView', 'bufferViews');
  for (const texture of json.textures ?? []) {
    shift(texture, 'source', 'images');
    shift(texture.extensions?.EXT_texture_webp as { source?: number } | undefined, 'source', 'images');
    shift(texture, 'sampler', 'samplers');
  }
  for (const material of json.materials ?? []) shiftTextures(material, before.textures);
  for (const primitive of (json.meshes ?? []).flatMap((mesh) => mesh.primitives)) {
    shift(primitive, 'indices', 'accessors');
    shift(primitive, 'material', 'materials');
    for (const attributes of [primitive.attributes, ...(primitive.targets ?? [])]) {
      for (const semantic of Object.keys(attributes)) shift(attributes, semantic, 'accessors');
    }
  }
  for (const name of ['accessors', 'images', 'samplers', 'textures', 'materials', 'meshes'] as const) {
    for (const object of json[name] ?? []) glb.add(name, object);
  }
  for (const name of json.extensionsUsed ?? []) glb.extensionsUsed.add(name);
  for (const name of json.extensionsRequired ?? []) glb.extensionsRequired.add(name);
}

/** Copies a user's GLB into the output, with its materials and pictures. Skins, animations and lights stay behind. */
export async function addUserModel(glb: GlbWriter, bytes: Uint8Array, file: string): Promise<PlacedMesh[]> {
  const { placed, json, binary } = await normalise(bytes).catch((error) => refuse(error, file));
  const firstMesh = glb.lists.meshes.length;
  splice(glb, json, binary);
  return placed.map((part) => ({ ...part, mesh: firstMesh + part.mesh }));
}
