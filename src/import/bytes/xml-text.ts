import { badBytes, markedEncoding, SAVE_AS_UTF8 } from '../../core/input/decode-text.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { ByteReader } from './chunks.ts';

const DECLARATION_BYTES = 200;
/** A declaration that can be read a byte to a letter is not in UTF-16, whatever it says. */
const DECLARED = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([^"']+)/i;
/** A chunk may start within a character, of which at most this many bytes are then left. */
const MOST_TRAILING_BYTES = 3;

function decoderFor(head: Uint8Array): TextDecoder {
  const encoding = markedEncoding(head) ?? DECLARED.exec(String.fromCharCode(...head))?.[1];
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const cause = `The XML declares the encoding ${quote(encoding)}, which is not known here.`;
    throw new InputError({ cause, cure: `${SAVE_AS_UTF8} Then declare that.` });
  }
}

/** The text of an XML stream, in the encoding of its byte-order mark or its declaration, and else in UTF-8. */
export async function* xmlText(bytes: ByteReader): AsyncGenerator<string> {
  const decoder = decoderFor(await bytes.peek(DECLARATION_BYTES));
  for await (const chunk of bytes) {
    let text: string;
    try {
      text = decoder.decode(chunk, { stream: true });
    } catch {
      // The parser counts lines, so it is given the text up to the bad byte.
      const loose = new TextDecoder(decoder.encoding).decode(chunk);
      yield loose.slice(0, Math.max(0, loose.indexOf('\uFFFD', MOST_TRAILING_BYTES)));
      throw new InputError({ ...badBytes(decoder.encoding), cure: `${SAVE_AS_UTF8} Or declare its encoding.` });
    }
    yield text;
  }
}
