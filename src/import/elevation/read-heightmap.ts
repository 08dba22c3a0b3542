import { convertIndexedToRgb, decode, hasPngSignature } from 'fast-png';
import { Unzlib } from 'fflate';
import { joined } from '../../core/input/bytes.ts';
import { feed } from '../../core/input/inflate.ts';
import { InputError } from '../../core/input/input-error.ts';
import { type HeightmapTerrain, MAX_GRID_SIDE } from '../../world/document/schema/terrain.ts';
import type { HeightGrid, Samples } from './height-grid.ts';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
/** By the header's colour type. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** Each row has a byte for its filter, in each of up to seven passes that are rounded up to whole bytes. */
const EXTRA_BYTES_PER_ROW = 14;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
const typeOf = (chunk: Uint8Array) => String.fromCharCode(...chunk.subarray(4, 8));
const dataOf = (chunk: Uint8Array) => chunk.subarray(8, -4);

function* chunksOf(png: Uint8Array): Generator<Uint8Array> {
  for (let at = SIGNATURE_BYTES; at + FRAME_BYTES <= png.length; ) {
    const end = at + FRAME_BYTES + viewOf(png).getUint32(at);
    yield png.subarray(at, end);
    at = end;
  }
}

/**
 * A PNG with only the chunks that make its pixels. The decoder unpacks whatever it meets, however far that swells, so
 * this throws if the pixels hold more than the header says.
 */
function barePng(png: Uint8Array): Uint8Array {
  const chunks = [...chunksOf(png)].filter((chunk) => PIXEL_CHUNKS.includes(typeOf(chunk)));
  if (chunks.findLastIndex((chunk) => typeOf(chunk) === 'IHDR') !== 0) throw new Error('it has not one header');
  const header = viewOf(dataOf(chunks[0]));
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  const pixelBytes = (header.getUint8(8) * (CHANNELS[header.getUint8(9)] ?? 1)) / 8;
  let roomBytes = height * (width * pixelBytes + EXTRA_BYTES_PER_ROW);
  const counter = new Unzlib((piece) => {
    roomBytes -= piece.length;
  });
  const packed = joined(chunks.filter((chunk) => typeOf(chunk) === 'IDAT').map(dataOf));
  if (!feed(counter, packed, () => roomBytes < 0)) throw new Error(`it swells past its ${width} by ${height} pixels`);
  return joined([png.subarray(0, SIGNATURE_BYTES), ...chunks]);
}

const WHITE_16 = 0xffff;
/** Where a PNG's header holds its width and height. */
const WIDTH_AT = 16;
const HEIGHT_AT = 20;

function checkSize(file: string, columns: number, rows: number): void {
  if (Math.min(columns, rows) >= 2 && Math.max(columns, rows) <= MAX_GRID_SIDE) return;
  const cure = `Resize it to between 2 and ${MAX_GRID_SIDE} a side.`;
  throw new InputError({ cause: `This heightmap is ${columns} by ${rows}.`, cure }, file);
}

/** Heights from 0 to 1, taken from the first channel. */
function readPng(file: string, bytes: Uint8Array): Samples {
  try {
    const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    checkSize(file, header.getUint32(WIDTH_AT), header.getUint32(HEIGHT_AT));
    const image = decode(barePng(bytes), { checkCrc: true });
    const { width: columns, height: rows, palette, depth } = image;
    if (!palette && depth < 8) throw new Error(`it has only ${depth} bits a sample`);
    const data = palette ? convertIndexedToRgb(image) : image.data;
    const channels = data.length / (columns * rows);
    const white = palette ? 0xff : 2 ** depth - 1;
    return { columns, rows, heights: new Float32Array(columns * rows).map((_, i) => data[i * channels] / white) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = `This PNG is truncated or cannot be read (${error instanceof Error ? error.message : error}).`;
    throw new InputError({ cause, cure: 'Save it again as 16-bit greyscale.' }, file);
  }
}

function readRaw(terrain: HeightmapTerrain, bytes: Uint8Array): Samples {
  const count = bytes.length / 2;
  const columns = terrain.columns ?? Math.sqrt(count);
  const rows = count / columns;
  if (!Number.isInteger(columns) || !Number.isInteger(rows)) {
    const shape = terrain.columns ? `rows of ${columns}` : 'a square of';
    const cause = `This is no PNG, and its ${bytes.length} bytes do not make ${shape} 16-bit heights: it may be truncated.`;
    throw new InputError({ cause, cure: 'Export it again, or give its width as "columns".' }, terrain.file);
  }
  checkSize(terrain.file, columns, rows);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const isLittle = terrain.byteOrder !== 'big';
  return { columns, rows, heights: new Float32Array(count).map((_, i) => view.getUint16(2 * i, isLittle) / WHITE_16) };
}

export function readHeightmap(terrain: HeightmapTerrain, bytes: Uint8Array): HeightGrid {
  const { file, sizeM, x = 0, z = 0, minY = 0, maxY } = terrain;
  const { columns, rows, heights } = hasPngSignature(bytes) ? readPng(file, bytes) : readRaw(terrain, bytes);
  const cellM = sizeM / (columns - 1);
  const northZ = z - (cellM * (rows - 1)) / 2;
  return { x: x - sizeM / 2, z: northZ, cellM, columns, rows, heights: heights.map((h) => minY + h * (maxY - minY)) };
}
