import { build } from 'esbuild';
import { inRoot } from './root.ts';

/** Writes the command line as a few large files, which Node loads much sooner than hundreds of small ones. */
export async function buildCli(outDir: string): Promise<void> {
  await build({
    entryPoints: [inRoot('src/cli/main.ts'), inRoot('src/cli/workers/*.ts')],
    outbase: inRoot('src/cli'),
    outdir: outDir,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
}
