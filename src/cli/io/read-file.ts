import { closeSync, existsSync, openSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../core/input/input-error.ts';
import { withFile } from './file-error.ts';

const MB = 2 ** 20;
const HEAD_BYTES = 4096;

/** The real paths of the files that this run reads. */
const inputs = new Set<string>();

const realPathOf = (file: string) => (existsSync(file) ? realpathSync.native(file) : resolve(file));

/** Keeps a file from being replaced or removed by this run. */
export const noteInput = (file: string) => void inputs.add(realPathOf(file));

export const isInput = (file: string) => inputs.has(realPathOf(file));

/** The size of a file. A device or a pipe is refused, since reading one might never end. */
export function fileSize(file: string): number {
  const stats = withFile(file, () => statSync(file));
  if (stats.isFile()) return stats.size;
  const cause = stats.isDirectory() ? 'This is a folder.' : 'This is a pipe or a device.';
  throw new InputError({ cause, cure: 'Name a file.' }, file);
}

/** Reads an input. */
export function readWhole(file: string, mostBytes: number): Uint8Array {
  noteInput(file);
  if (fileSize(file) > mostBytes) {
    const cause = `The file is beyond the limit of ${Math.round(mostBytes / MB)} MB.`;
    throw new InputError({ cause, cure: 'Cut it down to the part that you need.' }, file);
  }
  return withFile(file, () => readFileSync(file));
}

/** The start of a file, which is enough to tell its kind. */
export function readHead(file: string): Buffer {
  const head = Buffer.alloc(Math.min(HEAD_BYTES, fileSize(file)));
  return withFile(file, () => {
    const descriptor = openSync(file, 'r');
    try {
      return head.subarray(0, readSync(descriptor, head));
    } finally {
      closeSync(descriptor);
    }
  });
}
