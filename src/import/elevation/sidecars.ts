// The small files that GIS programs write beside a raster.
import { looseText } from '../../core/input/decode-text.ts';
import { InputError } from '../../core/input/input-error.ts';
import { fromCorner, type GeoTransform, type SampleScale, unitOfHeightM } from './raster.ts';

/** A file of real elevation: a GeoTIFF, an ESRI ASCII grid or an SRTM tile, bare or in a .gz or .zip. */
export interface ElevationSource {
  /** The file's name, for messages. The name of an SRTM tile also says where it lies. */
  name: string;
  bytes: Uint8Array;
  /** The text of the .prj file beside it. */
  prj?: string;
  /** The files beside it that belong to it, told by their names: .prj, .tfw, .aux.xml and .msk. */
  sidecars?: readonly { name: string; bytes: Uint8Array }[];
}

const WORLD_FILE = /\.(tfw|tiff?w|wld)$/i;

/** Whether a file belongs to a raster, as dem.prj and dem.tif.aux.xml do to dem.tif or dem.tif.gz. */
export function isSidecarOf(raster: string, name: string): boolean {
  const whole = raster.toLowerCase().replace(/\.gz$/, '');
  const stem = name.toLowerCase().replace(/\.(prj|tfw|tiff?w|wld|aux\.xml|msk)$/, '');
  return stem.length < name.length && (stem === whole || stem === whole.replace(/\.[^.]*$/, ''));
}

export const sidecarOf = ({ sidecars }: ElevationSource, ending: RegExp) =>
  sidecars?.find(({ name }) => ending.test(name));

function textOf(source: ElevationSource, ending: RegExp): string | undefined {
  const file = sidecarOf(source, ending);
  return file && looseText(file.bytes);
}

export const prjOf = (source: ElevationSource) => (textOf(source, /\.prj$/i) ?? source.prj)?.trim() || undefined;

/** A world file has six numbers, of which the last two are the middle of the first sample. */
export function worldFilePlacement(source: ElevationSource): GeoTransform | undefined {
  const numbers = textOf(source, WORLD_FILE)
    ?.trim()
    .split(/\s+/)
    .map((word) => Number(word.replace(',', '.')));
  if (!numbers) return undefined;
  const [eastByColumn, northByColumn, eastByRow, northByRow, east0, north0] = numbers;
  if (numbers.length === 6 && numbers.every(Number.isFinite)) {
    return { east0, eastByColumn, eastByRow, north0, northByColumn, northByRow };
  }
  const cause = 'This world file does not hold six numbers, one to a line.';
  throw new InputError({ cause, cure: 'Export the raster again.' }, sidecarOf(source, WORLD_FILE)?.name);
}

/** Reads what GDAL keeps in .aux.xml where the raster's format has no room for it. It overrides the raster's own values. */
export function gdalNotes(source: ElevationSource): {
  crsText?: string;
  placement?: GeoTransform;
  band: Partial<SampleScale>;
} {
  const xml = textOf(source, /\.aux\.xml$/i) ?? '';
  const firstBand = /<PAMRasterBand band="1">.*?<\/PAMRasterBand>/s.exec(xml)?.[0] ?? '';
  const element = (name: string, within: string) => new RegExp(`<${name}\\b[^>]*>([^<]+)<`).exec(within)?.[1].trim();
  const numberOf = (name: string) =>
    element(name, firstBand) === undefined ? undefined : Number(element(name, firstBand));
  const transform = element('GeoTransform', xml)?.split(',').map(Number);
  const [east0, eastByColumn, eastByRow, north0, northByColumn, northByRow] = transform ?? [];
  const band = {
    scale: numberOf('Scale'),
    offset: numberOf('Offset'),
    voidValue: numberOf('NoDataValue'),
    unitM: unitOfHeightM(element('UnitType', firstBand) ?? ''),
  };
  return {
    crsText: element('SRS', xml)?.replaceAll('&quot;', '"'),
    placement: transform && fromCorner({ east0, eastByColumn, eastByRow, north0, northByColumn, northByRow }),
    band: Object.fromEntries(Object.entries(band).filter(([, value]) => value !== undefined)),
  };
}
