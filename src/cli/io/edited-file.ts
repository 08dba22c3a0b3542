import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { parseWorld } from '../../world/document/parse-world.ts';
import { stringifyWorld } from '../../world/document/stringify-world.ts';
import { withFile } from './file-error.ts';
import { writeWhole } from './write-file.ts';

const PICTURE_NAME = /^[^./\\\0][^/\\\0:]*\.(png|jpe?g)$/i;
const ABSENT = 'absent';

const digestOf = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex').slice(0, 32);

/** The one world file that the editor may write. */
export class EditedFile {
  readonly name: string;
  /** Tells this file from others without giving its path away. */
  readonly id: string;
  readonly #path: string;
  #known = { stamp: '', version: ABSENT };

  constructor(path: string) {
    this.#path = resolve(path);
    this.name = basename(path);
    this.id = digestOf(this.#path);
  }

  /** Differs whenever the content does. */
  version(): string {
    const stats = statSync(this.#path, { throwIfNoEntry: false, bigint: true });
    if (!stats) return ABSENT;
    const stamp = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
    if (stamp !== this.#known.stamp) this.#known = { stamp, version: digestOf(this.#read()) };
    return this.#known.version;
  }

  /** Returns the new version; or nothing, and writes nothing, if the file is no longer as the page last saw it. */
  save(bytes: Uint8Array, seenVersion: string): string | undefined {
    const text = stringifyWorld(parseWorld(bytes, { file: this.name }));
    if ((existsSync(this.#path) ? digestOf(this.#read()) : ABSENT) !== seenVersion) return undefined;
    writeWhole(this.#path, [text]);
    return digestOf(text);
  }

  /** Puts the picture that the saved world names as its underlay beside it. It never replaces a file. */
  addUnderlay(name: string, bytes: Uint8Array): void {
    const refuse = (cause: string) =>
      new InputError({ cause, cure: 'Rename the picture, and choose it again.' }, this.name);
    if (parseWorld(this.#read()).underlay?.file !== name || !PICTURE_NAME.test(name)) {
      throw refuse(`${quote(name)} is not a picture that this world names.`);
    }
    const path = join(dirname(this.#path), name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) writeWhole(path, [bytes]);
    else if (!stats.isFile() || stats.size !== bytes.length || !readFileSync(path).equals(bytes)) {
      throw refuse(`Another file is called ${quote(name)}, so the underlay's picture was not saved.`);
    }
  }

  #read(): Uint8Array {
    return withFile(this.#path, () => readFileSync(this.#path));
  }
}
