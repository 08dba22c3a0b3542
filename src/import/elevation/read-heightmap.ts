import { convertIndexedToRgb, decode, hasPngSignature } from 'fast-png';
import { InputError } from '../../core/input/input-error.ts';
import { type HeightmapTerrain, MAX_GRID_SIDE } from '../../world/document/schema/terrain.ts';
import { barePng } from './bare-png.ts';
import type { HeightGrid, Samples } from './height-grid.ts';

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
