// Loads TypeScript as the package ships it. tsx would rename every closure as it is made, which is very slow.
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

export function load(url, context, nextLoad) {
  if (!url.startsWith('file:') || !url.endsWith('.ts')) return nextLoad(url, context);
  const { code } = transformSync(readFileSync(new URL(url), 'utf8'), { loader: 'ts', format: 'esm', target: 'es2023' });
  return { format: 'module', source: code, shortCircuit: true };
}
