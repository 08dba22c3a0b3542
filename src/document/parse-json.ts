import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { formatPath, type KeyPath, quote } from './fault.ts';
import { InputError } from './input-error.ts';
import { LIMITS } from './limits.ts';

type Advice = [cause: string, cure: string];

const QUOTES = 'Put keys and text in straight double quotes, and write numbers as in 12.5.';
const SYNTAX: Record<string, Advice> = {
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

function syntaxAdvice(kind: string, token: string): Advice {
  if (token === '') return ['The JSON ends before its brackets close.', 'The file is cut short: restore its end.'];
  const [cause, cure] = SYNTAX[kind] ?? ['is not expected here.', 'Check that the brackets before it match.'];
  return [`${quote(token.replace(/^"|"$/g, ''))} ${cause}`, cure];
}

const placeOf = (line: number, column: number) => `line ${line + 1}, column ${column + 1}`;

/** `JSON.parse`, but it names the place of a fault, and refuses a repeated key rather than lose its first value. */
export function parseJson(text: string, file?: string): unknown {
  const refuse = (place: string | undefined, [cause, cure]: Advice): never => {
    throw new InputError({ place, cause, cure }, file);
  };
  if (text.trim() === '') refuse(undefined, ['The file is empty.', 'Check that it was saved whole.']);

  // For each open object or list, the line of each key so far.
  const open: Map<string, number>[] = [];
  const begin = (_offset: number, _length: number, line: number, column: number) => {
    if (open.push(new Map()) <= LIMITS.nesting) return;
    refuse(placeOf(line, column), [`Brackets nest past the limit of ${LIMITS.nesting}.`, 'Flatten the data.']);
  };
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
  return JSON.parse(text);
}

const lineAt = (text: string, offset: number) => text.slice(0, offset).split(/\r\n|\r|\n/).length;

/** Finds the line of the value at a path, or of the nearest that holds it. */
export function lineFinder(text: string): (path: KeyPath) => number {
  let root: ReturnType<typeof parseTree>;
  return (path) => {
    root ??= parseTree(text);
    for (let depth = path.length; root && depth >= 0; depth--) {
      const node = findNodeAtLocation(root, path.slice(0, depth));
      if (node) return lineAt(text, node.offset);
    }
    return 1;
  };
}
