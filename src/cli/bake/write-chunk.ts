import { joined } from '../../core/input/bytes.ts';
import { glbFiles } from '../../export/gltf/glb-files.ts';
import { lanesPieces } from '../../export/gltf/json-files.ts';
import type { GlbFilesOptions } from '../../export/gltf/options.ts';
import type { Chunk } from '../../pipeline/endless/chunk.ts';
import { chunkName } from '../../pipeline/endless/grid.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { emptyBuild } from '../../world/built/built-world.ts';
import { WORLD_DETAILS } from '../../world/built/details.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import { writeOnce } from '../io/shared-folder.ts';
import { shippedTextures } from '../shipped-textures.ts';
import { filesOf } from './manifest.ts';

export interface ChunkToWrite {
  chunk: Chunk;
  folder: string;
  options: GlbFilesOptions;
  /** Whether to replace textures that differ from this version's. */
  force?: boolean;
}

/** Writes a chunk's textures, its lanes and then its GLB, so a GLB that exists has all that it needs. */
export async function writeChunk({ chunk, folder, options, force }: ChunkToWrite): Promise<void> {
  const built: BuiltWorld = { ...emptyBuild({ ...EMPTY_WORLD, name: chunkName(chunk) }), ...chunk };
  const { world, beside } = await glbFiles(built, options, shippedTextures());
  const { glb, lanes } = filesOf(chunk);
  beside.delete(WORLD_DETAILS);
  for (const [name, bytes] of beside) writeOnce(folder, name, bytes, force);
  writeOnce(folder, lanes, [...lanesPieces(built, chunk.approaches)].join(''));
  writeOnce(folder, glb, joined(world));
}
