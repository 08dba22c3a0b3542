import { InputError } from '../../core/input/input-error.ts';
import { crsOf } from '../crs/read-crs.ts';
import { type ElevationRaster, northUp, readFrom } from './raster.ts';

/** The columns and rows of a tile at 3″, at 1″, at 1″ with half the columns (north of 50°), and at 0.5″. */
const SIZES = [
  [1201, 1201],
  [3601, 3601],
  [1801, 3601],
  [7201, 7201],
];
const bytesOf = ([columns, rows]: number[]) => 2 * columns * rows;

export const hasHgtSize = (bytes: Uint8Array) => SIZES.some((size) => bytes.length === bytesOf(size));

/** An SRTM tile has no header: its name gives its south-west corner, and its size the spacing. */
export async function readHgt(name: string, bytes: Uint8Array): Promise<ElevationRaster> {
  const [columns, rows] = SIZES.find((size) => bytes.length === bytesOf(size)) ?? [];
  if (!columns) {
    const cause = `An SRTM tile has ${SIZES.map(bytesOf).join(' or ')} bytes, but this has ${bytes.length}: it is truncated, or no tile.`;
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
    columns,
    rows,
    placement: northUp(westLon, southLat + 1, 1 / (columns - 1), 1 / (rows - 1)),
    crs: await crsOf('WGS84'),
    band: { unitM: 1 },
    read: readFrom((column, row) => view.getInt16(2 * (row * columns + column))),
  };
}
