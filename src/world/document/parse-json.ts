import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import { formatPath, type KeyPath, quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { countKeys, type EntryLimits, measureJson } from './measure-json.ts';

type SyntaxAdvice = [cause: string, cure: string];

const QUOTES = 'Put keys and text in straight double quotes, and write numbers as in 12.5.';
const SYNTAX: Record<string, SyntaxAdvice> = {
  InvalidSymbol: ['is not JSON.', QUOTES],
  InvalidNumberFormat: ['is not a number.', 'Write numbers as in 12.5.'],
  UnexpectedEndOfNumber: ['is not a number.', 'Write numbers as in 12.5.'],
  PropertyNameExpected: ['stands where a key should.', 'Remove the comma before it, or add a key in double quotes.'],
  ValueExpected: ['stands where a value should.', 'Remove the comma before it, or add the value.'],
  ColonExpected: ['follows a key with no colon.', 'Put a colon before it.'],
  CommaExpected: ['follows a value with no comma.', 'Put a comma or a closing bracket before it.'],
  EndOfFileExpected: ['comes after the end of the document.', 'Remove it, or a closing bracket too many before it.'],
  InvalidCommentToken: ['is a comment, which JSON does not allow.', 'Remove it.'],
  UnexpectedEndOfString: ['has no closing quote.', 'Add one before the end of the line.'],
  InvalidEscapeCharacter: ['has a lone backslash.', 'Write \\\\ for a backslash, or use / in a path.'],
  InvalidUnicode: ['has a lone backslash.', 'Write \\\\ for a backslash, or use / in a path.'],
  InvalidCharacter: ['holds a tab or another control character.', 'Remove it, or write it as in \\t.'],
};

function syntaxAdvice(kind: string, token: string): SyntaxAdvice {
  if (token === '') return ['The JSON ends before its brackets close.', 'The file is cut short: restore its end.'];
  const [cause, cure] = SYNTAX[kind] ?? ['is not expected here.', 'Check that the brackets before it match.'];
  return [`${quote(token.replace(/^"|"$/g, ''))} ${cause}`, cure];
}

const placeOf = (line: number, column: number) => `line ${line + 1}, column ${column + 1}`;

/** Throws at the first fault of syntax or repeated key. It is several times slower than `JSON.parse`. */
function refuseFirstFault(text: string, refuse: (place: string, advice: SyntaxAdvice) => never): void {
  // For each open object or list, the line of each key so far.
  const open: Map<string, number>[] = [];
  const begin = () => void open.push(new Map());
  const end = () => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, _offset, _length, line, column, path) {
        const lines = open[open.length - 1];
        const first = lines.get(key);
        if (first !== undefined) {
          const cause = `${formatPath([...path(), key])} is given twice, first on line ${first + 1}.`;
          refuse(placeOf(line, column), [cause, 'Rename or remove one of them.']);
        }
        lines.set(key, line);
      },
      onError(code, offset, length, line, column) {
        const advice = syntaxAdvice(printParseErrorCode(code), text.slice(offset, offset + length));
        // Past the last line there is nothing to look at: name the line that was left hanging.
        refuse(length > 0 ? placeOf(line, column) : `line ${lineAt(text, text.trimEnd().length)}`, advice);
      },
    },
    { disallowComments: true },
  );
}

function parsedIfSound(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `JSON.parse`, but it names the place of a fault, and refuses a repeated key rather than lose its first value. */
export function parseJson(text: string, file?: string, limits: EntryLimits = { most: Infinity }): unknown {
  const refuse = (place: string | undefined, [cause, cure]: SyntaxAdvice): never => {
    throw new InputError({ place, cause, cure }, file);
  };
  if (text.trim() === '') refuse(undefined, ['The file is empty.', 'Check that it was saved whole.']);
  const { keys, excess } = measureJson(text, limits);
  if (excess) refuse(`line ${lineAt(text, excess.offset)}`, [excess.cause, excess.cure]);
  const value = parsedIfSound(text);
  if (value !== undefined && countKeys(value) === keys) return value;
  refuseFirstFault(text, refuse);
  return refuse(undefined, ['This is not JSON.', 'Remove any unusual spaces or control characters.']);
}

function lineAt(text: string, offset: number): number {
  const breaks = /\r\n|\r|\n/g;
  let line = 1;
  while (breaks.test(text) && breaks.lastIndex <= offset) line++;
  return line;
}

/** The line of the value at a path in sound JSON, or of the nearest that holds it. It reads no further than that. */
function lineOfPath(text: string, path: KeyPath): number {
  const scanner = createScanner(text, true);
  const next = () => {
    scanner.scan();
    return text[scanner.getTokenOffset()];
  };
  /** From the first token of a value to the one after it. */
  const skipValue = (first: string) => {
    for (let depth = 0, sign = first; ; sign = next()) {
      if (sign === '{' || sign === '[') depth++;
      if (sign === '}' || sign === ']') depth--;
      if (depth <= 0) return next();
    }
  };
  let sign = next();
  for (const step of path) {
    const [line, isObject] = [scanner.getTokenStartLine() + 1, sign === '{'];
    if (!isObject && sign !== '[') return line;
    for (let index = 0; ; index++) {
      sign = next();
      if (sign === '}' || sign === ']') return line;
      const name = isObject ? scanner.getTokenValue() : String(index);
      if (isObject) sign = next() && next();
      if (name === String(step)) break;
      if (skipValue(sign) !== ',') return line;
    }
  }
  return scanner.getTokenStartLine() + 1;
}

/** Finds the line of the value at a path, or of the nearest that holds it. */
export const lineFinder = (text: string) => (path: KeyPath) => lineOfPath(text, path);
