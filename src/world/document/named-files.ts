import type { KeyPath } from '../../core/input/fault.ts';
import type { Graph } from './schema/graph.ts';
import type { World } from './schema/world.ts';

/** A file that a world names, and the key that names it. */
export interface NamedFile {
  name: string;
  path: KeyPath;
}

export function* graphMentions({ nodes }: Graph, within: KeyPath): Generator<NamedFile> {
  for (const [id, { settings }] of Object.entries(nodes)) {
    const name = settings?.file;
    if (typeof name === 'string') yield { name, path: [...within, 'nodes', id, 'settings', 'file'] };
  }
}

/** The files that a graph's nodes name in a setting called `file`. `createLandscape` needs their bytes. */
export const graphFiles = (graph: Graph): string[] => [
  ...new Set([...graphMentions(graph, [])].map(({ name }) => name)),
];

function* mentions({ models = {}, materials = {}, terrain }: World): Generator<NamedFile> {
  for (const [id, { file }] of Object.entries(models)) yield { name: file, path: ['models', id, 'file'] };
  for (const [id, material] of Object.entries(materials)) {
    for (const key of ['colorFile', 'normalFile', 'ormFile'] as const) {
      const name = material[key];
      if (name !== undefined) yield { name, path: ['materials', id, key] };
    }
  }
  if (terrain && 'file' in terrain) yield { name: terrain.file, path: ['terrain', 'file'] };
  if (terrain?.kind === 'graph') yield* graphMentions(terrain.graph, ['terrain', 'graph']);
}

export const fileMentions = (world: World): NamedFile[] => [...mentions(world)];

/** The files that a world names, such as models and pictures, relative to the world file. `buildWorld` needs their bytes. */
export const namedFiles = (world: World): string[] => [...new Set(fileMentions(world).map(({ name }) => name))];

/** A copy of the world with each file's name replaced. */
export function renameFiles(world: World, rename: (name: string) => string): World {
  const copy = { ...world, ...structuredClone({ models: world.models, materials: world.materials }) };
  if (world.terrain) copy.terrain = structuredClone(world.terrain);
  for (const { name, path } of mentions(world)) {
    const holder = path.slice(0, -1).reduce<object>((parent, key) => Reflect.get(parent, key), copy);
    Reflect.set(holder, path[path.length - 1], rename(name));
  }
  return copy;
}
