import { Gunzip } from 'fflate';
import { joined, slices } from '../../document/bytes.ts';
import { STEP_BYTES } from '../../document/inflate.ts';
import { InputError } from '../../document/input-error.ts';
import { MAX_SWELLING } from '../limits.ts';
import type { Chunks } from './chunks.ts';
import { GzipChecksum } from './gzip-checksum.ts';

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
