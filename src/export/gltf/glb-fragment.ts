// A tile's surfaces are encoded apart from the file that they go into, perhaps on another thread, and then spliced in.

import { memoized } from '../../core/collections/memoized.ts';
import { resolveMaterial } from '../../scenery/materials/resolve-material.ts';
import type { GlbContents } from './glb-writer.ts';
import { LOD } from './lod.ts';
import type { MaterialSource, Materials } from './materials.ts';
import type { Output } from './primitives.ts';

/** Nodes, with their meshes and data. */
export interface GlbFragment extends GlbContents {
  roots: number[];
  /** Its `TileDetails`, as JSON. */
  details: string;
  /** The names of the materials that its primitives refer to. That of colliders has none. */
  materials: (string | undefined)[];
}

/** Numbers a fragment's materials, and leaves writing them to the file. */
export class NamedMaterials implements Materials {
  readonly names: GlbFragment['materials'] = [];
  readonly use: Materials['use'];
  readonly #indexOf = memoized((name: string | undefined) => this.names.push(name) - 1);

  constructor({ world, files }: MaterialSource) {
    this.use = memoized((name) => ({ material: resolveMaterial(name, world, files), index: this.#indexOf(name) }));
  }

  unseen(): number {
    return this.#indexOf(undefined);
  }
}

const shifted = (index: number | undefined, by: number) => (index === undefined ? undefined : index + by);

/** Adds a fragment to a file, renumbering what each of its objects refers to. Returns its roots. */
export function spliceFragment({ glb, materials }: Output, fragment: GlbFragment): number[] {
  const [nodes, meshes, accessors] = [glb.lists.nodes.length, glb.lists.meshes.length, glb.lists.accessors.length];
  const views = glb.addViewsOf(fragment);
  const indices = fragment.materials.map((name) =>
    name === undefined ? materials.unseen() : materials.use(name).index,
  );
  for (const accessor of fragment.lists.accessors) {
    accessor.bufferView = shifted(accessor.bufferView, views);
    glb.add('accessors', accessor);
  }
  for (const mesh of fragment.lists.meshes) {
    // Levels of detail share their attributes, so these are copied.
    mesh.primitives = mesh.primitives.map((primitive) => ({
      attributes: Object.fromEntries(Object.entries(primitive.attributes).map(([name, at]) => [name, at + accessors])),
      indices: shifted(primitive.indices, accessors),
      material: indices[primitive.material as number],
    }));
    glb.add('meshes', mesh);
  }
  for (const node of fragment.lists.nodes) {
    const coarser = node.extensions?.[LOD] as { ids: number[] } | undefined;
    if (coarser) coarser.ids = coarser.ids.map((id) => id + nodes);
    node.mesh = shifted(node.mesh, meshes);
    node.children &&= node.children.map((child) => child + nodes);
    glb.add('nodes', node);
  }
  return fragment.roots.map((root) => root + nodes);
}
