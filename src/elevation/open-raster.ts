import { gunzipSync, unzipSync } from 'fflate';
import { decodeText } from '../document/decode-text.ts';
import { quote } from '../document/fault.ts';
import { InputError } from '../document/input-error.ts';
import { type Crs, crsOf } from '../geometry/crs.ts';
import type { Raster } from './raster.ts';
import { isAsciiGrid, readAsciiGrid } from './read-ascii-grid.ts';
import { isTiff, readGeoTiff } from './read-geotiff.ts';
import { hasHgtSize, readHgt } from './read-hgt.ts';

/** A file of real elevation: a GeoTIFF, an ESRI ASCII grid or an SRTM tile, bare or in a .gz or .zip. */
export interface ElevationSource {
  /** For messages. The name of an SRTM tile also says where it lies. */
  name: string;
  bytes: Uint8Array;
  /** The text of the .prj file beside it. */
  prj?: string;
}

export type PlacedRaster = Raster & { name: string; crs: Crs };

const MOST_UNPACKED_BYTES = 2 ** 30;
const RASTER_NAME = /(^|\/)[^./][^/]*\.(hgt|asc|tiff?)$/i;
const PRJ_NAME = /(^|\/)[^./][^/]*\.prj$/i;

function unzipped({ name, bytes, prj }: ElevationSource): ElevationSource {
  const files = unzipSync(bytes, {
    filter: (file) =>
      (RASTER_NAME.test(file.name) || PRJ_NAME.test(file.name)) && file.originalSize <= MOST_UNPACKED_BYTES,
  });
  const rasters = Object.keys(files).filter((inner) => RASTER_NAME.test(inner));
  if (rasters.length !== 1) {
    const cause = `This archive holds ${rasters.length} elevation files of under 1 GB, not one.`;
    throw new InputError({ cause, cure: 'Unpack it, and pass each .tif, .asc or .hgt.' }, name);
  }
  const ownPrj = Object.keys(files).find((inner) => PRJ_NAME.test(inner));
  return { name: `${name}/${rasters[0]}`, bytes: files[rasters[0]], prj: ownPrj ? decodeText(files[ownPrj]) : prj };
}

function unpacked(source: ElevationSource): ElevationSource {
  const { name, bytes } = source;
  try {
    if (hasHgtSize(bytes)) return source;
    if (bytes[0] === 0x50 && bytes[1] === 0x4b) return unzipped(source);
    if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return source;
    const declaredBytes = new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
    if (declaredBytes > MOST_UNPACKED_BYTES) throw new RangeError();
    return { ...source, bytes: gunzipSync(bytes) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = 'This archive is truncated or damaged, or holds more than 1 GB.';
    throw new InputError({ cause, cure: 'Get it again, or unpack it.' }, name);
  }
}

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
  const source = unpacked(packed);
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
