// Reads the files of a build folder, and says of each what went wrong.

import { damaged, InputError } from '../../core/input/input-error.ts';

/** Gives the bytes of a file of the build folder, by its name. */
export type ReadBuildFile = (name: string, signal?: AbortSignal) => Promise<Uint8Array>;

const SERVER_ERROR = 500;
const PAUSES_MS = [250, 1500];
const CURE = 'Give the folder that `roadloom build` wrote, with all its files. An older build must be made again.';

/** A network or a server may fail for a moment, so it is asked again after each of these pauses. */
async function fetchPatiently(url: string, signal?: AbortSignal, [pauseMs, ...later] = PAUSES_MS): Promise<Uint8Array> {
  let isFinal = false;
  try {
    const response = await fetch(url, { signal });
    // Many servers answer with their front page where they have no such file.
    if (response.ok && !response.headers.get('content-type')?.startsWith('text/html'))
      return new Uint8Array(await response.arrayBuffer());
    isFinal = response.status < SERVER_ERROR;
    throw new Error(`${response.url} answers ${response.ok ? 'with a web page' : response.status}`);
  } catch (error) {
    if (isFinal || signal?.aborted || pauseMs === undefined) throw error;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    return fetchPatiently(url, signal, later);
  }
}

export function fetchFrom(folder: string | URL): ReadBuildFile {
  const start = String(folder).replace(/([^/])$/, '$1/');
  return (name, signal) => fetchPatiently(start + encodeURIComponent(name), signal);
}

/** Reads a file and makes something of it. Whatever goes wrong is said of that file. */
export async function opened<Made>(
  read: ReadBuildFile,
  name: string,
  make: (bytes: Uint8Array) => Made,
  signal?: AbortSignal,
) {
  const bytes = await read(name, signal).catch((error: Error) => {
    throw signal?.aborted ? error : new InputError({ cause: `It cannot be read: ${error.message}.`, cure: CURE }, name);
  });
  return blamed(name, () => make(bytes), signal);
}

export async function blamed<Made>(name: string, make: () => Made, signal?: AbortSignal) {
  try {
    return await make();
  } catch (error) {
    if (signal?.aborted || (error instanceof InputError && error.file)) throw error;
    throw new InputError((error instanceof InputError ? error : damaged('It')).faults, name);
  }
}

export const parsed = (bytes: Uint8Array) => JSON.parse(new TextDecoder().decode(bytes));
