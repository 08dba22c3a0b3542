import {
  appendFileSync,
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { constants } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { withFile } from './file-error.ts';
import { newFilesOf, settleStage, switchFiles } from './switch-files.ts';

/** A file's content, in pieces. */
export type Content = Iterable<Uint8Array | string>;

const TEXT_RUN = 2 ** 20;
const DRAFT = /^\..+\.roadloom-(\d+)\.tmp$/;
const stageOf = (folder: string) => join(folder, `.draft.roadloom-${process.pid}.tmp`);

function writePieces(path: string, content: Content, flushes: boolean): void {
  const descriptor = openSync(path, 'wx');
  try {
    let text = '';
    for (const piece of content) {
      if (typeof piece === 'string') text += piece;
      if (typeof piece === 'string' && text.length < TEXT_RUN) continue;
      if (text) appendFileSync(descriptor, text);
      text = '';
      if (typeof piece !== 'string') appendFileSync(descriptor, piece);
    }
    appendFileSync(descriptor, text);
    if (flushes) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function isAnotherRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes our drafts, and those that a killed run left behind. */
function sweepDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = DRAFT.exec(name)?.[1];
    if (!pid || isAnotherRunning(Number(pid))) continue;
    settleStage(join(folder, name));
    rmSync(join(folder, name), { force: true, recursive: true });
  }
}

function removeNewFolders(folder: string, firstMade: string | undefined): void {
  if (firstMade === undefined) return;
  for (let path = resolve(folder); path.length >= resolve(firstMade).length; path = dirname(path)) {
    if (readdirSync(path).length === 0) rmdirSync(path);
  }
}

/** A signal that has a listener waits for running code to end, so an interrupt cannot fall between two renames. */
function deferInterrupts(): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    if (process.listenerCount(signal) === 0) process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/**
 * Writes all the files beside their places, then moves them in and takes the `stale` ones away as one step.
 * On a failure the folder stays as it was.
 */
export function writeFiles(folder: string, files: ReadonlyMap<string, Content>, stale: readonly string[] = []): void {
  const firstMade = withFile(folder, () => mkdirSync(folder, { recursive: true }));
  withFile(folder, () => sweepDrafts(folder));
  const stage = stageOf(folder);
  const draftOf = (name: string) => join(newFilesOf(stage), name);
  const names = [...files.keys(), ...stale];
  const isOneFile = files.size === 1 && names.length === 1;
  try {
    withFile(isOneFile ? join(folder, names[0]) : folder, () => mkdirSync(newFilesOf(stage), { recursive: true }));
    for (const [name, content] of files) {
      // A lone file may be the only copy of a world, so it must outlast a power cut. A build can be made again.
      withFile(join(folder, name), () => writePieces(draftOf(name), content, isOneFile));
    }
    deferInterrupts();
    if (isOneFile) withFile(join(folder, names[0]), () => renameSync(draftOf(names[0]), join(folder, names[0])));
    else withFile(folder, () => switchFiles(stage, names));
  } catch (error) {
    sweepDrafts(folder);
    removeNewFolders(folder, firstMade);
    throw error;
  }
  withFile(folder, () => sweepDrafts(folder));
}
