import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const KB = 1000;

/** What a page might import: each entry point whole, and some common parts of them. */
export const IMPORTS = [
  "* from 'roadloom'",
  "{ buildWorld, parseWorld } from 'roadloom'",
  "{ Spline, buildRibbon } from 'roadloom'",
  "* from 'roadloom/query'",
  "{ colliderSurface, Vehicle } from 'roadloom/query'",
  "* from 'roadloom/generate'",
  "{ findRoute } from 'roadloom/generate'",
  "* from 'roadloom/gltf'",
  "{ exportGlb } from 'roadloom/gltf'",
  "* from 'roadloom/opendrive'",
  "* from 'roadloom/three'",
];

/**
 * What an import costs a page, in kB, minified and gzipped: at once, and in chunks that load only when needed.
 * three.js is left out. `folder` is one from which `roadloom` resolves.
 */
export async function bundleSize(imported: string, folder: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export ${imported};`, resolveDir: folder },
    ...{
      bundle: true,
      minify: true,
      splitting: true,
      format: 'esm',
      platform: 'browser',
      external: ['three', 'node:*'],
    },
    ...{ absWorkingDir: folder, outdir: 'bundle', write: false, metafile: true, logLevel: 'error' },
  });
  const gzippedKb = (kinds: string[]) => {
    const reached = new Set(['bundle/stdin.js']);
    for (const name of reached) {
      for (const { path, kind, external } of metafile.outputs[name].imports) {
        if (kinds.includes(kind) && !external) reached.add(path);
      }
    }
    const files = outputFiles.filter(({ path }) => reached.has(`bundle/${basename(path)}`));
    return files.reduce((sum, { contents }) => sum + gzipSync(contents).length / KB, 0);
  };
  const atOnceKb = gzippedKb(['import-statement']);
  return { atOnceKb, laterKb: gzippedKb(['import-statement', 'dynamic-import']) - atOnceKb };
}
