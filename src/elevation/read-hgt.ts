import { InputError } from '../document/input-error.ts';
import { crsOf } from '../geometry/crs.ts';
import { northUp, type Raster, windowOf } from './raster.ts';

/** Samples along a side at 3″ and at 1″. */
const SIDES = [1201, 3601];
const bytesOf = (side: number) => 2 * side * side;

export const hasHgtSize = (bytes: Uint8Array) => SIDES.some((side) => bytes.length === bytesOf(side));

/** An SRTM tile has no header: its name gives its south-west corner, and its size the spacing. */
export async function readHgt(name: string, bytes: Uint8Array): Promise<Raster> {
  const side = SIDES.find((candidate) => bytes.length === bytesOf(candidate));
  if (!side) {
    const cause = `An SRTM tile has ${SIDES.map(bytesOf).join(' or ')} bytes, but this has ${bytes.length}: it is truncated, or no tile.`;
    throw new InputError({ cause, cure: 'Download it again.' }, name);
  }
  const corner = /([NS])(\d\d)_?([EW])(\d\d\d)/i.exec(name.split(/[\\/]/).at(-1) ?? '');
  if (!corner) {
    const cause = 'Only its name says where an SRTM tile lies, and this name does not.';
    throw new InputError({ cause, cure: 'Name it for its south-west corner, as in N43E007.hgt.' }, name);
  }
  const southLat = Number(corner[2]) * (corner[1].toUpperCase() === 'S' ? -1 : 1);
  const westLon = Number(corner[4]) * (corner[3].toUpperCase() === 'W' ? -1 : 1);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return {
    columns: side,
    rows: side,
    placement: northUp(westLon, southLat + 1, 1 / (side - 1), 1 / (side - 1)),
    crs: await crsOf('WGS84'),
    read: async (window) => windowOf(window, (column, row) => view.getInt16(2 * (row * side + column))),
  };
}
