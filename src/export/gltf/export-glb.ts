// These calls are kept apart from the writer in `glb-files.ts`, so that users' type checkers never load the types of its libraries.

import { joined } from '../../core/input/bytes.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { glbFiles } from './glb-files.ts';
import type { GlbFilesOptions, GlbOptions } from './options.ts';

/**
 * The bytes of `world.glb`: tiles with their surfaces, colliders and props, and every texture.
 *
 * @example
 * import { writeFileSync } from 'node:fs';
 * import { exportGlb } from 'roadloom/gltf';
 * writeFileSync('world.glb', await exportGlb(built));
 */
export async function exportGlb(built: BuiltWorld, options: GlbOptions = {}): Promise<Uint8Array> {
  return joined((await glbFiles(built, options)).world);
}

/** `world.glb` and the files of its tiles, textures and details, by name. They belong in one folder. */
export async function exportGlbFiles(
  built: BuiltWorld,
  options: GlbFilesOptions = {},
): Promise<Map<string, Uint8Array>> {
  const { world, beside } = await glbFiles(built, options);
  return new Map([['world.glb', joined(world)], ...beside]);
}
