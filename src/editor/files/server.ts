import type { WorldFiles } from '../../world/built/built-world.ts';
import { namedFiles } from '../../world/document/named-files.ts';
import { parseWorld } from '../../world/document/parse-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { stringifyWorld } from '../../world/document/stringify-world.ts';

/** The file that the server lets the page write. */
export interface ServedFile {
  name: string;
  id: string;
  version: string;
}

const CHANGED_ON_DISK = 412;

const fileUrl = (name: string) => `files/${encodeURIComponent(name)}`;

async function ask(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { cache: 'no-store', ...init }).catch((cause) => {
    throw new Error('The server does not answer. Your work is kept in this browser: start "roadloom edit" again.', {
      cause,
    });
  });
  if (response.ok || response.status === CHANGED_ON_DISK) return response;
  // Our server explains a refusal in plain text; another may send a whole page.
  const explains = response.headers.get('content-type')?.startsWith('text/plain');
  throw new Error((explains && (await response.text())) || `${url} could not be loaded (${response.status}).`);
}

const fetchBytes = async (url: string) => new Uint8Array(await (await ask(url)).arrayBuffer());

/** The file that the page may save to. There is none on a static site, or for a map. */
export async function fetchServedFile(): Promise<ServedFile | undefined> {
  const file: Partial<ServedFile> = await (await ask('file.json')).json();
  return file.version === undefined ? undefined : (file as ServedFile);
}

/** A world beside the page, and the files that it names. */
export async function fetchWorld(url = 'world.json'): Promise<{ world: World; files: WorldFiles }> {
  const world = parseWorld(await fetchBytes(url), { file: url });
  const load = async (name: string) => [name, await fetchBytes(fileUrl(name))] as const;
  const files = new Map(await Promise.all(namedFiles(world).map(load)));
  const picture = world.underlay && (await load(world.underlay.file).catch(() => undefined));
  return { world, files: picture ? files.set(...picture) : files };
}

export const fetchExampleNames = async (): Promise<string[]> => (await ask('examples.json')).json();

/** Returns the file's new version; or nothing, if it was no longer `seenVersion` and so was left alone. */
export async function putWorld(world: World, seenVersion: string): Promise<string | undefined> {
  const response = await ask('world.json', {
    method: 'PUT',
    headers: { 'If-Match': seenVersion },
    body: stringifyWorld(world),
  });
  return response.ok ? response.text() : undefined;
}

export const putFile = (name: string, bytes: Uint8Array) => ask(fileUrl(name), { method: 'PUT', body: bytes.slice() });

/** Whether a file could be saved beside the world under a name: none has that name, or the one that has is the same. */
export async function isFreeFor(name: string, bytes: Uint8Array): Promise<boolean> {
  return (await ask(`free/${encodeURIComponent(name)}`, { method: 'PUT', body: bytes.slice() })).json();
}
