import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { namedFiles } from '../../world/document/named-files.ts';
import { parseWorld } from '../../world/document/parse-world.ts';
import { stringifyWorld } from '../../world/document/stringify-world.ts';
import { withFile } from './file-error.ts';
import { writeWhole } from './write-file.ts';

const PLAIN_NAME = /^[^./\\\0][^/\\\0:]*\.(png|jpe?g|glb|raw|r16)$/i;
export const ABSENT = 'absent';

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

  /** Whether a file could be put beside the world: none has its name, or the one that has is the same. */
  hasRoomFor(name: string, bytes: Uint8Array): boolean {
    if (!PLAIN_NAME.test(name)) throw this.#refusal(`${quote(name)} is not the plain name of a model or a picture.`);
    const path = join(dirname(this.#path), name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return !stats || (stats.isFile() && stats.size === bytes.length && readFileSync(path).equals(bytes));
  }

  /** Puts a model or a picture that the saved world names beside it. It never replaces a file. */
  addFile(name: string, bytes: Uint8Array): void {
    const world = parseWorld(this.#read());
    if (world.underlay?.file !== name && !namedFiles(world).includes(name))
      throw this.#refusal(`This world does not name ${quote(name)}.`);
    if (!this.hasRoomFor(name, bytes))
      throw this.#refusal(`Another file is called ${quote(name)}, so yours was not saved.`);
    const path = join(dirname(this.#path), name);
    if (!existsSync(path)) writeWhole(path, [bytes]);
  }

  #refusal(cause: string): InputError {
    return new InputError({ cause, cure: 'Rename the file, and choose it again.' }, this.name);
  }

  #read(): Uint8Array {
    return withFile(this.#path, () => readFileSync(this.#path));
  }
}
