import { accessSync, constants, existsSync, mkdirSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../core/input/input-error.ts';
import { withFile } from './file-error.ts';

/** The folders on the way to this one that do not exist yet, outermost first. */
function missingFolders(folder: string): string[] {
  const missing: string[] = [];
  for (let path = resolve(folder); !existsSync(path) && path !== dirname(path); path = dirname(path)) {
    missing.unshift(path);
  }
  return missing;
}

/** Refuses a folder that cannot be written to or made, so that no work is spent first. */
export function checkWritable(folder: string): void {
  const [outermost] = missingFolders(folder);
  withFile(folder, () => accessSync(outermost === undefined ? folder : dirname(outermost), constants.W_OK));
}

function makeOne(path: string, folder: string): void {
  try {
    mkdirSync(path);
  } catch (error) {
    // Another run may have made it meanwhile.
    if (existsSync(path)) return;
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    throw new InputError({ cause: 'No folder can be made here.', cure: 'Write somewhere else.' }, folder);
  }
}

/**
 * Makes a folder one level at a time, since Node's recursive `mkdir` reports a read-only or full disk as a missing
 * file. Returns a function that removes the new folders again if they are still empty.
 */
export function makeFolder(folder: string): () => void {
  const missing = missingFolders(folder);
  for (const path of missing) withFile(folder, () => makeOne(path, folder));
  return () => {
    for (const path of missing.toReversed()) if (readdirSync(path).length === 0) rmdirSync(path);
  };
}
