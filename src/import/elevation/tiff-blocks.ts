// The samples of a TIFF's tiles and strips. The GeoTIFF library reads the tags and unpacks the bytes; its own way from
// bytes to samples is wrong for predictors in big-endian files, and gives zeros for floats of 24 bits.
import type { GeoTIFFImage } from 'geotiff';
import type { Window } from './raster.ts';
import { notReadHere, unpackerOf } from './tiff-codecs.ts';

const FORMAT = { unsigned: 1, signed: 2, float: 3, undefined: 4 };
const PREDICTOR = { none: 1, horizontal: 2, float: 3 };
const PLANAR = 2;

/** The sample at an index of a row that starts at a byte. */
type SampleReader = (view: DataView, rowAt: number, index: number) => number;

/** An IEEE float that is narrower than 32 bits. */
function narrowFloat(word: number, exponentBits: number, fractionBits: number): number {
  const [exponent, fraction] = [(word >> fractionBits) & (2 ** exponentBits - 1), word % 2 ** fractionBits];
  if (exponent === 2 ** exponentBits - 1) return Number.NaN;
  const size =
    (fraction / 2 ** fractionBits + Math.sign(exponent)) * 2 ** (Math.max(1, exponent) - 2 ** (exponentBits - 1) + 1);
  return word >> (exponentBits + fractionBits) ? -size : size;
}

/** Samples that do not fill whole bytes are packed from the highest bit down, in either byte order. */
const packedBits =
  (bits: number): SampleReader =>
  (view, rowAt, index) => {
    let value = 0;
    for (let bit = index * bits; bit < (index + 1) * bits; bit++) {
      value = 2 * value + ((view.getUint8(rowAt + (bit >> 3)) >> (7 - (bit & 7))) & 1);
    }
    return value;
  };

function readerOf(format: number, bits: number, isLittle: boolean): SampleReader {
  const threeBytes: SampleReader = (view, at, i) =>
    view.getUint16(at + 3 * i + Number(isLittle), isLittle) * 256 + view.getUint8(at + 3 * i + (isLittle ? 0 : 2));
  const isUnsigned = format === FORMAT.unsigned || format === FORMAT.undefined;
  const readers: Record<string, SampleReader | undefined> = {
    u8: (view, at, i) => view.getUint8(at + i),
    u16: (view, at, i) => view.getUint16(at + 2 * i, isLittle),
    // GDAL writes these from the lowest byte up in a big-endian file, and the other way in a little-endian one.
    u24: (view, at, i) =>
      view.getUint16(at + 3 * i + Number(!isLittle), !isLittle) * 256 + view.getUint8(at + 3 * i + (isLittle ? 2 : 0)),
    u32: (view, at, i) => view.getUint32(at + 4 * i, isLittle),
    u64: (view, at, i) => Number(view.getBigUint64(at + 8 * i, isLittle)),
    i8: (view, at, i) => view.getInt8(at + i),
    i16: (view, at, i) => view.getInt16(at + 2 * i, isLittle),
    i32: (view, at, i) => view.getInt32(at + 4 * i, isLittle),
    i64: (view, at, i) => Number(view.getBigInt64(at + 8 * i, isLittle)),
    f16: (view, at, i) => narrowFloat(view.getUint16(at + 2 * i, isLittle), 5, 10),
    f24: (view, at, i) => narrowFloat(threeBytes(view, at, i), 7, 16),
    f32: (view, at, i) => view.getFloat32(at + 4 * i, isLittle),
    f64: (view, at, i) => view.getFloat64(at + 8 * i, isLittle),
  };
  const kind = isUnsigned ? 'u' : { [FORMAT.signed]: 'i', [FORMAT.float]: 'f' }[format];
  const reader = readers[`${kind}${bits}`] ?? (isUnsigned && bits < 32 ? packedBits(bits) : undefined);
  if (reader) return reader;
  throw notReadHere(kind ? `samples of ${bits} bits` : 'complex numbers');
}

/** Undoes horizontal differencing in place. Adding byte by byte serves every width and both byte orders. */
function addUp(row: Uint8Array, sampleBytes: number, stride: number, isLittle: boolean): void {
  for (let at = stride * sampleBytes; at < row.length; at += sampleBytes) {
    for (let n = 0, carry = 0; n < sampleBytes; n++) {
      const byte = at + (isLittle ? n : sampleBytes - 1 - n);
      const sum = row[byte] + row[byte - stride * sampleBytes] + carry;
      row[byte] = sum;
      carry = sum >> 8;
    }
  }
}

