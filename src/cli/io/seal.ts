// A seal stands near the start of a file, and names the command that wrote it and the SHA-256 of the rest. It travels
// with the file, so a command can tell on any machine whether replacing it would lose somebody's work.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { withFile } from './file-error.ts';
import { guardOutput } from './overwrite.ts';
import { readHead } from './read-file.ts';
import { writeWhole } from './write-file.ts';

/** How one kind of file carries a seal. Bytes are handled as Latin-1 text, which has one character for each. */
export interface SealFormat {
  /** Where in an unsealed file the seal goes. */
  offsetIn(unsealed: string): number;
  /** What is put there. Its length depends only on that of the seal. */
  carrier(seal: string): string;
  /** Git may change the line ends of text, which loses nobody's work. */
  isText: boolean;
}

export const JSON_SEAL: SealFormat = {
  offsetIn: (unsealed) => unsealed.indexOf('\n') + 1,
  carrier: (seal) => `  "seal": "${seal}",\n`,
  isText: true,
};

export const SVG_SEAL: SealFormat = {
  offsetIn: (unsealed) => unsealed.indexOf('<svg') + '<svg'.length,
  carrier: (seal) => ` data-seal="${seal}"`,
  isText: true,
};

/** A file that a command writes by itself, and may replace for as long as it is unchanged. */
export class SealedOutput {
  readonly #file: string;
  readonly #command: string;
  readonly #format: SealFormat;
  readonly #force: boolean | undefined;

  /** Refuses at once if the file may not be written. */
  constructor(file: string, command: string, format: SealFormat, force: boolean | undefined) {
    this.#file = file;
    this.#command = command;
    this.#format = format;
    this.#force = force;
    this.guard();
  }

  /** Call it again once the work is done, since the file may have been saved or read meanwhile. */
  guard(): void {
    guardOutput(this.#file, this.#command, this.#force, () => this.isUnchanged());
  }

  write(content: string | Uint8Array): void {
    this.guard();
    const unsealed = Buffer.from(content).toString('latin1');
    const at = this.#format.offsetIn(unsealed);
    const pieces = [unsealed.slice(0, at), this.#carrierFor(unsealed), unsealed.slice(at)];
    writeWhole(
      this.#file,
      pieces.map((piece) => Buffer.from(piece, 'latin1')),
    );
  }

  #carrierFor(unsealed: string): string {
    const digest = createHash('sha256').update(unsealed, 'latin1').digest('hex');
    return this.#format.carrier(`${this.#command} sha256:${digest}`);
  }

  /** Whether the file is just as the command wrote it. */
  isUnchanged(): boolean {
    if (!readHead(this.#file).includes(`${this.#command} sha256:`)) return false;
    const stored = withFile(this.#file, () => readFileSync(this.#file, 'latin1'));
    const text = this.#format.isText ? stored.replaceAll('\r\n', '\n') : stored;
    const at = this.#format.offsetIn(text);
    const end = at + this.#carrierFor('').length;
    return text.slice(at, end) === this.#carrierFor(text.slice(0, at) + text.slice(end));
  }
}
