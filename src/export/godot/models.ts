// The model of each prop, in a file that all tiles share.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { coarserProps } from '../../scenery/props/models/coarser.ts';
import type { Mesh, PropBatch, PropMesh } from '../../world/built/mesh.ts';
import { CornerRounding } from '../gltf/corner-rounding.ts';
import type { GlbExporter } from '../gltf/glb-exporter.ts';
import { tangentsOf } from '../gltf/tangents.ts';
import { modelAsFloats } from '../gltf/user-model.ts';
import { packVertices } from '../gltf/vertex-buffer.ts';
import { surfaceOf } from './array-mesh.ts';
import { describe, type Look, lookLink } from './looks.ts';
import { ORIGIN } from './placing.ts';
import { Link, type Properties } from './resource-file.ts';
import { pathIn, type SceneFiles } from './scene-files.ts';

const PLAIN = 'tint';
/** Godot's own levels of detail strip the leaves off a tree. The pictures stay inside the imported scene. */
const IMPORT_SETTINGS = `[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

nodes/use_name_suffixes=false
nodes/use_node_type_suffixes=false
meshes/generate_lods=false
gltf/embedded_image_handling=3
`;

/** Meshes in their own space as one buffer, which is only lent. `owners` has the number of each vertex's mesh. */
export function packModel(meshes: readonly Mesh[], repeatM = 1) {
  const pieces = meshes.map((mesh) => ({ mesh, indices: mesh.indices }));
  const buffer = packVertices(pieces, { origin: ORIGIN, grid: new CornerRounding() }, repeatM);
  return { ...buffer, owners: flattened(meshes, ({ indices }, i) => Array.from(new Set(indices), () => i)) };
}

/** One surface that holds the meshes of all levels of detail, of which the first is the finest. */
function levelledSurface(levels: { fromPixelM: number; meshes: PropMesh[] }[], look: Look, exporter: GlbExporter) {
  const { repeatM, textures } = describe(exporter, look.material);
  const meshes = levels.flatMap((level) => level.meshes);
  const buffer = packModel(meshes, repeatM);
  const colors = buffer.colors ?? new Uint8Array(4 * buffer.count).fill(0xff);
  // The shader takes a vertex with no opacity to have no texture.
  for (const [vertex, owner] of buffer.owners.entries())
    if (meshes[owner].material !== look.material) colors[4 * vertex + 3] = 0;
  let end = 0;
  const [finest, ...coarser] = levels.map(({ fromPixelM, meshes: own }) => {
    const first = end;
    for (const { indices } of own) end += indices.length;
    return { fromPixelM, indices: buffer.indices.subarray(first, end) };
  });
  const tangents = textures.normal && buffer.uvs && tangentsOf(buffer, buffer.uvs);
  return surfaceOf({ ...buffer, colors, tangents, indices: finest.indices, levels: coarser }, lookLink(look));
}

/** A built-in model. Its plain parts join its cut-out ones, so that a tree is one draw call and not two. */
export function addBuiltInModel(scene: SceneFiles, exporter: GlbExporter, { model, meshes }: PropBatch, looks: Look[]) {
  const cutOut = meshes.find(({ material }) => describe(exporter, material).alphaMode === 'MASK')?.material;
  const drawnWith = ({ material }: PropMesh) => (material === PLAIN && cutOut) || material;
  const isDrawn = (mesh: PropMesh | undefined): mesh is PropMesh => mesh !== undefined && mesh.indices.length > 0;
  const levels = [{ fromPixelM: 0, meshes }, ...coarserProps(model, meshes)];
  const _surfaces = Array.from(groupBy(meshes.filter(isDrawn), drawnWith).keys(), (material): Properties => {
    const own = levels
      .map((level) => ({
        ...level,
        meshes: level.meshes.filter(isDrawn).filter((mesh) => drawnWith(mesh) === material),
      }))
      .filter((level) => level.meshes.length > 0);
    looks.push({ surface: 'prop', material });
    return levelledSurface(own, { surface: 'prop', material }, exporter);
  });
  return scene.addResource(pathIn('models', model, 'res'), 'ArrayMesh', { _surfaces });
}

/** A model of the user's own stays a GLB, which Godot imports with its materials. */
export async function addOwnModel(scene: SceneFiles, { source }: GlbExporter, model: string, glb: Uint8Array) {
  const path = pathIn('models', model, 'glb');
  scene.files.set(path, await modelAsFloats(glb, source.world.models?.[model]?.file ?? model));
  scene.addText(`${path}.import`, IMPORT_SETTINGS);
  return new Link('PackedScene', path);
}