/** The floating-point predictor stores all of a row's highest bytes first, and differences bytes. The result is big-endian. */
function unshuffle(row: Uint8Array, sampleBytes: number, stride: number): void {
  addUp(row, 1, stride, true);
  const [planes, count] = [row.slice(), row.length / sampleBytes];
  for (let i = 0; i < count; i++)
    for (let n = 0; n < sampleBytes; n++) row[i * sampleBytes + n] = planes[n * count + i];
}

/** Calls `take` with each sample of one band in a window, and its index there. A void that LERC marks is NaN. */
export type BandReader = (band: number, window: Window, take: (index: number, value: number) => void) => Promise<void>;

/** Refuses an image that cannot be read, before any of it is. `absentValue` fills the blocks that a sparse file leaves out. */
export async function bandReaderOf(image: GeoTIFFImage, file: Uint8Array, absentValue: number): Promise<BandReader> {
  const { fileDirectory: tags, isTiled, littleEndian } = image;
  const starts = Array.from((await tags.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [], Number);
  const sizes = Array.from((await tags.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [], Number);
  const endByte = starts.reduce((end, start, i) => Math.max(end, start + sizes[i]), 0);
  if (!(endByte <= file.length)) throw new Error(`it has ${file.length} of at least ${endByte} bytes`);
  const unpack = await unpackerOf(image);
  const predictor = (await tags.loadValue('Predictor')) ?? PREDICTOR.none;
  const bits = image.getBitsPerSample();
  if (!Object.values(PREDICTOR).includes(predictor) || (predictor !== PREDICTOR.none && bits % 8 !== 0))
    throw notReadHere(`the predictor ${predictor} on ${bits} bits`);
  // Some versions of libtiff swap the bytes of these twice, and a file does not say which wrote it.
  if (predictor === PREDICTOR.float && !littleEndian)
    throw notReadHere('the floating-point predictor in big-endian order');
  const readSample = readerOf(image.getSampleFormat(), bits, littleEndian && predictor !== PREDICTOR.float);
  const [blockColumns, blockRows] = [image.getTileWidth(), image.getTileHeight()];
  const [across, down] = [Math.ceil(image.getWidth() / blockColumns), Math.ceil(image.getHeight() / blockRows)];
  const isPlanar = image.planarConfiguration === PLANAR;
  const stride = isPlanar ? 1 : image.getSamplesPerPixel();
  const rowBytes = Math.ceil((blockColumns * stride * bits) / 8);

  async function readBlock(blockColumn: number, blockRow: number, ...[band, window, take]: Parameters<BandReader>) {
    const index = ((isPlanar ? band : 0) * down + blockRow) * across + blockColumn;
    if (index >= starts.length) throw new Error('it lacks a block');
    const block =
      sizes[index] > 0 ? await unpack(file.subarray(starts[index], starts[index] + sizes[index])) : undefined;
    const view = block && new DataView(block.bytes.buffer, block.bytes.byteOffset, block.bytes.length);
    const [west, north] = [blockColumn * blockColumns - window.column, blockRow * blockRows - window.row];
    for (let row = Math.max(0, -north); row < Math.min(blockRows, window.rows - north); row++) {
      const bytes = block?.bytes.subarray(row * rowBytes, (row + 1) * rowBytes);
      if (bytes && predictor === PREDICTOR.horizontal) addUp(bytes, bits / 8, stride, littleEndian);
      if (bytes && predictor === PREDICTOR.float) unshuffle(bytes, bits / 8, stride);
      for (let column = Math.max(0, -west); column < Math.min(blockColumns, window.columns - west); column++) {
        const value = view ? readSample(view, row * rowBytes, column * stride + (isPlanar ? 0 : band)) : absentValue;
        const isVoid = block?.isValid?.[row * blockColumns + column] === 0;
        take((north + row) * window.columns + west + column, isVoid ? Number.NaN : value);
      }
    }
  }

  return async (band, window, take) => {
    for (let row = Math.floor(window.row / blockRows); row * blockRows < window.row + window.rows; row++) {
      const first = Math.floor(window.column / blockColumns);
      for (let column = first; column * blockColumns < window.column + window.columns; column++) {
        await readBlock(column, row, band, window, take);
      }
    }
  };
}
