import { SaxesParser } from 'saxes';
import { badBytes, markedEncoding, SAVE_AS_UTF8 } from '../../core/input/decode-text.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError, placed } from '../../core/input/input-error.ts';
import { MAX_XML_DEPTH, MAX_XML_TOKEN_CHARS } from '../common/limits.ts';
import type { ByteReader } from './chunks.ts';

const DECLARATION_BYTES = 200;
/** Matches an XML declaration. One that can be read as single bytes is not in UTF-16, whatever it says. */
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
async function* xmlText(bytes: ByteReader): AsyncGenerator<string> {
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

/** Takes the elements of a document as they stream in. The root is at depth 0. */
interface XmlListener {
  open(name: string, attributes: Record<string, string>, depth: number, line: number): void;
  close(depth: number): void;
  /** Whether an element's text is wanted. */
  hasText(name: string): boolean;
  text(text: string): void;
  shortcut?: Shortcut;
}

/** A quicker way to read children of the root that have a plain form. The parser never sees those. */
interface Shortcut {
  /** A global pattern for the end of a tag after which one may come. */
  after: RegExp;
  /** Reads one, with the space before it, and returns where the text goes on. That is `at` if there is none. */
  read(text: string, at: number): number;
}

/** Moves the parser's count of lines and columns over text that it has not been given. */
function passOver(parser: SaxesParser, text: string): void {
  let lineStart = -parser.column;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
    parser.line++;
    lineStart = at + 1;
  }
  parser.column = text.length - lineStart;
}

const TEXT_EVENTS = ['text', 'cdata'] as const;

function refuse(cause: string, cure: string): never {
  throw new InputError({ cause, cure });
}

/** Reads XML within the limits. A refusal, the listener's too, is given its line and column. */
export async function scanXml(bytes: ByteReader, listener: XmlListener): Promise<void> {
  const parser = new SaxesParser();
  let depth = 0;
  let charsSinceTag = 0;
  let hasEnded = false;
  /** How much the parser has been given, and where in that the last tag ended. */
  let [charsWritten, tagEnd] = [0, -1];

  parser.on('opentag', ({ name, attributes }) => {
    charsSinceTag = 0;
    tagEnd = parser.position;
    if (depth === MAX_XML_DEPTH) refuse(`Elements nest past the limit of ${MAX_XML_DEPTH}.`, 'Close each element.');
    if (listener.hasText(name)) for (const event of TEXT_EVENTS) parser.on(event, listener.text);
    listener.open(name, attributes, depth++, parser.line);
  });
  parser.on('closetag', ({ name }) => {
    if (listener.hasText(name)) for (const event of TEXT_EVENTS) parser.off(event);
    tagEnd = parser.position;
    listener.close(--depth);
  });
  parser.on('doctype', (text) => {
    if (text.includes('<!ENTITY')) refuse('The XML defines entities, which no map needs.', 'Remove its DOCTYPE.');
  });
  parser.on('error', ({ message }) => {
    if (hasEnded)
      refuse('The XML ends before its elements close.', 'The file is cut short: download or save it again.');
    const cause = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200);
    refuse(`The XML is broken: ${cause}.`, 'Mend it here, or download or save the file again.');
  });

  const takeShortcut = (shortcut: Shortcut, text: string, from: number) => {
    let at = from;
    try {
      for (let next = shortcut.read(text, at); next > at; next = shortcut.read(text, at)) at = next;
    } finally {
      passOver(parser, text.slice(from, at));
    }
    if (at > from) charsSinceTag = 0;
    return at;
  };
  const write = (text: string) => {
    const { shortcut } = listener;
    for (let at = 0, end = 0; at < text.length; at = end) {
      if (shortcut && depth === 1 && tagEnd === charsWritten) at = takeShortcut(shortcut, text, at);
      if (shortcut) shortcut.after.lastIndex = at;
      end = shortcut?.after.test(text) ? shortcut.after.lastIndex : text.length;
      charsWritten += end - at;
      parser.write(text.slice(at, end));
    }
  };

  try {
    let isFirst = true;
    for await (const text of xmlText(bytes)) {
      charsSinceTag += text.length;
      // XML forbids blank lines above the declaration, but pasted files have them. They move below it.
      write(isFirst ? text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1') : text);
      isFirst = false;
      if (charsSinceTag > MAX_XML_TOKEN_CHARS) {
        const limit = MAX_XML_TOKEN_CHARS.toLocaleString('en');
        refuse(`One tag or text is longer than the limit of ${limit} characters.`, 'Look for a quote left open.');
      }
    }
    hasEnded = true;
    parser.close();
  } catch (error) {
    throw placed(error, `line ${parser.line}, column ${parser.column}`);
  }
}
