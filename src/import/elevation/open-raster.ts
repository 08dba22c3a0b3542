import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Crs } from '../crs/crs.ts';
import { crsOf } from '../crs/read-crs.ts';
import { heightUnitOfWkt } from '../crs/wkt.ts';
import type { Samples } from './height-grid.ts';
import type { ElevationRaster, GeoTransform, SampleScale, Window } from './raster.ts';
import { isAsciiGrid, readAsciiGrid } from './read-ascii-grid.ts';
import { isTiff, readGeoTiff } from './read-geotiff.ts';
import { hasHgtSize, readHgt } from './read-hgt.ts';
import { type ElevationSource, gdalNotes, prjOf, sidecarOf, worldFilePlacement } from './sidecars.ts';
import { unpacked } from './unpack.ts';

/** A raster whose place, projection and unit are settled. */
export interface OpenRaster {
  name: string;
  columns: number;
  rows: number;
  placement: GeoTransform;
  crs: Crs;
  /** Whether the file names the unit of its heights. If not, metres are assumed. */
  namesHeightUnit: boolean;
  /** Reads heights in metres, with NaN for voids. */
  read(window: Window): Promise<Samples>;
}

/** No place on Earth is this high or deep, so such a value marks a void that the header forgot to declare. */
const BEYOND_EARTH_M = 11_500;
const CUSTOMARY_VOID = -9999;

async function readRaster(source: ElevationSource): Promise<ElevationRaster> {
  const { name, bytes } = source;
  if (isTiff(bytes)) return readGeoTiff(name, bytes, sidecarOf(source, /\.msk$/i)?.bytes);
  if (isAsciiGrid(bytes)) return readAsciiGrid(name, bytes);
  if (hasHgtSize(bytes) || /\.hgt(\.gz)?$/i.test(name)) return readHgt(name, bytes);
  const cause = bytes.length === 0 ? 'This file is empty.' : 'This is not a kind of elevation that can be read.';
  throw new InputError({ cause, cure: 'Use a GeoTIFF, an ESRI ASCII grid or an SRTM .hgt tile.' }, name);
}

/** Steps this small, at places within these bounds, can only be degrees. */
const looksLikeDegrees = ({ east0, north0, eastByColumn }: GeoTransform) =>
  Math.abs(east0) <= 361 && Math.abs(north0) <= 91 && Math.abs(eastByColumn) < 0.02;

function heightReader({ scale = 1, offset = 0, unitM = 1, voidValue = Number.NaN }: SampleScale) {
  // A file of 32-bit floats holds its no-data value rounded.
  const roundedVoid = Math.fround(voidValue);
  return (value: number) => {
    const y = (value * scale + offset) * unitM;
    const isVoid = value === voidValue || value === roundedVoid || (value === CUSTOMARY_VOID && scale === 1);
    return !isVoid && Math.abs(y) < BEYOND_EARTH_M ? y : Number.NaN;
  };
}

/** Reads the header and the files beside it, and settles what they mean. `givenCrs` overrides what they say. */
export async function openRaster(packed: ElevationSource, givenCrs: string | undefined): Promise<OpenRaster> {
  const source = await unpacked(packed);
  const refusal = (cause: string, cure: string) => new InputError({ cause, cure }, source.name);
  const raster = await readRaster(source);
  const { columns, rows } = raster;
  if (columns < 2 || rows < 2) throw refusal('It has fewer than 2 by 2 heights.', 'Get a larger area.');
  const [notes, prj] = [gdalNotes(source), prjOf(source)];
  const placement = notes.placement ?? raster.placement ?? worldFilePlacement(source);
  if (!placement) {
    throw refusal(
      'This TIFF does not say where on Earth it lies.',
      'Export it as a GeoTIFF, or put its .tfw beside it.',
    );
  }

  const fallback = prj ?? (raster.crsName === undefined && looksLikeDegrees(placement) ? 'WGS84' : undefined);
  const text = givenCrs ?? notes.crsText ?? (raster.crs ? undefined : fallback);
  const crs = text === undefined ? raster.crs : await crsOf(text);
  if (!crs) {
    const named = text ?? raster.crsName;
    throw refusal(
      named === undefined ? 'It names no projection.' : `The projection ${quote(named)} is unknown.`,
      'Give an EPSG code or a PROJ string with --elevation-crs, or put its .prj file beside it.',
    );
  }
  const band = { ...raster.band, ...notes.band };
  const unitM = (givenCrs ? crs.heightUnitM : undefined) ?? band.unitM ?? crs.heightUnitM ?? heightUnitOfWkt(prj ?? '');
  const heightOf = heightReader({ ...band, unitM });
  const read = async (window: Window) => ({ ...window, heights: await raster.read(window, heightOf) });
  return { name: source.name, columns, rows, placement, crs, namesHeightUnit: unitM !== undefined, read };
}
