import type { GeoTIFF, GeoTIFFImage } from 'geotiff';
import { InputError } from '../../core/input/input-error.ts';
import { crsOfGeoKeys } from '../crs/geo-keys.ts';
import {
  type ElevationRaster,
  fromCorner,
  type GeoTransform,
  northUp,
  type SampleScale,
  unitOfHeightM,
} from './raster.ts';
import { type BandReader, bandReaderOf } from './tiff-blocks.ts';

const PIXEL_IS_POINT = 2;
const PICTURE_BANDS = 3;
const USER_DEFINED = 32767;
/** The bit of `NewSubfileType` that marks a mask, and the values of `ExtraSamples` that mark alpha. */
const MASK = 4;
const ALPHAS = [1, 2];
/** The most images that are looked at: enough for one picture, its mask, and the overviews of each. */
const MOST_IMAGES = 64;

/** `II` or `MM` for the byte order, then 42, or 43 for BigTIFF. */
export const isTiff = ([first, second, third, fourth]: Uint8Array) =>
  first === second && (first === 0x49 || first === 0x4d) && [42, 43].includes(third + fourth) && third * fourth === 0;

/** Turns whatever the GeoTIFF library throws into one `InputError`. */
async function orRefused<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw new InputError(error.faults, name);
    const cause = `This GeoTIFF is truncated or damaged (${error instanceof Error ? error.message : String(error)}).`;
    throw new InputError({ cause, cure: 'Get it again, or rewrite it with gdal_translate.' }, name);
  }
}

async function openTiff(bytes: Uint8Array): Promise<GeoTIFF> {
  const { fromArrayBuffer } = await import('geotiff');
  const isWhole = bytes.buffer instanceof ArrayBuffer && bytes.byteLength === bytes.buffer.byteLength;
  return fromArrayBuffer(isWhole ? bytes.buffer : new Uint8Array(bytes).buffer);
}

async function placementOf(image: GeoTIFFImage): Promise<GeoTransform | undefined> {
  const tags = image.fileDirectory;
  const matrix = await tags.loadValue('ModelTransformation');
  const tie = await tags.loadValue('ModelTiepoint');
  const scale = await tags.loadValue('ModelPixelScale');
  let placement: GeoTransform;
  if (matrix) {
    const [eastByColumn, eastByRow, , east0, northByColumn, northByRow, , north0] = matrix;
    placement = { east0, eastByColumn, eastByRow, north0, northByColumn, northByRow };
  } else if (tie && scale) {
    placement = northUp(tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1], scale[0], scale[1]);
  } else return undefined;
  return image.getGeoKeys()?.GTRasterTypeGeoKey === PIXEL_IS_POINT ? placement : fromCorner(placement);
}

/** `unitM` is that of the file's vertical system. As in GDAL, the tiepoint scales heights only where there is one. */
async function bandOf(image: GeoTIFFImage, unitM: number | undefined): Promise<SampleScale> {
  const { SCALE, OFFSET, UNITTYPE } = (await image.getGDALMetadata(0)) ?? {};
  const [, , tiedValue = 0, , , tiedY = 0] = (await image.fileDirectory.loadValue('ModelTiepoint')) ?? [];
  const [, , stepY] = (await image.fileDirectory.loadValue('ModelPixelScale')) ?? [];
  const isTied = unitM !== undefined && stepY && SCALE === undefined && OFFSET === undefined;
  return {
    scale: isTied ? stepY : Number(SCALE ?? 1),
    offset: isTied ? tiedY - tiedValue * stepY : Number(OFFSET ?? 0),
    unitM: unitOfHeightM(String(UNITTYPE)) ?? unitM,
    voidValue: image.getGDALNoData() ?? undefined,
  };
}

/** The bands in which 0 marks a void: alpha, a mask in the file, and a .msk file beside it. */
async function masksOf(tiff: GeoTIFF, bytes: Uint8Array, own: BandReader, mskFile: Uint8Array | undefined) {
  const image = await tiff.getImage();
  const extras = Array.from((await image.fileDirectory.loadValue('ExtraSamples')) ?? [], Number);
  const alpha = extras.findIndex((kind) => ALPHAS.includes(kind));
  const masks: [BandReader, band: number][] =
    alpha < 0 ? [] : [[own, image.getSamplesPerPixel() - extras.length + alpha]];
  const isAsLarge = (other: GeoTIFFImage) =>
    other.getWidth() === image.getWidth() && other.getHeight() === image.getHeight();
  for (let i = 1; i < MOST_IMAGES; i++) {
    const other = await tiff.getImage(i).catch(() => undefined);
    if (!other) break;
    const isMask = ((other.fileDirectory.getValue('NewSubfileType') ?? 0) & MASK) !== 0;
    if (isMask && isAsLarge(other)) masks.push([await bandReaderOf(other, bytes, 0), 0]);
  }
  const beside = mskFile && (await (await openTiff(mskFile)).getImage());
  if (beside && isAsLarge(beside)) masks.push([await bandReaderOf(beside, mskFile, 0), 0]);
  return masks;
}

export function readGeoTiff(name: string, bytes: Uint8Array, mskFile?: Uint8Array): Promise<ElevationRaster> {
  return orRefused(name, async () => {
    const tiff = await openTiff(bytes);
    const image = await tiff.getImage();
    if (image.getSamplesPerPixel() >= PICTURE_BANDS && image.getBitsPerSample() === 8) {
      const cure = 'Get the elevation model (DEM or DTM) itself.';
      throw new InputError({ cause: 'This is a colour picture, not heights.', cure });
    }
    const readBand = await bandReaderOf(image, bytes, image.getGDALNoData() ?? 0);
    const masks = await masksOf(tiff, bytes, readBand, mskFile);
    const keys = image.getGeoKeys() ?? {};
    const { crs, heightUnitM } = await crsOfGeoKeys(keys);
    const code = keys.ProjectedCSTypeGeoKey ?? keys.GeographicTypeGeoKey;
    return {
      columns: image.getWidth(),
      rows: image.getHeight(),
      placement: await placementOf(image),
      crs,
      crsName: code === undefined || code === USER_DEFINED ? keys.GTCitationGeoKey : `EPSG:${code}`,
      band: await bandOf(image, heightUnitM),
      read: (window, heightOf) =>
        orRefused(name, async () => {
          const heights = new Float32Array(window.columns * window.rows);
          await readBand(0, window, (i, value) => {
            heights[i] = heightOf(value);
          });
          for (const [readMask, band] of masks) {
            await readMask(band, window, (i, value) => {
              if (value === 0) heights[i] = Number.NaN;
            });
          }
          return heights;
        }),
    };
  });
}
