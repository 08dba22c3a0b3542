import {
  appendFileSync,
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { withFile } from './file-error.ts';
import { makeFolder } from './make-folder.ts';

/** A file's content, in pieces. */
export type Content = Iterable<Uint8Array | string>;

const TEXT_RUN = 2 ** 20;
const DRAFT = /^\..+\.roadloom-(\d+)\.tmp$/;

/** The same content with its short lines joined, since a write for each would be slow. */
export function* inRuns(content: Content): Content {
  let text = '';
  for (const piece of content) {
    if (typeof piece === 'string') text += piece;
    if (typeof piece === 'string' && text.length < TEXT_RUN) continue;
    if (text) yield text;
    text = '';
    if (typeof piece !== 'string') yield piece;
  }
  if (text) yield text;
}

function isAnotherRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the drafts that killed runs left behind. */
export function sweepDrafts(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const pid = entry.isFile() && DRAFT.exec(entry.name)?.[1];
    if (pid && !isAnotherRunning(Number(pid))) rmSync(join(folder, entry.name), { force: true });
  }
}

function writeDraft(draft: string, content: Content, mode: number | undefined): void {
  const descriptor = openSync(draft, 'wx');
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    for (const run of inRuns(content)) appendFileSync(descriptor, run);
    // This may be the only copy of a world, so it must outlast a power cut.
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a file beside its place, and moves it in once it is whole. A link stays a link, and permissions are kept. */
export function writeWhole(file: string, content: Content): void {
  const removeNewFolders = makeFolder(dirname(file));
  withFile(file, () => {
    const exists = existsSync(file);
    const path = exists ? realpathSync(file) : file;
    const draft = join(dirname(path), `.draft.roadloom-${process.pid}.tmp`);
    sweepDrafts(dirname(path));
    try {
      writeDraft(draft, content, exists ? statSync(path).mode : undefined);
      renameSync(draft, path);
    } catch (error) {
      if (existsSync(draft)) rmSync(draft);
      removeNewFolders();
      throw error;
    }
  });
}
