import { Unzlib } from 'fflate';
import { joined } from '../../core/input/bytes.ts';
import { feed } from '../../core/input/inflate.ts';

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
export function barePng(png: Uint8Array): Uint8Array {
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
