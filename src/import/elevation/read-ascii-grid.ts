import { looseText } from '../../core/input/decode-text.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { type ElevationRaster, northUp, readFrom } from './raster.ts';

const KEYS = /^(ncols|nrows|[xy]ll(corner|center|centre)|cellsize|d[xy]|nodata_value)$/;
const HEADER_BYTES = 4096;
/** The longest text that JavaScript can hold. */
const MOST_BYTES = 500 * 2 ** 20;
const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const VOID = /^(-?nan|null|na|\*)$/i;

export const isAsciiGrid = (bytes: Uint8Array) => /^\s*ncols\s/im.test(looseText(bytes.subarray(0, HEADER_BYTES)));

/** Words, one at a time, with the line that each is on. */
class WordReader {
  word = '';
  readonly #name: string;
  readonly #text: string;
  readonly #pattern = /\S+/g;
  #at = 0;

  constructor(name: string, text: string) {
    this.#name = name;
    this.#text = text;
    this.advance();
  }

  advance(): void {
    const match = this.#pattern.exec(this.#text);
    this.word = match?.[0] ?? '';
    this.#at = match?.index ?? this.#text.length;
  }

  /** Reads the next number. GIS programs write a decimal comma where that is the custom. */
  takeNumber(): number {
    const isVoid = !DECIMAL.test(this.word);
    if (isVoid && !VOID.test(this.word)) {
      throw this.refusal(`${quote(this.word)} is not a number.`, 'Write numbers with spaces between them.');
    }
    const value = isVoid ? Number.NaN : Number(this.word.replace(',', '.'));
    this.advance();
    return value;
  }

  refusal(cause: string, cure: string): InputError {
    const line = this.#text.slice(0, this.#at).split(/\r\n|\r|\n/).length;
    return new InputError({ place: `line ${line}`, cause, cure }, this.#name);
  }
}

function readHeader(words: WordReader) {
  const header = new Map<string, number>();
  while (KEYS.test(words.word.toLowerCase())) {
    const key = words.word.toLowerCase().replace('centre', 'center');
    words.advance();
    header.set(key, words.takeNumber());
  }
  const needed = (isValid: (value: number) => boolean, ...keys: string[]) => {
    const value = keys.map((key) => header.get(key)).find((candidate) => candidate !== undefined);
    if (value !== undefined && isValid(value)) return value;
    const cause = value === undefined ? `The header ends without "${keys[0]}".` : `"${keys[0]}" cannot be ${value}.`;
    throw words.refusal(cause, 'A grid starts with ncols, nrows, xllcorner, yllcorner and cellsize.');
  };
  const [columns, rows] = ['ncols', 'nrows'].map((key) => needed((count) => Number.isInteger(count) && count > 1, key));
  const [eastStep, northStep] = ['dx', 'dy'].map((key) => needed((step) => step > 0, 'cellsize', key));
  const firstMiddle = (axis: string, step: number) =>
    needed(Number.isFinite, `${axis}llcorner`, `${axis}llcenter`) + (header.has(`${axis}llcorner`) ? step / 2 : 0);
  const north0 = firstMiddle('y', northStep) + (rows - 1) * northStep;
  const placement = northUp(firstMiddle('x', eastStep), north0, eastStep, northStep);
  return { columns, rows, placement, voidValue: header.get('nodata_value') };
}

/** An ESRI ASCII grid. Its projection is in the .prj file beside it. */
export function readAsciiGrid(name: string, bytes: Uint8Array): ElevationRaster {
  if (bytes.length > MOST_BYTES) {
    throw new InputError({ cause: 'This grid is over 500 MB.', cure: 'Crop it, or convert it to GeoTIFF.' }, name);
  }
  const words = new WordReader(name, looseText(bytes));
  const { columns, rows, placement, voidValue } = readHeader(words);
  const expected = `${columns} by ${rows} = ${columns * rows} heights`;
  // A height takes at least a byte, so a header that promises more is found out without the memory for it.
  const heights = new Float32Array(Math.min(columns * rows, bytes.length));
  for (let i = 0; i < columns * rows; i++) {
    if (words.word === '') {
      throw words.refusal(`The file is truncated: it ends after ${i} of its ${expected}.`, 'Get it again.');
    }
    const value = words.takeNumber();
    heights[i] = value === voidValue ? Number.NaN : value;
  }
  if (DECIMAL.test(words.word)) throw words.refusal(`There are more than ${expected}.`, 'Check ncols and nrows.');
  return {
    columns,
    rows,
    placement,
    band: {},
    read: readFrom((column, row) => heights[row * columns + column]),
  };
}
