import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../document/input-error.ts';
import { withFile } from './file-error.ts';
import { guardOutput, hasOurMark } from './overwrite.ts';
import { type Content, writeFiles } from './write-files.ts';

export const STANDARD_FILES = ['world.glb', 'lanes.json', 'map.png', 'report.json'] as const;
export type StandardFiles = Record<(typeof STANDARD_FILES)[number], Content>;

/** Files written on request. Some formats have no room for a mark, so the report lists a digest of each. */
export type ExtraFiles = ReadonlyMap<string, Uint8Array>;

const digestOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

export const digestsOf = (extras: ExtraFiles) =>
  extras.size > 0 ? Object.fromEntries([...extras].map(([name, bytes]) => [name, digestOf(bytes)])) : undefined;

/** The extra files of the last build that are still just as it wrote them, with their digests. */
function untouchedExtras(folder: string): Map<string, string> {
  const readIfAny = <T>(name: string, read: (bytes: Buffer) => T) => {
    try {
      return read(readFileSync(join(folder, name)));
    } catch {
      return undefined;
    }
  };
  const digests = readIfAny('report.json', (bytes) => JSON.parse(bytes.toString()).extraFiles) ?? {};
  const isUntouched = (name: string) => name === basename(name) && readIfAny(name, digestOf) === digests[name];
  return new Map(Object.entries<string>(digests).filter(([name]) => isUntouched(name)));
}

/** Refuses a folder that cannot take a build, before any work is spent. */
export function guardBuildFolder(folder: string, force?: boolean): void {
  if (withFile(folder, () => statSync(folder, { throwIfNoEntry: false }))?.isDirectory() === false) {
    throw new InputError({ cause: 'This is a file.', cure: 'Name a folder to build into.' }, folder);
  }
  for (const name of STANDARD_FILES) guardOutput(join(folder, name), force, hasOurMark);
}

/** Puts a build in place of the last one, and leaves every other file alone. */
export function writeBuildFolder(folder: string, standard: StandardFiles, extras: ExtraFiles, force?: boolean): void {
  guardBuildFolder(folder, force);
  const ours = untouchedExtras(folder);
  for (const name of extras.keys()) guardOutput(join(folder, name), force, () => ours.has(name));
  // An engine imports again whatever is written, so what has not changed is left as it is.
  const changed = [...extras].filter(([name, bytes]) => ours.get(name) !== digestOf(bytes));
  const files = new Map<string, Content>(changed.map(([name, bytes]) => [name, [bytes]]));
  for (const name of STANDARD_FILES) files.set(name, standard[name]);
  // What is left of the last build would no longer match this one.
  const stale = [...ours.keys()].filter((name) => !files.has(name) && !extras.has(name));
  writeFiles(folder, files, stale);
}
