import { quote } from '../document/fault.ts';
import { InputError } from '../document/input-error.ts';
import { type Crs, crsOf } from '../geometry/crs.ts';
import type { Raster } from './raster.ts';
import { isAsciiGrid, readAsciiGrid } from './read-ascii-grid.ts';
import { isTiff, readGeoTiff } from './read-geotiff.ts';
import { hasHgtSize, readHgt } from './read-hgt.ts';
import { unpacked } from './unpack.ts';

/** A file of real elevation: a GeoTIFF, an ESRI ASCII grid or an SRTM tile, bare or in a .gz or .zip. */
export interface ElevationSource {
  /** For messages. The name of an SRTM tile also says where it lies. */
  name: string;
  bytes: Uint8Array;
  /** The text of the .prj file beside it. */
  prj?: string;
}

export type PlacedRaster = Raster & { name: string; crs: Crs };

function readRaster({ name, bytes, prj }: ElevationSource): Promise<Raster> {
  if (isTiff(bytes)) return readGeoTiff(name, bytes);
  if (isAsciiGrid(bytes)) return readAsciiGrid(name, bytes, prj);
  if (hasHgtSize(bytes) || /\.hgt(\.gz)?$/i.test(name)) return readHgt(name, bytes);
  const cause = bytes.length === 0 ? 'This file is empty.' : 'This is not a kind of elevation that can be read.';
  throw new InputError({ cause, cure: 'Use a GeoTIFF, an ESRI ASCII grid or an SRTM .hgt tile.' }, name);
}

/** Steps this small, at places within these bounds, can only be degrees. */
const looksLikeDegrees = ({ placement: { east0, north0, eastByColumn } }: Raster) =>
  Math.abs(east0) <= 181 && Math.abs(north0) <= 91 && Math.abs(eastByColumn) < 0.02;

/** Reads the header, and settles the projection. `crsText` overrides what the file says. */
export async function openRaster(packed: ElevationSource, crsText: string | undefined): Promise<PlacedRaster> {
  const source = await unpacked(packed);
  const raster = await readRaster(source);
  if (raster.columns < 2 || raster.rows < 2) {
    throw new InputError({ cause: 'It has fewer than 2 by 2 heights.', cure: 'Get a larger area.' }, source.name);
  }
  const named = crsText ?? raster.crsName ?? source.prj;
  const text = crsText ?? (raster.crs || raster.crsName ? undefined : source.prj);
  const assumed = named === undefined && looksLikeDegrees(raster) ? 'WGS84' : undefined;
  const crs = (text ?? assumed) ? await crsOf(text ?? assumed ?? '') : raster.crs;
  if (crs) return { ...raster, name: source.name, crs };
  const cause = named === undefined ? 'It names no projection.' : `The projection ${quote(named)} is unknown.`;
  const cure = 'Give an EPSG code or a PROJ string with --elevation-crs, or put its .prj file beside a grid.';
  throw new InputError({ cause, cure }, source.name);
}
