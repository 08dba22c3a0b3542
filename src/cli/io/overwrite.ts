import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../../core/input/input-error.ts';
import { withFile } from './file-error.ts';
import { checkWritable } from './make-folder.ts';
import { fileSize, isInput } from './read-file.ts';

export const forceOption = () =>
  new Option('--force', 'replace a file that this command did not write, or that has been changed since');

/** Refuses to replace or remove a file that this run reads. No flag allows that. */
export function guardInput(file: string): void {
  if (!isInput(file)) return;
  throw new InputError({ cause: 'This file is an input, and would be lost.', cure: 'Choose another output.' }, file);
}

/**
 * Refuses to go on if writing here would destroy something: a folder, an input, or a file for which `isUnchanged`
 * cannot vouch that it is just as `command` wrote it.
 */
export function guardOutput(
  file: string,
  command: string,
  force: boolean | undefined,
  isUnchanged: (file: string) => boolean,
): void {
  const exists = withFile(file, () => statSync(file, { throwIfNoEntry: false }));
  checkWritable(dirname(file));
  if (!exists) return;
  guardInput(file);
  if (fileSize(file) === 0 || force || isUnchanged(file)) return;
  const cause = `This file is in the way: "${command}" did not write it, or it has been changed since.`;
  throw new InputError({ cause, cure: 'Move it, choose another output, or add --force to replace it.' }, file);
}
