import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { inRoot } from './package/root.ts';

const SOURCE = inRoot('src/editor');

/** Writes the editor as a static site, with three.js inside it. */
export async function buildEditor(outDir: string): Promise<void> {
  await build({
    entryPoints: ['main.ts', 'worker.ts'].map((name) => join(SOURCE, name)).filter((path) => existsSync(path)),
    outdir: outDir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
  });
  for (const name of readdirSync(SOURCE).filter((name) => /\.(html|css|svg)$/.test(name))) {
    copyFileSync(join(SOURCE, name), join(outDir, name));
  }
}
