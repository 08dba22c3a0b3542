import { extname } from 'node:path';
import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Generated, Request } from './request.ts';

/** A module that makes worlds. Only the one that is called gets loaded. */
type Loader = () => Promise<{ generate(request: Request): Generated | Promise<Generated> }>;

export const PRESETS: Record<string, [summary: string, load: Loader]> = {
  countryside: ['farmland, hills, rivers and villages, with roads that find their way', () => import('./graph.ts')],
  island: ['mountains, rivers, realms, and towns joined by roads', () => import('./island.ts')],
  town: ['main roads, side streets, cul-de-sacs and buildings', () => import('./town.ts')],
};

/** By the ending of the file's name. */
const FILE_KINDS: Record<string, Loader> = {
  '.json': () => import('./graph.ts'),
  ...Object.fromEntries(['.ts', '.mts', '.js', '.mjs'].map((ending) => [ending, () => import('./script.ts')])),
};

function loaderFor(source: string): Loader {
  if (Object.hasOwn(PRESETS, source)) return PRESETS[source][1];
  const load = FILE_KINDS[extname(source).toLowerCase()];
  if (load) return load;
  const presets = Object.keys(PRESETS);
  const choices = `Name a preset (${presets.join(', ')}), or a file that ends in ${Object.keys(FILE_KINDS).join(', ')}.`;
  const cause = `${quote(source)} is not a preset, a graph or a script.`;
  throw new InputError({ cause, cure: suggest(source, presets, choices) });
}

export async function generateFrom(request: Request): Promise<Generated> {
  return (await loaderFor(request.source)()).generate(request);
}
