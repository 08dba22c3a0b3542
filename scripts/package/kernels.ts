import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { inRoot } from './root.ts';

const KERNELS_FILE = inRoot('src/core/kernels/simd-module.ts');
const FLAGS = ['--enable', 'simd', '--runtime', 'stub', '-O3', '--noAssert'];
/** A call spills every vector to the stack, so all helpers are inlined. */
const INLINE_ALL = 10_000;

function firstLine(): string {
  const sources = readdirSync(inRoot('assembly')).filter((name) => name.endsWith('.ts'));
  const text = sources.sort().map((name) => readFileSync(inRoot(`assembly/${name}`), 'utf8').replaceAll('\r', ''));
  const digest = createHash('sha256').update([...FLAGS, ...text].join('\n'));
  return `// Written by \`npm run kernels\` from the sources in assembly/, whose hash is ${digest.digest('hex').slice(0, 16)}.\n`;
}

export const areKernelsFresh = () =>
  existsSync(KERNELS_FILE) && readFileSync(KERNELS_FILE, 'utf8').replaceAll('\r', '').startsWith(firstLine());

/** Compiles `assembly/` to WebAssembly, and writes the module that holds it as text, which any bundler can carry. */
export async function writeKernels(): Promise<void> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  binaryen.setAlwaysInlineMaxSize(INLINE_ALL);
  let compiled: Uint8Array | undefined;
  const paths = ['index.ts', '--baseDir', inRoot('assembly'), '--outFile', 'kernels.wasm'];
  const { error, stderr } = await asc.main([...paths, ...FLAGS], {
    writeFile(_, contents) {
      compiled = contents as Uint8Array;
    },
  });
  if (error || !compiled) throw new Error(`The kernels do not compile.\n${stderr}`);
  const base64 = Buffer.from(compiled).toString('base64');
  writeFileSync(`${KERNELS_FILE}.new`, `${firstLine()}export const SIMD_MODULE: string =\n  '${base64}';\n`);
  renameSync(`${KERNELS_FILE}.new`, KERNELS_FILE);
}
