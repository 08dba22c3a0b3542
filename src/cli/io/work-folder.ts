// An unfinished split build keeps its files in a hidden folder, which is named after a digest of all that they depend on.
// So no build can take up another's, and shards need no lock. A region is finished once its list of digests is there.

import { existsSync, linkSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Digests, digestOf, digestOfFile } from './digests.ts';
import { withFile } from './file-error.ts';
import { writeOnce } from './shared-folder.ts';

const WORK_PREFIX = '.roadloom-split-';
const DONE = '.done';
const SOURCE_LETTERS = 32;

export interface WorkFolder {
  work: string;
  /** Whether finished files also appear in the build folder at once. They do where it holds no other build. */
  showsFiles: boolean;
}

/** `files` belong to the build, and `notes` only to its making. */
type RegionDigests = Record<'files' | 'notes', Digests>;

export const workFolderIn = (folder: string, source: string) =>
  join(folder, WORK_PREFIX + source.slice(0, SOURCE_LETTERS));

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export const workFoldersIn = (folder: string) =>
  namesIn(folder).flatMap((name) => (name.startsWith(WORK_PREFIX) ? join(folder, name) : []));

export const removeWorkFolder = (work: string) => withFile(work, () => rmSync(work, { recursive: true, force: true }));

export function finishRegion(
  { work, showsFiles }: WorkFolder,
  region: string,
  files: ReadonlyMap<string, Uint8Array>,
  notes: ReadonlyMap<string, Uint8Array>,
): void {
  const written = (own: ReadonlyMap<string, Uint8Array>): Digests => {
    for (const [name, bytes] of own) writeOnce(work, name, bytes, true);
    return Object.fromEntries([...own].map(([name, bytes]) => [name, digestOf([bytes])]));
  };
  const digests: RegionDigests = { files: written(files), notes: written(notes) };
  writeOnce(work, region + DONE, JSON.stringify(digests), true);
  for (const name of showsFiles ? files.keys() : []) {
    try {
      linkSync(join(work, name), join(work, '..', name));
    } catch {
      // A link replaces nothing. Where the name is taken, or the disk has no links, the last step puts the file in place.
    }
  }
}

function digestsIn(work: string, done: string): RegionDigests | undefined {
  try {
    const { files, notes } = JSON.parse(readFileSync(join(work, done), 'utf8'));
    return Object.keys({ ...files, ...notes }).every((name) => name === basename(name)) ? { files, notes } : undefined;
  } catch {
    return undefined;
  }
}

export const isListed = (work: string, region: string) => existsSync(join(work, region + DONE));

/** Whether all that a region wrote is there, and unchanged. */
export async function isFinished(work: string, region: string): Promise<boolean> {
  const digests = digestsIn(work, region + DONE);
  for (const [name, digest] of Object.entries({ ...digests?.files, ...digests?.notes })) {
    if ((await digestOfFile(join(work, name))) !== digest) return false;
  }
  return digests !== undefined;
}

/** The files of the finished regions, in the order of their names. */
export function finishedFiles(work: string): [name: string, digest: string][] {
  const lists = namesIn(work).flatMap((name) => (name.endsWith(DONE) && digestsIn(work, name)) || []);
  return [...new Map(lists.flatMap(({ files }) => Object.entries(files ?? {})))].sort(([a], [b]) => (a < b ? -1 : 1));
}
