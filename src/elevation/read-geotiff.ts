import type { GeoTIFFImage } from 'geotiff';
import { InputError } from '../document/input-error.ts';
import { crsOfGeoKeys } from '../geometry/crs.ts';
import { northUp, type Placement, placeOf, type Raster, type Window, windowOf } from './raster.ts';
import { boundedDecoders } from './tiff-blocks.ts';

const PIXEL_IS_POINT = 2;
const PICTURE_BANDS = 3;
const USER_DEFINED = 32767;

/** `II` or `MM` for the byte order, then 42, or 43 for BigTIFF. */
export const isTiff = ([first, second, third, fourth]: Uint8Array) =>
  first === second && (first === 0x49 || first === 0x4d) && [42, 43].includes(third + fourth) && third * fourth === 0;

/** The library throws whatever it trips over; to the user that is one fault. */
async function orRefused<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = `This GeoTIFF is truncated or damaged (${error instanceof Error ? error.message : String(error)}).`;
    throw new InputError({ cause, cure: 'Get it again, or rewrite it with gdal_translate.' }, name);
  }
}

async function placementOf(image: GeoTIFFImage): Promise<Placement | undefined> {
  const tags = image.fileDirectory;
  const matrix = await tags.loadValue('ModelTransformation');
  const tie = await tags.loadValue('ModelTiepoint');
  const scale = await tags.loadValue('ModelPixelScale');
  let placement: Placement;
  if (matrix) {
    const [eastByColumn, eastByRow, , east0, northByColumn, northByRow, , north0] = matrix;
    placement = { east0, eastByColumn, eastByRow, north0, northByColumn, northByRow };
  } else if (tie && scale) {
    placement = northUp(tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1], scale[0], scale[1]);
  } else return undefined;
  if (image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT) return placement;
  const [east0, north0] = placeOf(placement, 0.5, 0.5);
  return { ...placement, east0, north0 };
}

async function dataEndOf({ fileDirectory, isTiled }: GeoTIFFImage): Promise<number> {
  const starts = (await fileDirectory.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [];
  const sizes = (await fileDirectory.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  return Array.from(starts).reduce((end, start, i) => Math.max(end, Number(start) + Number(sizes[i])), 0);
}

async function readWindow(image: GeoTIFFImage, window: Window, heightUnitM: number) {
  const { column, row, columns, rows } = window;
  const [band] = await image.readRasters({
    window: [column, row, column + columns, row + rows],
    samples: [0],
    pool: await boundedDecoders(image),
  });
  const declared = image.getGDALNoData() ?? Number.NaN;
  const voidValue = band instanceof Float32Array ? Math.fround(declared) : declared;
  const metadata = await image.getGDALMetadata(0);
  const [scale, offset] = [Number(metadata?.SCALE ?? 1), Number(metadata?.OFFSET ?? 0)];
  return windowOf(window, (atColumn, atRow) => {
    const value = band[(atRow - row) * columns + atColumn - column];
    return value === voidValue ? Number.NaN : (value * scale + offset) * heightUnitM;
  });
}

export function readGeoTiff(name: string, bytes: Uint8Array): Promise<Raster> {
  return orRefused(name, async () => {
    const refusal = (cause: string, cure: string) => new InputError({ cause, cure }, name);
    const { fromArrayBuffer } = await import('geotiff');
    const isWhole = bytes.buffer instanceof ArrayBuffer && bytes.byteLength === bytes.buffer.byteLength;
    const image = await (await fromArrayBuffer(isWhole ? bytes.buffer : new Uint8Array(bytes).buffer)).getImage();
    const endByte = await dataEndOf(image);
    if (endByte > bytes.length) {
      throw refusal(`The file is truncated: it has ${bytes.length} of at least ${endByte} bytes.`, 'Get it again.');
    }
    if (image.getSamplesPerPixel() >= PICTURE_BANDS && image.getBitsPerSample() === 8) {
      throw refusal('This is a colour picture, not heights.', 'Get the elevation model (DEM or DTM) itself.');
    }
    const placement = await placementOf(image);
    if (!placement) {
      throw refusal('This TIFF does not say where on Earth it lies.', 'Export it as a GeoTIFF, with its projection.');
    }
    const keys = image.getGeoKeys() ?? {};
    const { crs, heightUnitM } = await crsOfGeoKeys(keys);
    const code = keys.ProjectedCSTypeGeoKey ?? keys.GeographicTypeGeoKey;
    return {
      columns: image.getWidth(),
      rows: image.getHeight(),
      placement,
      crs,
      crsName: code === undefined || code === USER_DEFINED ? keys.GTCitationGeoKey : `EPSG:${code}`,
      read: (window) => orRefused(name, () => readWindow(image, window, heightUnitM)),
    };
  });
}
