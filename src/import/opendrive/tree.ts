import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import { scanXml } from '../bytes/scan-xml.ts';
import { MAX_OPENDRIVE_ELEMENTS } from '../common/limits.ts';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** No length, angle or coefficient of a road comes near this. */
const LARGEST = 1e9;

/** An element of the file. */
export class Tag {
  readonly name: string;
  readonly attributes: Record<string, string | undefined>;
  readonly line: number;
  readonly children: Tag[] = [];
  text = '';

  constructor(name: string, attributes: Record<string, string>, line: number) {
    this.name = name;
    this.attributes = attributes;
    this.line = line;
  }

  /** The elements at the end of a path of names. */
  all(...[name, ...rest]: string[]): Tag[] {
    const own = this.children.filter((child) => child.name === name);
    return rest.length === 0 ? own : own.flatMap((child) => child.all(...rest));
  }

  first(...path: string[]): Tag | undefined {
    return this.all(...path)[0];
  }

  word(key: string): string {
    return this.attributes[key]?.trim() ?? '';
  }

  /** Reads a number. A missing attribute is refused, unless `otherwise` is given. */
  number(key: string, otherwise?: number): number {
    const word = this.word(key);
    if (word === '') return otherwise ?? this.refuse(`<${this.name}> has no "${key}".`, 'Add it.');
    const named = `The "${key}" of <${this.name}>, ${quote(word)},`;
    if (!DECIMAL.test(word)) this.refuse(`${named} is not a number.`, 'Write it with digits and a decimal point.');
    if (Math.abs(Number(word)) > LARGEST) this.refuse(`${named} is too large.`, 'Give lengths in metres.');
    return Number(word);
  }

  refuse(cause: string, cure: string): never {
    throw new InputError({ place: `line ${this.line}`, cause, cure });
  }
}

/** A value that Roadloom's own writer has left on an element. */
export const userData = (tag: Tag | undefined, code: string) =>
  tag
    ?.all('userData')
    .find((data) => data.word('code') === `roadloom:${code}`)
    ?.word('value') || undefined;

export async function readTree(bytes: ByteReader): Promise<Tag> {
  const open = [new Tag('', {}, 1)];
  let count = 0;
  await scanXml(bytes, {
    open(name, attributes, _depth, line) {
      if (++count > MAX_OPENDRIVE_ELEMENTS) {
        const cause = `The file has more than ${MAX_OPENDRIVE_ELEMENTS.toLocaleString('en')} elements, which is the limit.`;
        throw new InputError({ cause, cure: 'Export a smaller area.' });
      }
      const tag = new Tag(name, attributes, line);
      open[open.length - 1].children.push(tag);
      open.push(tag);
    },
    close: () => open.pop(),
    hasText: (name) => name === 'geoReference',
    text(text) {
      open[open.length - 1].text += text;
    },
  });
  return open[0].children[0];
}
