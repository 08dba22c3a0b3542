// A rename moves one file at a time, and a folder that holds the user's files too cannot be swapped as a whole. So each
// name first becomes a link, through one pointer, to the file that it already was. Turning that pointer changes them
// all at once, and the files then take the place of the links. Where a disk has no links, the old files all move out
// before the new ones move in: a kill can then leave some missing until the next run, but never a mixture.

import { randomUUID } from 'node:crypto';
import {
  createWriteStream,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { copyFile, link } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileError, withFile } from './file-error.ts';
import { type Content, inRuns, sweepDrafts } from './write-file.ts';

/** A stage is a hidden folder, inside the one that is written, that holds the old files and the new. */
const STAGE_PREFIX = '.roadloom-stage-';
const [OLD, NEW, POINTER, SPARE] = ['old', 'new', 'current', 'link'];
/** What a disk says that has no links, such as FAT, or that will not link this file. */
const NO_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EMLINK'];

/** A GLB comes in thousands of pieces, and those that are queued go to the disk in one call. */
const QUEUED_BYTES = 2 ** 23;

const throughPointer = (stage: string, name: string) => join(basename(stage), POINTER, name);

function putLink(stage: string, target: string, path: string): void {
  symlinkSync(target, join(stage, SPARE));
  renameSync(join(stage, SPARE), path);
}

/** False where the disk cannot make the link. Windows keeps links for administrators. */
function tryToLink(make: () => void): boolean {
  try {
    if (process.platform !== 'win32') make();
    return process.platform !== 'win32';
  } catch (error) {
    if (NO_LINKS.includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

function turnPointer(stage: string, names: readonly string[]): void {
  const hasLinks = tryToLink(() => putLink(stage, OLD, join(stage, POINTER)));
  for (const name of names) {
    const [path, old] = [join(dirname(stage), name), join(stage, OLD, name)];
    if (existsSync(path) && !(hasLinks && tryToLink(() => linkSync(realpathSync(path), old)))) renameSync(path, old);
    if (hasLinks) putLink(stage, throughPointer(stage, name), path);
  }
  if (hasLinks) putLink(stage, NEW, join(stage, POINTER));
  else renameSync(join(stage, NEW), join(stage, POINTER));
}

/** Moves in the files that the pointer shows, however far a switch had come, and removes the stage. */
function settle(stage: string): void {
  const folder = dirname(stage);
  const isLink = (name: string) => lstatSync(join(folder, name), { throwIfNoEntry: false })?.isSymbolicLink();
  const isOurLink = (name: string) => isLink(name) && readlinkSync(join(folder, name)) === throughPointer(stage, name);
  const shown = [POINTER, OLD].map((name) => join(stage, name)).find((path) => existsSync(path));
  for (const name of shown ? readdirSync(shown) : []) {
    // A file that somebody has put there since a kill stays.
    if (isOurLink(name) || !existsSync(join(folder, name))) renameSync(join(shown ?? '', name), join(folder, name));
  }
  for (const name of readdirSync(folder).filter(isOurLink)) rmSync(join(folder, name));
  // The old files go first, so that a kill halfway through cannot make them look like the ones to keep.
  for (const path of [join(stage, OLD), stage]) rmSync(path, { recursive: true, force: true });
}

/** Finishes or undoes what killed runs left in a folder. The caller must hold its lock. */
export function settleStages(folder: string): void {
  withFile(folder, () => {
    for (const name of readdirSync(folder)) if (name.startsWith(STAGE_PREFIX)) settle(join(folder, name));
    sweepDrafts(folder);
  });
}

/** A file that is on the disk already stays where it is too, so that a kill loses nothing. */
async function put(content: Content | { path: string }, file: string): Promise<void> {
  if (!('path' in content)) await pipeline(inRuns(content), createWriteStream(file, { highWaterMark: QUEUED_BYTES }));
  else await link(content.path, file).catch(() => copyFile(content.path, file));
}

/**
 * Writes all the files beside their places, then moves them in and takes the `stale` ones away as one step.
 * On a failure the folder stays as it was. The caller must hold its lock.
 */
export async function switchFiles(
  folder: string,
  files: ReadonlyMap<string, Content | { path: string }>,
  stale: readonly string[],
): Promise<void> {
  const stage = join(folder, STAGE_PREFIX + randomUUID());
  try {
    withFile(folder, () => {
      for (const path of [stage, join(stage, OLD), join(stage, NEW)]) mkdirSync(path);
    });
    for (const [name, content] of files) {
      await put(content, join(stage, NEW, name)).catch((error) => {
        throw fileError(error, join(folder, name));
      });
    }
    withFile(folder, () => turnPointer(stage, [...files.keys(), ...stale]));
  } finally {
    withFile(folder, () => settle(stage));
  }
}
