// Files that a build puts into somebody's project, where they and their tools may change them. A hidden ledger keeps the
// digest of each as it was written, which is how a later build knows what it may replace.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { InputError } from '../../core/input/input-error.ts';
import { digestOf } from './digests.ts';
import { withFile } from './file-error.ts';
import { guardInput, guardOutput } from './overwrite.ts';
import { writeWhole } from './write-file.ts';

const LEDGER = '.roadloom.json';
/** Version control may give these other line endings, which is no change. */
const TEXT_FILE = /\.(gd|gdshader|gdshaderinc|tscn|cfg|import)$/;

/**
 * What happens to a file that has been changed. A `built` one stops the build, since it must match the others. The user's
 * `own` one stays. A `seed` is only ever written where there is none, because a tool takes it over.
 */
export type FileRole = 'built' | 'own' | 'seed';

type Digests = Map<string, string>;

const digestAs = (name: string, bytes: Uint8Array) =>
  digestOf([TEXT_FILE.test(name) ? new TextDecoder().decode(bytes).replaceAll('\r\n', '\n') : bytes]);

/** A ledger may come with somebody else's project, so it is trusted only inside its folder. */
const isInside = (name: string) => !/[\\:]/.test(name) && posix.resolve('/folder', name) === `/folder/${name}`;

function ledgerIn(folder: string): Digests {
  const file = join(folder, LEDGER);
  if (!existsSync(file)) return new Map();
  const bytes = withFile(file, () => readFileSync(file));
  try {
    const { files } = JSON.parse(new TextDecoder().decode(bytes));
    return new Map(Object.entries<string>(files).filter(([name]) => isInside(name)));
  } catch {
    const cause = 'This list of the files that a build wrote is damaged, as by a merge.';
    throw new InputError({ cause, cure: 'Restore it, or delete it and build again with --force.' }, file);
  }
}

export class SharedFiles {
  /** The files that were written, and those that stay as the user has them though the build's own have changed. */
  readonly written: string[] = [];
  readonly kept: string[] = [];
  readonly #folder: string;
  readonly #roleOf: (name: string) => FileRole;
  readonly #before: Digests;
  readonly #now: Digests = new Map();

  constructor(folder: string, roleOf: (name: string) => FileRole) {
    [this.#folder, this.#roleOf, this.#before] = [folder, roleOf, ledgerIn(folder)];
  }

  /** Refuses these files if one is in the way. Call it for all of them before any is written. */
  guard(files: ReadonlyMap<string, Uint8Array>, force: boolean | undefined): void {
    for (const [name, bytes] of files) {
      const isOurs = () => [this.#before.get(name), digestAs(name, bytes)].includes(this.#found(name));
      if (this.#roleOf(name) === 'built') guardOutput(join(this.#folder, name), 'build', force, isOurs);
    }
  }

  /** Writes those that differ. An engine loads again whatever is written, so the rest are left as they are. */
  write(files: ReadonlyMap<string, Uint8Array>): void {
    for (const [name, bytes] of files) {
      if (this.#now.has(name)) continue;
      const [role, found, wanted, before] = [
        this.#roleOf(name),
        this.#found(name),
        digestAs(name, bytes),
        this.#before.get(name),
      ];
      this.#now.set(name, role === 'seed' ? role : wanted);
      if (found === wanted || (found && role === 'seed')) continue;
      if (found && found !== before && role === 'own') {
        if (wanted !== before) this.kept.push(name);
        continue;
      }
      if (found) guardInput(join(this.#folder, name));
      writeWhole(join(this.#folder, name), [bytes]);
      this.written.push(name);
    }
  }

  /** Takes away what is left of the last build, and writes the ledger with `more` in it. An empty one is removed. */
  finish(more: object = {}): void {
    const ledger = join(this.#folder, LEDGER);
    const stale = [...this.#before].filter(([name, digest]) => !this.#now.has(name) && digest === this.#found(name));
    const gone = stale.map(([name]) => join(this.#folder, name));
    // What an engine has put beside a file goes with it.
    for (const file of gone.flatMap((own) => [own, `${own}.import`, `${own}.uid`]))
      withFile(file, () => rmSync(file, { force: true }));
    const files = Object.fromEntries(
      [...this.#now].filter(([, digest]) => digest !== 'seed').sort(([a], [b]) => (a < b ? -1 : 1)),
    );
    const text = `${JSON.stringify({ ...more, files }, undefined, 2)}\n`;
    if (this.#now.size === 0) withFile(ledger, () => rmSync(ledger, { force: true }));
    else if (!existsSync(ledger) || readFileSync(ledger, 'utf8') !== text) writeWhole(ledger, [text]);
  }

  #found(name: string): string | undefined {
    const file = join(this.#folder, name);
    return existsSync(file)
      ? digestAs(
          name,
          withFile(file, () => readFileSync(file)),
        )
      : undefined;
  }
}
