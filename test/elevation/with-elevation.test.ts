import { readFileSync } from 'node:fs';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { writeArrayBuffer } from 'geotiff';
import { describe, expect, it } from 'vitest';
import { type LatLon, projectionAbout } from '../../src/core/geometry/projection.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { crsOf } from '../../src/import/crs/read-crs.ts';
import type { ElevationSource } from '../../src/import/elevation/sidecars.ts';
import { withElevation } from '../../src/import/elevation/with-elevation.ts';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';

const GEO = { lat: 43.5, lon: 7.5 };
const PLACES = [
  [0, 0],
  [-400, 130],
  [380, -290],
];

const worldAt = (geo: LatLon): World => ({
  version: 1,
  geo,
  nodes: { a: { x: -400, z: 300 }, b: { x: 400, z: -300 } },
  roads: { road: { from: 'a', to: 'b' } },
});

/** A tilted plane, so that an error of half a cell shows as an error of height. */
const trueY = ({ lat, lon }: LatLon) => 500 + 12_000 * (lat - GEO.lat) + 6000 * (lon - GEO.lon);

async function heightsFrom(sources: ElevationSource[], geo = GEO, crs?: string) {
  const { world } = await withElevation(worldAt(geo), sources, { crs });
  const ground = groundOf(parseWorld(stringifyWorld(world)));
  return PLACES.map(([x, z]) => ground?.heightAt(x, z) ?? Number.NaN);
}

async function expectPlane(sources: ElevationSource[], crs?: string, toleranceM = 0.05) {
  const heights = await heightsFrom(sources, GEO, crs);
  PLACES.forEach(([x, z], i) => {
    expect(Math.abs(heights[i] - trueY(projectionAbout(GEO).toEarth(x, z)))).toBeLessThan(toleranceM);
  });
}

const SIDE = 41;
const STEP_DEG = 0.001;

function asciiText(westLon = 7.48, valueAt = trueY): string {
  const rows = Array.from({ length: SIDE }, (_, row) =>
    Array.from({ length: SIDE }, (_, column) =>
      valueAt({ lat: 43.52 - row * STEP_DEG, lon: westLon + column * STEP_DEG }).toFixed(2),
    ).join(' '),
  );
  const header = `ncols ${SIDE}\nnrows ${SIDE}\nxllcorner ${westLon - STEP_DEG / 2}\nyllcorner 43.4795\ncellsize ${STEP_DEG}`;
  return `${header}\nNODATA_value -1\n${rows.join('\n')}\n`;
}

const ascii = (text: string, prj?: string) => ({ name: 'hill.asc', bytes: strToU8(text), prj });

async function geoTiff(code: number, isPoint: boolean, writtenCode = code): Promise<ElevationSource> {
  const crs = (await crsOf(`EPSG:${code}`))?.near(GEO);
  if (!crs) throw new Error(`EPSG:${code} is unknown`);
  const [east, north] = crs.fromEarth(GEO);
  const [west, top, stepM, inset] = [east - 1500, north + 1500, 75, isPoint ? 0 : 0.5];
  const values = new Float32Array(SIDE * SIDE).map((_, i) =>
    trueY(crs.toEarth(west + ((i % SIDE) + inset) * stepM, top - (Math.floor(i / SIDE) + inset) * stepM)),
  );
  const buffer = writeArrayBuffer(values, {
    width: SIDE,
    height: SIDE,
    ModelPixelScale: [stepM, stepM, 0],
    ModelTiepoint: [0, 0, 0, west, top, 0],
    GTModelTypeGeoKey: 1,
    GTRasterTypeGeoKey: isPoint ? 2 : 1,
    ProjectedCSTypeGeoKey: writtenCode,
  });
  return { name: 'hill.tif', bytes: new Uint8Array(buffer) };
}

function hgtBytes(): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * 1201 * 1201));
  for (let i = 0; i < 1201 * 1201; i++) {
    view.setInt16(2 * i, Math.round(trueY({ lat: 44 - Math.floor(i / 1201) / 1200, lon: 7 + (i % 1201) / 1200 })));
  }
  view.setInt16(2 * (600 * 1201 + 600), -32768);
  return new Uint8Array(view.buffer);
}

