import Papa from 'papaparse';
import { badBytes } from '../../core/input/decode-text.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { isEmptyValue } from '../common/empty-value.ts';

export interface CsvRow {
  line: number;
  cells: string[];
}

/** The rows of numbers in a CSV file, and what stands above them. */
export interface CsvTable {
  /** The rows above the numbers, nearest first. One of them may be the header. */
  rowsAbove: CsvRow[];
  rows: CsvRow[];
  /** Reads a cell, whichever way this file writes numbers. */
  numberAt(row: CsvRow, column: number, name: string): number;
}

const DELIMITERS = [';', '\t', '|', ',', ' '];
/** The format is guessed from this many lines, which is enough to get past any title. */
const SAMPLE_LINES = 200;
const LONGEST_NUMBER = 40;
const NUMBERS = {
  '.': /^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
type DecimalMark = keyof typeof NUMBERS;

/** Normalises a number. Spreadsheets write their own minus sign, and spaces or apostrophes between thousands. */
const plain = (cell: string) => cell.replace(/[−–]/g, '-').replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '');
const fits = (cell: string, mark: DecimalMark) => cell.length <= LONGEST_NUMBER && NUMBERS[mark].test(plain(cell));
const isNumber = (cell: string) => fits(cell, '.') || fits(cell, ',');
/** Whether a line is a comment. A spreadsheet's errors, such as #DIV/0!, begin as comments do, but are not. */
const isComment = ({ cells }: CsvRow) =>
  /^(#|\/\/|```)/.test(cells[0]) && !/^#(N\/A|[A-Z/0]+[!?]|#{2,})$/.test(cells[0]);
const countNumbers = (row: CsvRow) => (isComment(row) ? 0 : row.cells.filter(isNumber).length);
const isData = (row: CsvRow) => countNumbers(row) >= 2;

function rowsOf(text: string, delimiter: string): CsvRow[] {
  const spaced = delimiter === ' ' ? text.replace(/ +/g, ' ').replace(/^ /gm, '') : text;
  return Papa.parse<string[]>(spaced, { delimiter, newline: '\n' })
    .data.map((cells, i) => ({ line: i + 1, cells: cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1')) }))
    .filter(({ cells }) => cells.some((cell) => cell !== ''));
}

/** The delimiter that gives the most rows of numbers. The comma is tried late, since it may be a decimal mark. */
function delimiterOf(text: string): string {
  const sample = text.split('\n', SAMPLE_LINES).join('\n');
  const counts = DELIMITERS.map((delimiter) => rowsOf(sample, delimiter).filter(isData).length);
  const most = Math.max(...counts);
  return DELIMITERS[counts.findIndex((count) => count * 2 >= most)];
}

/** The file's decimal mark. The comma in "1,234" is taken as one, unless another cell shows that it separates thousands. */
function decimalMarkOf(rows: readonly CsvRow[]): DecimalMark {
  let votesForComma = 0;
  let hasComma = false;
  for (const cell of rows.flatMap(({ cells }) => cells)) {
    const [isPoint, isComma] = [fits(cell, '.'), fits(cell, ',')];
    votesForComma += Number(isComma) - Number(isPoint);
    hasComma ||= isComma && cell.includes(',');
  }
  return votesForComma > 0 || (votesForComma === 0 && hasComma) ? ',' : '.';
}

export function readTable(source: string): CsvTable {
  const text = source.replace(/\r\n?/g, '\n');
  const all = rowsOf(text, delimiterOf(text));
  let first = all.findIndex(isData);
  if (first < 0) {
    throw new InputError({
      cause: 'The file is not XML, PBF or JSON, and as CSV it has no rows of numbers.',
      cure: 'For a circuit give a row for each point: x, y, width to the right, width to the left.',
    });
  }
  // A first row with a spoilt cell is not a title, and must not be passed over as one.
  if (first > 1 && countNumbers(all[first - 1]) > 0 && all[first - 1].cells.length === all[first].cells.length) first--;
  const rows = all.slice(first).filter((row) => !isComment(row));
  const mark = decimalMarkOf(rows);
  const numberAt = ({ line, cells }: CsvRow, column: number, name: string) => {
    const cell = cells[column] ?? '';
    if (fits(cell, mark))
      return Number(
        plain(cell)
          .replaceAll(mark === '.' ? ',' : '.', '')
          .replace(',', '.'),
      );
    const cause = isEmptyValue(cell)
      ? `There is no value for ${name}.`
      : `${name} is ${quote(cell)}, which is not a number here.`;
    if (cell.includes('\uFFFD')) throw new InputError({ place: `line ${line}`, ...badBytes('utf-8') });
    throw new InputError({ place: `line ${line}`, cause, cure: `Write it as in 12${mark}5, or remove the row.` });
  };
  return { rowsAbove: all.slice(0, first).reverse(), rows, numberAt };
}
