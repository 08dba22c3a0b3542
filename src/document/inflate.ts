import { type Inflate, Unzlib } from 'fflate';
import { joined } from './bytes.ts';

/** Deflate swells by at most 1,032 times, so one step yields at most 4 MB. */
export const STEP_BYTES = 4096;

interface Stream {
  push(bytes: Uint8Array, isLast: boolean): void;
}

/** Feeds a stream a little at a time, and stops as soon as `isPastLimit`. Returns whether it took all. */
export function feed(stream: Stream, packed: Uint8Array, isPastLimit: (fedBytes: number) => boolean): boolean {
  for (let at = 0; at < packed.length; at += STEP_BYTES) {
    stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    if (isPastLimit(at + STEP_BYTES)) return false;
  }
  return true;
}

/** Unpacks zlib data, or with `Inflate` bare deflate. Undefined as soon as it grows past `limitBytes`. */
export function inflated(
  packed: Uint8Array,
  limitBytes: number,
  Format: typeof Unzlib | typeof Inflate = Unzlib,
): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  let length = 0;
  const stream = new Format((bytes) => {
    pieces.push(bytes);
    length += bytes.length;
  });
  return feed(stream, packed, () => length > limitBytes) ? joined(pieces) : undefined;
}
