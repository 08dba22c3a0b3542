import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { StoredTextures } from '../export/gltf/pictures.ts';

const FOLDER = new URL('textures/', import.meta.url);

/** The built-in textures as the package ships them. There are none where the command line runs from its source. */
export function shippedTextures(): StoredTextures {
  const files = new Set(existsSync(FOLDER) ? readdirSync(FOLDER) : []);
  return (name) => (files.has(name) ? readFileSync(new URL(name, FOLDER)) : undefined);
}
