import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildEditor } from '../build-editor.ts';
import { buildCli } from './build-cli.ts';
import { buildTextures } from './build-textures.ts';
import { areKernelsFresh, writeKernels } from './kernels.ts';
import { inRoot } from './root.ts';

/** The library keeps a file for each module, so that a user's bundler can drop what is not used. */
function buildLibrary(outDir: string) {
  const tsc = inRoot('node_modules/typescript/bin/tsc');
  return promisify(execFile)(process.execPath, [tsc, '-p', inRoot('tsconfig.build.json'), '--outDir', outDir]);
}

/** Writes all that the package ships in `dist`. */
export async function buildPackage(dist: string): Promise<void> {
  if (!areKernelsFresh()) await writeKernels();
  rmSync(dist, { recursive: true, force: true });
  const cli = join(dist, 'cli');
  await Promise.all([buildLibrary(dist), buildTextures(cli), buildCli(cli), buildEditor(join(dist, 'editor'))]);
}
