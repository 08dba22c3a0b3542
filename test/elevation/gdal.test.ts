// One grid, written by gdal_translate with each of its options, must read back the same.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openRaster } from '../../src/import/elevation/open-raster.ts';
import { placeOf } from '../../src/import/elevation/raster.ts';
import { describeWith } from '../support/needs.ts';
import { scratchFolder } from '../support/paths.ts';
import { apartM } from '../support/proj.ts';

const [COLUMNS, ROWS] = [70, 50];
/** The middle of the first sample, by cs2cs. */
const FIRST = { lat: 49.9985097, lon: 9.0000698 };
/** The void fills a whole tile of 16 by 16, which a sparse file leaves out. */
const heightAt = (column: number, row: number) =>
  column >= 16 && column < 32 && row >= 16 && row < 32 ? Number.NaN : 10 + column + ((row * 7) % 40);
const HEIGHTS = Array.from({ length: COLUMNS * ROWS }, (_, i) => heightAt(i % COLUMNS, Math.floor(i / COLUMNS)));

const TILED = '-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16';
const TYPES = ['Byte', 'UInt16', 'Int16', 'UInt32', 'Int32', 'Int64', 'Float32', 'Float64'];
const ORDERS = ['-co ENDIANNESS=LITTLE', '-co ENDIANNESS=BIG'];
const inBothOrders = (options: string[]) => ORDERS.flatMap((order) => options.map((own) => `${own} ${order}`));
const READ = [
  ...inBothOrders([
    ...TYPES.map((type) => `-ot ${type} -co COMPRESS=DEFLATE -co PREDICTOR=2`),
    ...['NONE', 'LZW', 'PACKBITS', 'ZSTD', 'LERC', 'LERC_DEFLATE', 'LERC_ZSTD'].map(
      (codec) => `-ot Float32 -co COMPRESS=${codec}`,
    ),
    '-ot Byte -co NBITS=7',
    '-ot UInt16 -co NBITS=12',
    '-ot UInt32 -co NBITS=24',
    '-ot Float32 -co NBITS=16',
    '-co BIGTIFF=YES',
  ]),
  ...['Byte', 'Int16', 'Int32', 'Float64'].map((type) => `-ot ${type} -co COMPRESS=LERC ${TILED}`),
  ...['Float32', 'Float64', 'Float32 -co NBITS=16'].map(
    (type) => `-ot ${type} -co COMPRESS=LZW -co PREDICTOR=3 ${TILED}`,
  ),
  '-ot UInt64 -a_nodata 0',
  `-co SPARSE_OK=TRUE ${TILED}`,
  '-co BLOCKYSIZE=7',
  '-co STREAMABLE_OUTPUT=YES',
  '-co GEOTIFF_VERSION=1.1',
  '-co GEOTIFF_KEYS_FLAVOR=ESRI_PE',
  '-co PROFILE=GeoTIFF -scale 0 1 0 4 -a_scale 0.25',
  '-co PROFILE=BASELINE',
  '-co PROFILE=BASELINE -co TFW=YES',
  '-mo AREA_OR_POINT=Point',
  '-b 1 -b 1 -co INTERLEAVE=BAND',
  '-b 1 -b 1 -co INTERLEAVE=PIXEL -co COMPRESS=LZW -co PREDICTOR=2',
  '-b 1 -b 1 -ot Float32 -co COMPRESS=LERC',
  '-scale 0 1 -50 -40 -a_scale 0.1 -a_offset 5',
  '-ot Float32 -scale 0 0.3048 0 1 -a_srs EPSG:32632+8228',
  '-ot Float32 -scale 0 1 0 -1 -a_srs EPSG:32632+5715',
  '-a_srs EPSG:32632+5773',
  '-a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES',
  '-a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK NO',
  '-a_nodata none -b 1 -b mask -co ALPHA=YES',
  '-of COG',
  '-of COG -co COMPRESS=ZSTD -co PREDICTOR=YES -a_nodata none -mask mask,1',
  '-of AAIGrid',
  '-of AAIGrid -ot Float32 -co FORCE_CELLSIZE=YES -co DECIMAL_PRECISION=2',
];
const REFUSED = [
  ['-co COMPRESS=LZMA', /the compression LZMA, which is not read here/],
  ['-ot Byte -co NBITS=1 -co COMPRESS=CCITTFAX4', /the compression CCITT Fax 4, which/],
  ['-ot Byte -b 1 -b 1 -b 1 -co COMPRESS=WEBP', /colour picture/],
  ['-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 -co ENDIANNESS=BIG', /floating-point predictor in big-endian/],
  ['-ot CFloat32', /complex numbers, which/],
] as const;

describeWith(['gdal_translate', 'gdalwarp'], 'a raster from GDAL', () => {
  async function translated(options: string, program = 'gdal_translate') {
    const [source, folder] = [join(scratchFolder(), 'source.asc'), scratchFolder()];
    const header = `ncols ${COLUMNS}\nnrows ${ROWS}\nxllcorner 500000\nyllcorner 5537970\ncellsize 10\nNODATA_value 0\n`;
    writeFileSync(source, header + HEIGHTS.map((y) => y || 0).join(' '));
    const name = options.includes('AAIGrid') ? 'dem.asc' : 'dem.tif';
    const system = options.includes('_srs') ? [] : ['-a_srs', 'EPSG:32632'];
    execFileSync(program, ['-q', ...system, ...options.split(' '), source, join(folder, name)], { stdio: 'pipe' });
    const files = readdirSync(folder).map((own) => ({ name: own, bytes: readFileSync(join(folder, own)) }));
    const sidecars = files.filter((file) => file.name !== name);
    const raster = await openRaster({ ...files.find((file) => file.name === name), sidecars }, undefined);
    const { heights } = await raster.read({ column: 0, row: 0, columns: COLUMNS, rows: ROWS });
    return { heights, first: raster.crs.near(FIRST).toEarth(...placeOf(raster.placement, 0, 0)) };
  }
  const rounded = (heights: ArrayLike<number>) => Array.from(heights, (y) => y.toFixed(2)).join(' ');

  it.each(READ)('is read with %s', async (options) => {
    const { heights, first } = await translated(options);
    expect(rounded(heights) === rounded(HEIGHTS), `${heights.slice(0, 4)} … ${heights[20 * COLUMNS + 20]}`).toBe(true);
    expect(apartM(first, FIRST)).toBeLessThan(0.1);
  });

  it.each(['DEFLATE', 'LERC'])('has NaN for voids in %s', async (codec) => {
    const options = `-s_srs EPSG:32632 -ot Float32 -dstnodata nan -co COMPRESS=${codec}`;
    expect(rounded((await translated(options, 'gdalwarp')).heights)).toBe(rounded(HEIGHTS));
  });

  it('is read with JPEG, as nearly as that keeps it', async () => {
    const { heights } = await translated('-ot Byte -co COMPRESS=JPEG -co JPEG_QUALITY=100');
    expect(Math.max(...HEIGHTS.map((y, i) => Math.abs(y - heights[i]) || 0))).toBeLessThanOrEqual(2);
  });

  it.each(REFUSED)('is refused by name with %s', (options, message) =>
    expect(translated(options)).rejects.toThrow(message),
  );
});
