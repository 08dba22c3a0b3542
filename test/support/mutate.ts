import { joined } from '../../src/core/input/bytes.ts';
import type { Random } from '../../src/core/random/random.ts';

const ODD_VALUES = [
  '',
  '0',
  '-1',
  '1',
  '2',
  '12',
  '1e308',
  '1e-9',
  '-0',
  '90',
  '-180',
  '99999999999999999999',
  'NaN',
  'null',
  '[]',
  '{}',
  '"',
  '__proto__',
  'constructor',
  '2;3',
  'yes',
  '\0',
];

/** A few words swapped for odd values or for each other, and now and then broken bytes too. */
export function mutatedText(text: string, random: Random): Uint8Array {
  const tokens = text.split(/([\w.-]+)/);
  for (let edits = random.int(4); edits > 0; edits--) {
    const word = () => random.int(tokens.length >> 1) * 2 + 1;
    tokens[word()] = random.chance(0.6) ? random.pick(ODD_VALUES) : tokens[word()];
  }
  const bytes = new TextEncoder().encode(tokens.join(''));
  return random.chance(0.2) ? mutatedBytes(bytes, random) : bytes;
}

/** Cut short, spliced, or with a few bytes changed. */
export function mutatedBytes(source: Uint8Array, random: Random): Uint8Array {
  const at = random.int(source.length);
  if (random.chance(0.1)) return source.subarray(0, at);
  if (random.chance(0.2)) return joined([source.subarray(0, at), source.subarray(random.int(source.length))]);
  const bytes = Uint8Array.from(source);
  for (let edits = 1 + random.int(3); edits > 0; edits--)
    bytes[random.int(bytes.length)] = random.pick([0, 0x7f, 0xff, random.int(256)]);
  return bytes;
}
