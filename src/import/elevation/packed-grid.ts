import { strFromU8, strToU8, zlibSync } from 'fflate';
import { inflated } from '../../core/input/inflate.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { ElevationTerrain } from '../../world/document/schema/terrain.ts';
import type { HeightGrid } from './height-grid.ts';

type PackedGrid = ElevationTerrain['grid'];

const CENTIMETRES_PER_M = 100;
const MORE = 0x80;
const BITS_PER_BYTE = 7;
const LONGEST_NUMBER_BYTES = 5;

/** What the neighbours to the west, north and north-west suggest for a sample. */
function predicted(centimetres: Int32Array, i: number, columns: number): number {
  const west = i % columns > 0 ? centimetres[i - 1] : 0;
  if (i < columns) return west;
  return west + centimetres[i - columns] - (i % columns > 0 ? centimetres[i - columns - 1] : 0);
}

/** Each sample's difference from its prediction, in centimetres, as a zigzag varint; then zlib; then base64. */
export function packGrid({ x, z, cellM, columns, rows, heights }: HeightGrid): PackedGrid {
  const centimetres = Int32Array.from(heights, (y) => Math.round(y * CENTIMETRES_PER_M));
  const bytes = new Uint8Array(LONGEST_NUMBER_BYTES * heights.length);
  let length = 0;
  centimetres.forEach((value, i) => {
    const difference = value - predicted(centimetres, i, columns);
    let zigzag = ((difference << 1) ^ (difference >> 31)) >>> 0;
    for (; zigzag >= MORE; zigzag >>>= BITS_PER_BYTE) bytes[length++] = zigzag | MORE;
    bytes[length++] = zigzag;
  });
  return { x, z, cellM, columns, rows, heights: btoa(strFromU8(zlibSync(bytes.subarray(0, length)), true)) };
}

export function unpackGrid(packed: PackedGrid): HeightGrid {
  const count = packed.columns * packed.rows;
  const damaged = () =>
    new InputError({
      place: 'terrain.grid.heights',
      cause: `This does not hold ${packed.columns} by ${packed.rows} heights.`,
      cure: 'Write it again with --elevation.',
    });
  let bytes: Uint8Array | undefined;
  try {
    bytes = inflated(strToU8(atob(packed.heights), true), LONGEST_NUMBER_BYTES * count);
  } catch {
    throw damaged();
  }
  if (!bytes) throw damaged();
  const centimetres = new Int32Array(count);
  let at = 0;
  for (let i = 0; i < count; i++) {
    let zigzag = 0;
    for (let shift = 0, more = true; more; shift += BITS_PER_BYTE) {
      if (at >= bytes.length) throw damaged();
      more = bytes[at] >= MORE;
      zigzag |= (bytes[at++] & ~MORE) << shift;
    }
    centimetres[i] = predicted(centimetres, i, packed.columns) + ((zigzag >>> 1) ^ -(zigzag & 1));
  }
  if (at !== bytes.length) throw damaged();
  return { ...packed, heights: Float32Array.from(centimetres, (value) => value / CENTIMETRES_PER_M) };
}
