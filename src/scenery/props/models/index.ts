import { length2 } from '../../../core/geometry/vector.ts';
import { quote, suggest } from '../../../core/input/fault.ts';
import { InputError } from '../../../core/input/input-error.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import { checkModelReach, compressionIn, glbScene, modelTriangles } from '../../../world/built/glb-scene.ts';
import type { PropBatch, PropInstance, PropMesh, Triangles } from '../../../world/built/mesh.ts';
import { LIMITS } from '../../../world/document/limits.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { PARKED_CAR_MODELS } from '../cars/parked-cars.ts';
import { CROP_MODELS } from './crops.ts';
import { FIXTURE_MODELS } from './fixtures.ts';
import { PLANT_MODELS } from './plants.ts';
import { giveWaySign, lamp, post, railPost, signal, signalHead, stopSign } from './street-furniture.ts';
import { TRACKSIDE_MODELS } from './trackside.ts';
import { WARE_MODELS } from './wares.ts';

export { LAMP_LIGHT, SIGNAL_LAMP_RADIUS_M, SIGNAL_LAMPS } from './street-furniture.ts';

const MAKERS = new Map<string, () => PropMesh[]>(
  Object.entries({
    lamp,
    post,
    'rail-post': railPost,
    signal,
    'signal-head': signalHead,
    'stop-sign': stopSign,
    'give-way-sign': giveWaySign,
    ...PLANT_MODELS,
    ...CROP_MODELS,
    ...WARE_MODELS,
    ...FIXTURE_MODELS,
    ...TRACKSIDE_MODELS,
    ...PARKED_CAR_MODELS,
  }),
);

export const BUILT_IN_MODELS: readonly string[] = [...MAKERS.keys()];

const made = new Map<string, PropMesh[]>();

function builtInMeshes(model: string, otherNames: string[] = []): PropMesh[] {
  const meshes = made.get(model) ?? MAKERS.get(model)?.();
  if (!meshes) {
    const cure = suggest(model, [...BUILT_IN_MODELS, ...otherNames]);
    throw new InputError({ cause: `There is no model ${quote(model)}.`, cure });
  }
  made.set(model, meshes);
  return meshes;
}

/** All copies of a model: the world's own if it has one of that name, else the built-in one. */
export function propBatch(
  model: string,
  instances: PropInstance[],
  { models = {} }: Pick<World, 'models'> = {},
  files: WorldFiles = new Map(),
): PropBatch {
  if (!Object.hasOwn(models, model)) return { model, meshes: builtInMeshes(model, Object.keys(models)), instances };
  const { file, scale = 1 } = models[model];
  return {
    model,
    meshes: [],
    glb: glbBytes(file, files, `models.${model}.file`),
    instances: instances.map((instance) => ({ ...instance, scale: instance.scale * scale })),
  };
}

/** How far from its axis a built-in model reaches, at scale 1, in the part of it that is lower than `belowM`. */
export const reachOf = (model: string, belowM = Number.POSITIVE_INFINITY) =>
  reachOfMeshes(builtInMeshes(model), belowM);

export function reachOfMeshes(meshes: readonly Triangles[], belowM: number): number {
  let reachM = 0;
  for (const { positions: p, indices } of meshes) {
    for (let i = 0; i < indices.length; i++) {
      const from = indices[i] * 3;
      if (p[from + 1] > belowM) continue;
      for (let corner = i - (i % 3); corner < i - (i % 3) + 3; corner++) {
        const to = indices[corner] * 3;
        const share = p[to + 1] > belowM ? (belowM - p[from + 1]) / (p[to + 1] - p[from + 1]) : 1;
        const along = (axis: number) => p[from + axis] + (p[to + axis] - p[from + axis]) * share;
        reachM = Math.max(reachM, length2(along(0), along(2)));
      }
    }
  }
  return reachM;
}

const GLB_MAGIC = 0x46546c67;
const GLB_HEADER_BYTES = 12;

function glbBytes(file: string, files: WorldFiles, place: string): Uint8Array {
  const refusal = (cause: string, cure: string) =>
    new InputError({ place, cause: `The model ${quote(file)} ${cause}`, cure });
  const bytes = files.get(file);
  if (!bytes) throw refusal('was not loaded.', 'Put it beside the world file, or pass its bytes in `files`.');
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < GLB_HEADER_BYTES || header.getUint32(0, true) !== GLB_MAGIC) {
    throw refusal('is not binary glTF.', 'Export it as one .glb file.');
  }
  if (header.getUint32(8, true) > bytes.length) throw refusal('is cut short.', 'Copy or export it again.');
  if (compressionIn(bytes))
    throw refusal('is compressed.', 'Pass the files through `unpackModels` of `roadloom/gltf` first.');
  if (modelTriangles(bytes).length > 0) checkModelReach(glbScene(bytes), 1, LIMITS.modelReachM, file);
  return bytes;
}
