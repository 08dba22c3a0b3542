import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { writeLicences } from './package/licences.ts';
import { inRoot } from './package/root.ts';

const SOURCE = inRoot('src/editor');
const ENTRIES = {
  main: 'main.ts',
  worker: 'building/worker.ts',
  files: 'files/worker.ts',
  graph: 'graph/preview/worker.ts',
  island: 'island/worker.ts',
  style: 'styles/index.css',
};
const DRACO_DECODER = 'draco_decoder.wasm';
const FIRST_EXAMPLE = 'harbour-town.json';

/** With no server of ours, the page opens `world.json`, and an empty `file.json` tells it that it cannot save there. */
function copyExamples(outDir: string): void {
  const names = readdirSync(inRoot('examples'))
    .filter((name) => name.endsWith('.json'))
    .sort();
  for (const name of names) copyFileSync(inRoot(`examples/${name}`), join(outDir, `example-${name}`));
  copyFileSync(inRoot(`examples/${FIRST_EXAMPLE}`), join(outDir, 'world.json'));
  writeFileSync(join(outDir, 'examples.json'), JSON.stringify(names));
  writeFileSync(join(outDir, 'file.json'), '{}');
}

/** Writes the editor as a static site, with three.js inside it. */
export async function buildEditor(outDir: string): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: inRoot(''),
    metafile: true,
    entryPoints: Object.fromEntries(Object.entries(ENTRIES).map(([name, path]) => [name, join(SOURCE, path)])),
    outdir: outDir,
    bundle: true,
    splitting: true,
    minify: true,
    // glTF-Transform and Draco ask for these only when they run in Node.
    external: ['node:fs', 'node:path', 'fs', 'path'],
    format: 'esm',
    target: 'es2023',
  });
  copyFileSync(join(SOURCE, 'index.html'), join(outDir, 'index.html'));
  writeFileSync(join(outDir, 'own-nodes.js'), 'export default [];\n');
  copyFileSync(createRequire(import.meta.url).resolve(`draco3d/${DRACO_DECODER}`), join(outDir, DRACO_DECODER));
  copyExamples(outDir);
  writeLicences(metafile, outDir);
}
