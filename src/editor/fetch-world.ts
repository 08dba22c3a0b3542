import { config } from 'zod';
import { namedFiles } from '../document/named-files.ts';
import type { BuildRequest } from './builder.ts';

async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url, { cache: 'no-store' }).catch((cause) => {
    throw new Error('The server does not answer. Start "roadloom edit" again, then press Reload.', { cause });
  });
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  // Our server explains a refusal in plain text; another may send a whole page.
  const explains = response.headers.get('content-type')?.startsWith('text/plain');
  throw new Error((explains && (await response.text())) || `${url} could not be loaded (${response.status}).`);
}

/** The world beside the page, and the files that it names. */
export async function fetchWorld(): Promise<BuildRequest> {
  // zod tries `eval` as the schemas load, which the page's security policy would report as an error.
  config({ jitless: true });
  const { parseWorld } = await import('../document/parse-world.ts');
  const world = parseWorld(await fetchBytes('world.json'), { file: 'world.json' });
  const load = async (name: string) => [name, await fetchBytes(`files/${encodeURIComponent(name)}`)] as const;
  return { world, files: new Map(await Promise.all(namedFiles(world).map(load))) };
}
