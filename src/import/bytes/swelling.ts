import { InputError } from '../../core/input/input-error.ts';
import { MAX_SWELLING } from '../limits.ts';

/** A small file may swell as it likes. */
const FREE_BYTES = 4_000_000;

export function checkSwelling(packedBytes: number, unpackedBytes: number): void {
  if (unpackedBytes <= FREE_BYTES + packedBytes * MAX_SWELLING) return;
  throw new InputError({
    cause: `The file swells to more than ${MAX_SWELLING} times its size when unpacked, which is the limit.`,
    cure: 'If it is a real map, unpack it first.',
  });
}
