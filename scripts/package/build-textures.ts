import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { halvedPng, ktx2Of, type TextureSlot } from '../../src/export/gltf/ktx2.ts';
import { BUILT_IN } from '../../src/scenery/materials/built-in.ts';
import type { Pixels } from '../../src/scenery/materials/material.ts';
import { inRoot } from './root.ts';

/** Several checkouts can share one. */
export const TEXTURE_CACHE = process.env.ROADLOOM_TEXTURE_CACHE ?? inRoot('node_modules/.cache/roadloom-ktx2');
const ENCODER = ['src/export/gltf/ktx2.ts', 'node_modules/ktx2-encoder/package.json'];

/** Encoding them all takes many seconds, so each is kept under a hash of all that makes it. */
async function keptKtx2(pixels: Pixels, slot: TextureSlot): Promise<Uint8Array> {
  const hash = createHash('sha256').update(`${slot} ${pixels.width}`).update(pixels.data);
  for (const file of ENCODER) hash.update(readFileSync(inRoot(file)));
  const [kept, draft] = [join(TEXTURE_CACHE, hash.digest('hex')), join(TEXTURE_CACHE, randomUUID())];
  if (!existsSync(kept)) {
    writeFileSync(draft, (await ktx2Of(pixels, slot)) as Uint8Array);
    renameSync(draft, kept);
  }
  return readFileSync(kept);
}

/** Makes the built-in textures for the command line, which would otherwise spend seconds on them in every build. */
export async function buildTextures(cliDir: string): Promise<void> {
  const folder = join(cliDir, 'textures');
  for (const made of [folder, TEXTURE_CACHE]) mkdirSync(made, { recursive: true });
  for (const { textures = {} } of BUILT_IN.values()) {
    for (const [slot, texture] of Object.entries(textures)) {
      if (!texture?.pixels) continue;
      const stem = join(folder, texture.key);
      writeFileSync(`${stem}.png`, texture.bytes());
      writeFileSync(`${stem}.half.png`, halvedPng(texture.pixels()));
      writeFileSync(`${stem}.ktx2`, await keptKtx2(texture.pixels(), slot as TextureSlot));
    }
  }
}
