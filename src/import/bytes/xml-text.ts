import { encodingOf } from '../../document/decode-text.ts';
import type { ByteReader } from './chunks.ts';

const DECLARATION_BYTES = 200;

function decoderFor(head: Uint8Array): TextDecoder {
  const marked = encodingOf(head);
  if (marked !== 'utf-8') return new TextDecoder(marked);
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(String.fromCharCode(...head))?.[1];
  try {
    return new TextDecoder(declared, { fatal: true });
  } catch {
    return new TextDecoder('utf-8', { fatal: true });
  }
}

/** The text of an XML stream, by its byte-order mark or its declaration. As in `decodeText`, else Windows-1252. */
export async function* xmlText(bytes: ByteReader): AsyncGenerator<string> {
  let decoder = decoderFor(await bytes.peek(DECLARATION_BYTES));
  for await (const chunk of bytes) {
    let text: string;
    try {
      text = decoder.decode(chunk, { stream: true });
    } catch {
      decoder = new TextDecoder('windows-1252');
      text = decoder.decode(chunk, { stream: true });
    }
    yield text;
  }
}
