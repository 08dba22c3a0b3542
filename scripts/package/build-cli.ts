import { existsSync } from 'node:fs';
import { build } from 'esbuild';
import { inRoot } from './root.ts';

/** Writes the command line as a few large files, which Node loads much sooner than hundreds of small ones. */
export async function buildCli(outDir: string): Promise<void> {
  const workers = existsSync(inRoot('src/cli/workers')) ? [inRoot('src/cli/workers/*.ts')] : [];
  await build({
    entryPoints: [inRoot('src/cli/main.ts'), ...workers],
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
