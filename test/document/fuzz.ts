import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { writeArrayBuffer } from 'geotiff';
import { InputError } from '../../src/core/input/input-error.ts';
import { hashOf, Random } from '../../src/core/random/random.ts';
import { packGrid, unpackGrid } from '../../src/import/elevation/packed-grid.ts';
import { readHeightmap } from '../../src/import/elevation/read-heightmap.ts';
import { withElevation } from '../../src/import/elevation/with-elevation.ts';
import { modelTriangles } from '../../src/world/built/glb-scene.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { mutatedBytes, mutatedText } from '../support/mutate.ts';
import { tinyGlb } from '../three/tiny-glb.ts';

const SIDE = 4;
const HEIGHTS = Array.from({ length: SIDE * SIDE }, (_, i) => 100 + ((7 * i) % 11));
const ASCII_GRID = `ncols 4\nnrows 4\nxllcorner 7.48\nyllcorner 43.48\ncellsize 0.01\nNODATA_value -1\n${HEIGHTS.join(' ')}\n`;
const STORED_WORLDS = ['world-1.json', 'island-1.json'].map((name) =>
  readFileSync(new URL(`../promises/fixtures/${name}`, import.meta.url), 'utf8'),
);
const PLACED: World = {
  version: 1,
  geo: { lat: 43.5, lon: 7.5 },
  nodes: { a: { x: -40, z: 30 }, b: { x: 40, z: -30 } },
  roads: { road: { from: 'a', to: 'b' } },
};

const assertFinite = (numbers: Float32Array | Float64Array) => assert(numbers.every(Number.isFinite), 'not finite');

function geoTiff(): Uint8Array {
  const place = { ModelPixelScale: [0.01, 0.01, 0], ModelTiepoint: [0, 0, 0, 7.48, 43.52, 0] };
  const tags = { width: SIDE, height: SIDE, GeographicTypeGeoKey: 4326, GTModelTypeGeoKey: 2, ...place };
  return new Uint8Array(writeArrayBuffer(Float32Array.from(HEIGHTS), tags));
}

/** Whatever was read must also be stored, and read back. */
async function readElevation(bytes: Uint8Array): Promise<void> {
  const { world } = await withElevation(PLACED, [{ name: 'hill', bytes }]);
  try {
    const { terrain } = parseWorld(stringifyWorld(world));
    assert(terrain?.kind === 'elevation');
    assertFinite(unpackGrid(terrain.grid).heights);
  } catch (error) {
    throw new Error(`It was stored wrongly. ${error}`);
  }
}

/** A GLB whose JSON is damaged, and whose lengths still fit. */
function withMutatedJson(glb: Uint8Array, random: Random): Uint8Array {
  const file = Buffer.from(glb);
  const jsonEnd = 20 + file.readUInt32LE(12);
  const json = mutatedText(file.toString('utf8', 20, jsonEnd), random);
  const mutated = Buffer.concat([file.subarray(0, 20), json, file.subarray(jsonEnd)]);
  mutated.writeUInt32LE(mutated.length, 8);
  mutated.writeUInt32LE(json.length, 12);
  return mutated;
}

/** For the world file and each kind of file that goes with it, a reading of a damaged one. */
export const FUZZERS: Record<string, (random: Random) => unknown> = {
  world(random) {
    const text = stringifyWorld(parseWorld(mutatedText(random.pick(STORED_WORLDS), random)));
    assert.equal(stringifyWorld(JSON.parse(text)), text);
  },
  'ascii-grid': (random) => readElevation(mutatedText(ASCII_GRID, random)),
  geotiff: (random) => readElevation(mutatedBytes(geoTiff(), random)),
  archive(random) {
    const [grid, mtime] = [strToU8(ASCII_GRID), new Date(2000, 0)];
    const packed = random.chance(0.5) ? gzipSync(grid, { mtime }) : zipSync({ 'hill.asc': grid }, { mtime });
    return readElevation(mutatedBytes(packed, random));
  },
  heightmap(random) {
    const data = Uint16Array.from(HEIGHTS);
    const png = encode({ width: SIDE, height: SIDE, data, depth: 16, channels: 1 });
    const bytes = mutatedBytes(random.chance(0.7) ? png : new Uint8Array(data.buffer), random);
    assertFinite(readHeightmap({ kind: 'heightmap', file: 'hill', sizeM: 100, maxY: 50 }, bytes).heights);
  },
  'packed-grid'(random) {
    const grid = packGrid({ x: 0, z: 0, cellM: 1, columns: SIDE, rows: SIDE, heights: Float32Array.from(HEIGHTS) });
    const heights = Buffer.from(mutatedBytes(Buffer.from(grid.heights, 'base64'), random)).toString('base64');
    assertFinite(unpackGrid({ ...grid, heights }).heights);
  },
  async model(random) {
    const mutate = random.chance(0.7) ? withMutatedJson : mutatedBytes;
    const [triangles] = modelTriangles(mutate(await tinyGlb(), random));
    if (!triangles) throw new InputError({ cause: 'It is no model.', cure: 'Export it again.' });
    assertFinite(triangles.positions);
    assert(triangles.indices.every((corner) => 3 * corner < triangles.positions.length));
  },
};

/** Reads one such file. It throws unless the outcome is sound data or a refusal. */
export async function fuzzOnce(reader: string, seed: number): Promise<'world' | 'refusal'> {
  try {
    await FUZZERS[reader](new Random(hashOf(reader, seed)));
    return 'world';
  } catch (error) {
    if (error instanceof InputError) return 'refusal';
    throw new Error(`${reader}, seed ${seed}: ${error}`, { cause: error });
  }
}
