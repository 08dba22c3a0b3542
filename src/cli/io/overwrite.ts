import { statSync } from 'node:fs';
import { Option } from 'commander';
import { decodeText } from '../../document/decode-text.ts';
import { GENERATOR } from '../../document/generator.ts';
import { InputError } from '../../document/input-error.ts';
import { withFile } from './file-error.ts';
import { fileSize, readHead } from './read-file.ts';

/** The mark as JSON, glTF, SVG and PNG each carry it. */
const MARK = new RegExp(`(generator"?[:=] ?"|Software\0)${GENERATOR}`);

export const forceOption = () => new Option('--force', 'replace a file that Roadloom did not write');

export const hasOurMark = (file: string) => MARK.test(readHead(file).toString('latin1'));

/** Whether a file starts as `stringifyWorld` starts one. */
export const isSavedWorld = (file: string) =>
  /^\{\s+("\$schema".*\s+)?"version": \d+,\s+"(name|credit|geo|driveOn|profiles|nodes)"/.test(
    decodeText(readHead(file)),
  );

/** Refuses to go on if writing here would destroy something: a folder, or a file that `isOurs` does not vouch for. */
export function guardOutput(file: string, force: boolean | undefined, isOurs = hasOurMark): void {
  if (!withFile(file, () => statSync(file, { throwIfNoEntry: false }))) return;
  if (fileSize(file) === 0 || force || isOurs(file)) return;
  const cure = 'Move it, choose another output, or add --force to replace it.';
  throw new InputError({ cause: 'This file is in the way, and Roadloom did not write it.', cure }, file);
}
