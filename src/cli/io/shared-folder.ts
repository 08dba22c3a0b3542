import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withFile } from './file-error.ts';
import { makeFolder } from './make-folder.ts';

// Shards on many machines may write to one folder, where a process's id says nothing of who owns a draft. They need no
// lock, since whoever writes a file gives it the same bytes.

const DRAFT = /^\.(.+)\.[\da-f-]{36}\.tmp$/;

/** Puts a whole file in place. One that is there already is finished or retouched, and stays unless `force` is set. */
export function writeOnce(folder: string, name: string, content: Uint8Array | string, force?: boolean): void {
  const [file, draft] = [join(folder, name), join(folder, `.${name}.${randomUUID()}.tmp`)];
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const isThere = () => existsSync(file) && (!force || readFileSync(file).equals(bytes));
  withFile(file, () => {
    if (isThere()) return;
    try {
      writeFileSync(draft, bytes, { flag: 'wx', flush: true });
      renameSync(draft, file);
    } catch (error) {
      rmSync(draft, { force: true });
      // Another shard may have finished the same file, and swept this draft away.
      if (!isThere()) throw error;
    }
  });
}

/** Makes the folder, without the `stale` files. */
export function clearFolder(folder: string, stale: readonly string[]): void {
  makeFolder(folder);
  for (const file of stale.map((name) => join(folder, name))) withFile(file, () => rmSync(file, { force: true }));
}

/** Removes what killed runs left of files that have since been finished. */
export function sweepDrafts(folder: string): void {
  const names = new Set(withFile(folder, () => readdirSync(folder)));
  for (const name of names) if (names.has(DRAFT.exec(name)?.[1] ?? '')) rmSync(join(folder, name), { force: true });
}
