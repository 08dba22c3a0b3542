// A rename moves one file at a time. To change several at once, each name first becomes a link through one pointer to
// the file that it already was. Turning that pointer changes them all, and the files then take the place of the links.
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';

const [OLD, NEW, POINTER, SPARE] = ['old', 'new', 'current', 'link'];
/** What a disk says that has no links, such as FAT, or that will not link this file. */
const NO_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EMLINK'];

/** Where the new files wait, in a stage: a hidden folder inside the one that they are for. */
export const newFilesOf = (stage: string) => join(stage, NEW);

const throughPointer = (stage: string, name: string) => join(basename(stage), POINTER, name);

function putLink(stage: string, target: string, path: string): void {
  symlinkSync(target, join(stage, SPARE));
  renameSync(join(stage, SPARE), path);
}

/** Gives each old file a second name in the stage. False where the disk cannot; Windows keeps links for administrators. */
function keepOldFiles(stage: string, names: readonly string[]): boolean {
  if (process.platform === 'win32') return false;
  try {
    mkdirSync(join(stage, OLD));
    putLink(stage, OLD, join(stage, POINTER));
    for (const name of names) {
      const path = join(dirname(stage), name);
      if (existsSync(path)) linkSync(realpathSync(path), join(stage, OLD, name));
    }
    return true;
  } catch (error) {
    if (NO_LINKS.includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

/** Makes these names show the stage's new files, or nothing where it has none. `settleStage` completes it. */
export function switchFiles(stage: string, names: readonly string[]): void {
  const folder = dirname(stage);
  if (keepOldFiles(stage, names)) {
    for (const name of names) putLink(stage, throughPointer(stage, name), join(folder, name));
    putLink(stage, NEW, join(stage, POINTER));
  } else {
    for (const name of names) moveOrRemove(join(stage, NEW, name), join(folder, name));
  }
}

function moveOrRemove(from: string, to: string): void {
  if (existsSync(from)) renameSync(from, to);
  else rmSync(to, { force: true });
}

/** Replaces each link into the stage with the file that it shows, however far a switch had come. */
export function settleStage(stage: string): void {
  const folder = dirname(stage);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [path, target] = [join(folder, entry.name), throughPointer(stage, entry.name)];
    if (entry.isSymbolicLink() && readlinkSync(path) === target) moveOrRemove(join(folder, target), path);
  }
}
