import { InputError } from './input-error.ts';

/** The encoding that a file's byte-order mark declares, if it has one. */
export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return first === 0xef && second === 0xbb && third === 0xbf ? 'utf-8' : undefined;
}

/** Decodes text in which only numbers and keywords matter. A bad byte becomes U+FFFD, and spoils nothing after it. */
export const looseText = (bytes: Uint8Array) => new TextDecoder(markedEncoding(bytes)).decode(bytes);

export const SAVE_AS_UTF8 = 'Save the file as UTF-8.';

export const badBytes = (encoding: string) => ({
  cause: `The text has bytes that are not ${encoding.toUpperCase()}: it is in another encoding, or damaged.`,
  cure: SAVE_AS_UTF8,
});

/** The text of a file: UTF-8, or UTF-16 where a byte-order mark says so. Bad bytes are refused, with their line. */
export function decodeText(source: string | Uint8Array, file?: string): string {
  if (typeof source === 'string') return source.replace(/^\uFEFF/, '');
  if (source.subarray(0, 2).includes(0)) {
    const cause = 'The file starts with a zero byte: it is not text, or is UTF-16 with no byte-order mark.';
    throw new InputError({ cause, cure: SAVE_AS_UTF8 }, file);
  }
  const decoder = new TextDecoder(markedEncoding(source), { fatal: true });
  try {
    return decoder.decode(source);
  } catch {
    const line = looseText(source).split('\uFFFD', 1)[0].split('\n').length;
    throw new InputError({ place: `line ${line}`, ...badBytes(decoder.encoding) }, file);
  }
}
