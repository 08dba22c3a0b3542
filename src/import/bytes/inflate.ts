import { Gunzip, Unzlib } from 'fflate';
import { InputError } from '../../document/input-error.ts';
import { MAX_SWELLING } from '../limits.ts';
import { type Chunks, joined, slices } from './chunks.ts';
import { GzipChecksum } from './gzip-checksum.ts';

/** Deflate swells by at most 1,032 times, so one step yields at most 4 MB. */
const STEP_BYTES = 4096;
/** A small file may swell as it likes. */
const FREE_BYTES = 4_000_000;

export const damaged = (what: string, place?: string) =>
  new InputError({ place, cause: `${what} is damaged or cut short.`, cure: 'Download or save the file again.' });

export function checkSwelling(packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes <= FREE_BYTES + packedBytes * MAX_SWELLING) return;
  throw new InputError({
    cause: `The file swells to more than ${MAX_SWELLING} times its size when unpacked, which is the limit.`,
    cure: 'If it is a real map, unpack it first.',
  });
}

export async function* gunzipped(chunks: Chunks): Chunks {
  const ready: Uint8Array[] = [];
  const checksum = new GzipChecksum();
  const stream = new Gunzip((bytes) => ready.push(bytes));
  let isOneMember = true;
  stream.onmember = () => {
    isOneMember = false;
  };
  const push = (bytes: Uint8Array, isLast: boolean) => {
    try {
      stream.push(bytes, isLast);
    } catch {
      throw damaged('The gzip data');
    }
    return ready.splice(0);
  };
  let packedBytes = 0;
  let unpackedBytes = 0;
  for await (const chunk of chunks) {
    for (const step of slices(chunk, STEP_BYTES)) {
      packedBytes += step.length;
      checksum.addPacked(step);
      for (const bytes of push(step, false)) {
        unpackedBytes += bytes.length;
        checkSwelling(packedBytes, unpackedBytes);
        checksum.addUnpacked(bytes);
        yield bytes;
      }
    }
  }
  const rest = joined(push(new Uint8Array(), true));
  checksum.addUnpacked(rest);
  // Files that were joined with cat have a checksum each, and only the last is at hand.
  if (isOneMember && !checksum.matches()) throw damaged('The gzip data');
  yield rest;
}

/** Unpacks zlib data. Undefined as soon as it grows past `limitBytes`. */
export function inflated(packed: Uint8Array, limitBytes: number): Uint8Array | undefined {
  const pieces: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((bytes) => {
    pieces.push(bytes);
    length += bytes.length;
  });
  for (let at = 0; at < packed.length; at += STEP_BYTES) {
    stream.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    if (length > limitBytes) return undefined;
  }
  return joined(pieces);
}
