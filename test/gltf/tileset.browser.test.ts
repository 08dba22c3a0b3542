import { fileURLToPath } from 'node:url';
import proj4 from 'proj4';
import { expect, it } from 'vitest';
import { openModule } from '../../scripts/browser/open-module.ts';
import { exportGlbFiles } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { describeWith } from '../support/needs.ts';
import type * as Page from './tileset.page.ts';

const GEO = { lat: -33.9, lon: 151.2 };
const ROAD = {
  version: 1,
  nodes: { a: { x: -3000, y: 20, z: 1500, end: 'open' }, b: { x: 3000, y: 20, z: -1500, end: 'open' } },
  roads: { ab: { from: 'a', to: 'b' } },
  terrain: { kind: 'none' },
};

const filesOf = (world: object) =>
  exportGlbFiles(buildWorld(checkWorld(world), { check: false }), { split: true, textures: 'none' });
const jsonIn = (files: Map<string, Uint8Array>, name: string) => JSON.parse(new TextDecoder().decode(files.get(name)));

it('lists each tile once, in boxes that hold their children, and stays off the Earth without a place', async () => {
  const files = await filesOf(ROAD);
  const { asset, root, geometricError } = jsonIn(files, 'tileset.json');
  const urisIn = ({ boundingVolume: { box }, content, children = [], geometricError }, mostError: number): string[] => {
    expect(geometricError).toBeLessThan(mostError);
    for (const { boundingVolume: inner } of children) {
      for (const axis of [0, 1, 2])
        expect(Math.abs(inner.box[axis] - box[axis]) + inner.box[3 + 4 * axis]).toBeLessThanOrEqual(box[3 + 4 * axis]);
    }
    return content ? [content.uri] : children.flatMap((child) => urisIn(child, geometricError));
  };
  expect(urisIn(root, geometricError).sort()).toEqual(
    jsonIn(files, 'manifest.json')
      .tiles.map(({ glb }) => glb)
      .sort(),
  );
  expect([asset.version, root.refine, root.transform]).toEqual(['1.1', 'ADD', undefined]);
});

describeWith(['chromium'], '3d-tiles-renderer', () => {
  it('finds a road at its place on the Earth, and loads the rest only from afar', async () => {
    const files = await filesOf({ ...ROAD, geo: GEO });
    const [lon, lat] = proj4(`+proj=tmerc +lat_0=${GEO.lat} +lon_0=${GEO.lon} +datum=WGS84`).inverse([2500, 1251]);
    const page = await openModule<typeof Page>(fileURLToPath(new URL('tileset.page.ts', import.meta.url)));
    const [near, far] = await page.call('lookDown', files, { lat, lon }, [100, 12_000]).finally(() => page.close());
    expect(page.errors).toEqual([]);
    // The world is flat, so at 2.8 km from its origin it lies 0.6 m farther above the ellipsoid.
    expect(near).toMatchObject({ surface: 'road', heightM: expect.closeTo(20.6, 1) });
    expect(near.shown.length).toBeLessThan(far.shown.length);
    expect(far.shown).toHaveLength(jsonIn(files, 'manifest.json').tiles.length);
  });
});