describe('elevation lands where it belongs', () => {
  const text = asciiText();
  it.each([
    ['as GDAL writes it', text],
    ['with Windows line ends and a byte-order mark', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['in capitals, with tabs', text.toUpperCase().replaceAll(' ', '\t')],
    ['with decimal commas', text.replaceAll('.', ',')],
    [
      'placed by its centres',
      text.replace(/xllcorner \S+/, 'xllcenter 7.48').replace(/yllcorner \S+/, 'yllcenter 43.48'),
    ],
  ])('an ESRI grid %s', (_, variant) => expectPlane([ascii(variant)]));

  it.each([
    [32632, false],
    [32632, true],
    [2154, false],
    [3857, false],
  ])('a GeoTIFF in EPSG:%i (samples are points: %s)', async (code, isPoint) =>
    expectPlane([await geoTiff(code, isPoint)]),
  );

  it('an SRTM tile with a void, bare or zipped', async () => {
    const bytes = hgtBytes();
    await expectPlane([{ name: 'N43E007.hgt', bytes }], undefined, 1.5);
    await expectPlane([{ name: 'tile.zip', bytes: zipSync({ 'n43e007.hgt': bytes }, { level: 0 }) }], undefined, 1.5);
  });

  it('a gzipped grid', () => expectPlane([{ name: 'hill.asc.gz', bytes: gzipSync(strToU8(text)) }]));

  it('the same samples under the streets, with a footway beyond them or without', async () => {
    const streets = worldAt(GEO);
    const nodes = { ...streets.nodes, c: { x: -433.3, z: -371.7 } };
    const walked = { ...streets, nodes, roads: { ...streets.roads, walk: { from: 'a', to: 'c', profile: 'footway' } } };
    const [a, b] = await Promise.all(
      [streets, walked].map(async (world) => (await withElevation(world, [ascii(text)])).world.terrain.grid),
    );
    expect(b.x).toBeLessThan(a.x);
    expect([(a.x - b.x) % a.cellM, (a.z - b.z) % a.cellM]).toEqual([0, 0]);
  });

  it('two tiles side by side, with no warning', async () => {
    const tiles = [ascii(asciiText(7.461)), ascii(asciiText(7.502))];
    await expectPlane(tiles, undefined, 0.5);
    expect((await withElevation(worldAt(GEO), tiles)).warnings).toEqual([]);
  });

  it('no-data cells are filled from their surroundings', () => {
    const holed = asciiText(7.48, (place) =>
      Math.hypot(place.lat - 43.5, place.lon - 7.5) < 0.0025 ? -1 : trueY(place),
    );
    return expectPlane([ascii(holed)], undefined, 2);
  });

  it('national grids have their datum shift', async () => {
    // The old meridian at Greenwich; without the shift it lands over 100 m off.
    const place = { lat: 51.477811, lon: -0.001475 };
    const [east, north] = (await crsOf('EPSG:27700'))?.near(place).fromEarth(place) ?? [];
    expect(Math.hypot((east ?? 0) - 538_885, (north ?? 0) - 177_322)).toBeLessThan(15);
  });

  it('a wide stretch at exactly 0 becomes the sea', async () => {
    const coast = ascii(asciiText(7.48, ({ lat }) => Math.max(0, 12_000 * (lat - 43.496))));
    const ground = groundOf((await withElevation(worldAt(GEO), [coast])).world);
    expect(ground?.waterAt?.(0, 700)).toBe(0);
    expect(ground?.waterAt?.(0, 0)).toBeUndefined();
  });
});

describe('bad elevation', () => {
  const refusal = async (source: ElevationSource, world = worldAt(GEO)) => {
    const error = await withElevation(world, [source]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  };

  it('that misses the map is refused with both extents', async () => {
    const message = await refusal(ascii(asciiText()), worldAt({ lat: 42.5, lon: 1.5 }));
    expect(message).toMatch(/hill.asc covers latitude 43.4800° to 43.5200°, longitude 7.4800° to 7.5200°/);
    expect(message).toMatch(/the map covers latitude 42.49\d+° to 42.50\d+°, longitude 1.49/);
  });

  it('that covers a part is extended, with a warning', async () => {
    const { world, warnings } = await withElevation(worldAt(GEO), [ascii(asciiText(7.5))]);
    expect(warnings.map(({ code, at }) => [code, at[0]])).toEqual([['elevation-partial', -400]]);
    expect(Math.abs((groundOf(world)?.heightAt(-400, 0) ?? 0) - 500)).toBeLessThan(20);
  });

  it('in an unknown projection is refused, unless the user names one', async () => {
    const source = await geoTiff(32632, false, 9);
    expect(await refusal(source)).toMatch(/hill.tif: The projection "EPSG:9" is unknown/);
    await expectPlane([source], 'EPSG:32632');
    expect(await refusal(ascii(asciiText(), 'LOCAL GRID'))).toMatch(/"LOCAL GRID" is unknown/);
    expect(await refusal(ascii(asciiText().replace(/xllcorner \S+/, 'xllcorner 380000')))).toMatch(
      /names no projection/,
    );
  });

  it('that is cut short is refused in every format', async () => {
    const whole = [ascii(asciiText()), await geoTiff(32632, false), { name: 'N43E007.hgt', bytes: hgtBytes() }];
    for (const { name, bytes } of [...whole, { name: 'a.gz', bytes: gzipSync(whole[0].bytes) }]) {
      for (const length of [200, Math.floor(bytes.length / 2)]) {
        expect(await refusal({ name, bytes: bytes.subarray(0, length) })).toMatch(/truncated|cut short/);
      }
    }
  });

  it('names the line of a word among the numbers', async () => {
    expect(await refusal(ascii(asciiText().replace('\n620.00 ', '\nhigh ')))).toMatch(/line 7: "high" is not a number/);
  });

  it('needs a world that is somewhere, and a stored grid that is whole', async () => {
    expect(await refusal(ascii(asciiText()), { ...worldAt(GEO), geo: undefined })).toMatch(/where on Earth/);
    const { world } = await withElevation(worldAt(GEO), [ascii(asciiText())]);
    if (world.terrain?.kind === 'elevation') world.terrain.grid.rows++;
    expect(() => groundOf(world)).toThrow(/terrain.grid.heights/);
  });
});

describeWith(['data'], 'real elevation', () => {
  const source = (name: string, prj?: string) => ({
    name,
    bytes: readFileSync(dataPath('elevation', name)),
    prj: prj && readFileSync(dataPath('elevation', prj), 'utf8'),
  });

  it.each([
    [{ lat: 43.745, lon: 7.41 }, 'N43E007.hgt', 'monaco-utm.tif', undefined, 3],
    [{ lat: 42.55, lon: 1.55 }, 'ordino.tif', 'ordino.asc', 'ordino.prj', 0.02],
  ])('agrees at %o between %s and %s', async (geo, first, second, prj, toleranceM) => {
    const [a, b] = [await heightsFrom([source(first)], geo), await heightsFrom([source(second, prj)], geo)];
    for (let i = 0; i < a.length; i++) expect(Math.abs(a[i] - b[i])).toBeLessThan(toleranceM);
    expect(Math.min(...a)).toBeGreaterThan(100);
  });
});
