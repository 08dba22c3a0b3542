import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/input/input-error.ts';
import { jsonLines } from '../../export/gltf/json-files.ts';
import type { GlbFilesOptions } from '../../export/gltf/options.ts';
import type { Recipe } from '../../pipeline/endless/graph-source.ts';
import { CHUNK_M, type ChunkPlace, chunkName } from '../../pipeline/endless/grid.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { withFile } from '../io/file-error.ts';
import { checkWritable } from '../io/make-folder.ts';
import { guardInput } from '../io/overwrite.ts';
import { fileSize } from '../io/read-file.ts';
import { ownNodes } from '../own-nodes-data.ts';

export const MANIFEST = 'manifest.json';
const MANIFEST_VERSION = 1;
/** Raise it whenever the same graph gives other chunks than a release did, so that no folder mixes the two. */
const CHUNK_REVISION = 2;
const BAKED_FILE = /^(chunk_-?\d+_-?\d+\.(glb|lanes\.json)|texture_.+\.(png|jpg|ktx2)|manifest\.json)$/;

export const filesOf = (place: ChunkPlace) => ({
  glb: `${chunkName(place)}.glb`,
  lanes: `${chunkName(place)}.lanes.json`,
});

/** It depends on the call alone, so every shard writes the same one, before any chunk. */
export function manifestOf(recipe: Recipe, options: GlbFilesOptions, places: readonly ChunkPlace[], release: string) {
  const { graph, seed, driveOn = 'right', files = new Map() } = recipe;
  const hash = createHash('sha256').update(JSON.stringify([release, CHUNK_REVISION, graph, seed, driveOn, options]));
  for (const bytes of files.values()) hash.update(bytes);
  hash.update(ownNodes()?.digest ?? '');
  const head = { version: MANIFEST_VERSION, generator: GENERATOR, world: hash.digest('hex'), seed, driveOn };
  const chunks = places.map((place) => ({ ...place, ...filesOf(place) }));
  return [...jsonLines({ ...head, chunkM: CHUNK_M }, { chunks })].join('');
}

/** What a folder holds: the `kept` files of this very bake, or with `force` the `stale` ones of another. */
export function earlierBake(folder: string, manifest: string, force: boolean | undefined) {
  const found = withFile(folder, () => statSync(folder, { throwIfNoEntry: false }));
  if (found && !found.isDirectory()) {
    throw new InputError({ cause: 'This is a file.', cure: 'Name a folder to bake into.' }, folder);
  }
  checkWritable(folder);
  const names = found ? withFile(folder, () => readdirSync(folder)).filter((name) => BAKED_FILE.test(name)) : [];
  if (force) for (const name of names) guardInput(join(folder, name));
  const file = join(folder, MANIFEST);
  const isSameBake = () =>
    fileSize(file) === manifest.length && withFile(file, () => readFileSync(file, 'utf8')) === manifest;
  if (names.length === 0 || (existsSync(file) && isSameBake())) return { kept: new Set(names), stale: [] };
  if (!force) {
    const cause = `It holds ${names[0]}, which is not of this graph, seed, area, options and version.`;
    throw new InputError({ cause, cure: 'Choose another folder, or add --force to replace that bake.' }, folder);
  }
  // Textures stay, since one may be the user's. The manifest goes last: while it stands, it says whose the rest are.
  return { kept: new Set<string>(), stale: [...names.filter((name) => name.startsWith('chunk_')), MANIFEST] };
}
