import adler32 from 'adler-32';
import { Unzlib } from 'fflate';
import { joined } from './bytes.ts';

/** Deflate swells by at most 1,032 times, so one step yields at most 4 MB. */
const STEP_BYTES = 4096;
const CHECKSUM_BYTES = 4;

interface Inflater {
  push(bytes: Uint8Array, isLast: boolean): void;
}

/** Feeds a stream a little at a time, and stops as soon as `isPastLimit`. Returns whether it took all. */
export function feed(stream: Inflater, packed: Uint8Array, isPastLimit: (fedBytes: number) => boolean): boolean {
  for (let at = 0; at < packed.length; at += STEP_BYTES) {
    stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    if (isPastLimit(at + STEP_BYTES)) return false;
  }
  return true;
}

/** Unpacks zlib data, and throws if it is damaged. Undefined as soon as it grows past `limitBytes`. */
export function inflated(packed: Uint8Array, limitBytes: number): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((bytes) => {
    pieces.push(bytes);
    length += bytes.length;
  });
  if (!feed(stream, packed, () => length > limitBytes)) return undefined;
  const bytes = joined(pieces);
  // The inflater skips the checksum at the end, and a flipped bit may well give another valid number.
  const stated = new DataView(packed.buffer, packed.byteOffset).getInt32(packed.length - CHECKSUM_BYTES);
  if (adler32.buf(bytes) !== stated) throw new Error('its checksum is wrong');
  return bytes;
}
