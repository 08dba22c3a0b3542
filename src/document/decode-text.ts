/** Told from the first two bytes, which are a byte-order mark or an ASCII character. */
export function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return 'utf-8';
}

/** The text of a file as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252. */
export function decodeText(source: string | Uint8Array): string {
  if (typeof source === 'string') return source.replace(/^\uFEFF/, '');
  const encoding = encodingOf(source);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(source);
  } catch {
    return new TextDecoder('windows-1252').decode(source);
  }
}
