import { readFileSync } from 'node:fs';
import { build, type Plugin } from 'esbuild';
import { writeLicences } from './licences.ts';
import { inRoot } from './root.ts';

/** Every build loads these, and as some two hundred files they would take longer than building a road. */
const BUNDLED = new Set([
  '@kninnug/constrainautor',
  'adler-32',
  'clipper2-ts',
  'd3-contour',
  'delaunator',
  'earcut',
  'fast-png',
  'fastest-levenshtein',
  'fflate',
  'flatbush',
  'flatqueue',
  'jsonc-parser',
  'robust-predicates',
  'zod',
]);

/** Zod's messages in fifty other languages are half of its bytes. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup({ onLoad }) {
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: `export { default as en } from './en.js';` }));
  },
};

/** Writes the command line as a few large files, which Node loads much sooner than hundreds of small ones. */
export async function buildCli(outDir: string): Promise<void> {
  const { dependencies } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
  const { metafile } = await build({
    absWorkingDir: inRoot(''),
    entryPoints: [inRoot('src/cli/main.ts'), inRoot('src/cli/workers/*.ts')],
    outbase: inRoot('src/cli'),
    outdir: outDir,
    bundle: true,
    splitting: true,
    // A bundle's constants become variables, unless they are written in where they are used.
    minifySyntax: true,
    external: Object.keys(dependencies).filter((name) => !BUNDLED.has(name)),
    mainFields: ['module', 'main'],
    plugins: [englishOnly],
    metafile: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
  writeLicences(metafile, outDir);
}
