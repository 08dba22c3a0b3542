import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUILT_IN } from '../../src/scenery/materials/built-in.ts';

/** Draws the built-in textures for the command line, which would otherwise spend seconds on them in every build. */
export function buildTextures(cliDir: string): void {
  const folder = join(cliDir, 'textures');
  mkdirSync(folder, { recursive: true });
  for (const { textures = {} } of BUILT_IN.values()) {
    for (const texture of Object.values(textures)) {
      if (texture) writeFileSync(join(folder, `${texture.key}.png`), texture.bytes());
    }
  }
}
