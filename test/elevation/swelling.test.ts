import { crc32, deflateSync, gzipSync } from 'node:zlib';
import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import { writeArrayBuffer } from 'geotiff';
import { describe, expect, it } from 'vitest';
import { openRaster } from '../../src/import/elevation/open-raster.ts';
import { unpackGrid } from '../../src/import/elevation/packed-grid.ts';
import { readHeightmap } from '../../src/import/elevation/read-heightmap.ts';

const MB = 2 ** 20;
const SWELLING = deflateSync(Buffer.alloc(8 * MB));
const SQUARE = { column: 0, row: 0, columns: 2, rows: 2 };
const GRID = 'ncols 2\nnrows 2\nxllcorner 7\nyllcorner 43\ncellsize 0.01\n1 2\n3 4\n';

const heightsOf = async (bytes: Uint8Array) => [
  ...(await (await openRaster({ name: 'hill', bytes }, undefined)).read(SQUARE)).heights,
];

function pngWith(type: string, data: Uint8Array): Uint8Array {
  const png = encode({ width: 2, height: 2, data: Uint8Array.of(0, 51, 102, 255), channels: 1 });
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  const headerEnd = 33;
  return Buffer.concat([png.subarray(0, headerEnd), chunk, png.subarray(type === 'IDAT' ? -12 : headerEnd)]);
}

function tiffWith(strip: Uint8Array): Uint8Array {
  const place = { ModelPixelScale: [0.01, 0.01, 0], ModelTiepoint: [0, 0, 0, 7, 43, 0], GeographicTypeGeoKey: 4326 };
  const tags = { width: 2, height: 2, Compression: 8, StripByteCounts: [strip.length], ...place };
  return Buffer.concat([new Uint8Array(writeArrayBuffer(new Float32Array(4), tags)).subarray(0, -16), strip]);
}

const readPng = (png: Uint8Array) => readHeightmap({ kind: 'heightmap', file: 'hill.png', sizeM: 9, maxY: 5 }, png);

describe('packed heights that swell are refused', () => {
  it('in a PNG, whose other chunks are not unpacked at all', () => {
    expect(() => readPng(pngWith('IDAT', SWELLING))).toThrow(/hill.png: .*swells past its 2 by 2 pixels/);
    expect([...readPng(pngWith('iCCP', Buffer.from('profile\0\0not zlib'))).heights]).toEqual([0, 1, 2, 5]);
  });

  it('in a GeoTIFF', async () => {
    expect(await heightsOf(tiffWith(deflateSync(Float32Array.of(0, 0, 0, 0))))).toEqual([0, 0, 0, 0]);
    await expect(heightsOf(tiffWith(SWELLING))).rejects.toThrow(/swells past its 2 by 2 heights/);
  });

  it('in a gzip of many members', async () => {
    expect(await heightsOf(Buffer.concat([gzipSync(GRID.slice(0, 20)), gzipSync(GRID.slice(20))]))).toEqual([
      1, 2, 3, 4,
    ]);
    const members = new Array(500).fill(gzipSync(Buffer.alloc(8 * MB)));
    await expect(heightsOf(Buffer.concat(members))).rejects.toThrow(/swells past the limit of 50 times/);
  });

  it('in a zip, whatever size it states', async () => {
    const zip = Buffer.from(zipSync({ 'hill.asc': new Uint8Array(100 * MB) }));
    await expect(heightsOf(zip)).rejects.toThrow(/swells past/);
    zip.writeUInt32LE(100, zip.indexOf('PK\x01\x02') + 24);
    await expect(heightsOf(zip)).rejects.toThrow(/hill: This archive is damaged/);
  });

  it('in a world file', () => {
    const grid = { x: 0, z: 0, cellM: 1, columns: 2, rows: 2, heights: SWELLING.toString('base64') };
    expect(() => unpackGrid(grid)).toThrow(/does not hold 2 by 2 heights/);
  });
});

describe('packed heights with a wrong checksum are refused', () => {
  const flipped = (packed: Uint8Array) =>
    Buffer.from(Buffer.from(packed).toString('latin1').replace('3 4', '3 5'), 'latin1');

  it.each([
    ['gzip', gzipSync(GRID, { level: 0 })],
    ['zip', zipSync({ 'hill.asc': Buffer.from(GRID) }, { level: 0 })],
  ])('in a %s', async (_, packed) => {
    expect(await heightsOf(packed)).toEqual([1, 2, 3, 4]);
    await expect(heightsOf(flipped(packed))).rejects.toThrow(/hill: .* is damaged/);
  });

  it('in a GeoTIFF', async () => {
    const strip = deflateSync(Float32Array.of(0, 0, 0, 0), { level: 0 });
    strip[10] = 0x42;
    await expect(heightsOf(tiffWith(strip))).rejects.toThrow(/checksum is wrong/);
  });
});
