import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BACKENDS } from '../../scripts/browser/chromium.ts';
import { type BrowserModule, openModule } from '../../scripts/browser/open-module.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { propBatch } from '../../src/scenery/props/models/index.ts';
import type { DrawnWorld } from '../../src/three/world-scene.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { describeWith } from '../support/needs.ts';
import { ROOT } from '../support/paths.ts';
import { drawnWorld, paintedRoad } from './painted-road.ts';
import type * as Page from './scene.page.ts';
import { tinyGlb } from './tiny-glb.ts';

/** Summed over a picture, the two ways may differ by this share of the painted area. */
const TOLERANCE = 0.1;
/** The painted areas themselves may differ by this share. */
const AREA_TOLERANCE = 0.03;
/** Geometry is drawn with this many samples each way, as the truth for the shader's one. */
const SAMPLES = 6;

const above = (x: number, z: number, heightM: number): Page.Shot => ({
  eye: [x, heightM, z + 0.01],
  target: [x, 0, z],
});
const DRIVER: Page.Shot = { eye: [1.8, 2.2, -1], target: [2, 0.6, -14] };

/** Each paint in a channel of its own, on black. */
const inChannels = <T extends DrawnWorld>(built: T): T => ({
  ...built,
  props: [],
  parts: built.parts.filter(({ surface }) => surface === 'road' || surface === 'paint'),
  world: {
    ...built.world,
    materials: {
      asphalt: { textured: false, color: '#000000' },
      'paint-white': { color: '#ff0000' },
      'paint-yellow': { color: '#00ff00' },
      'paint-red': { color: '#0000ff' },
    },
  },
});

const total = (picture: Uint8Array) => picture.reduce((sum, value) => sum + value, 0);
const middle = (picture: Uint8Array) => [...picture.subarray((128 * 256 + 128) * 3).subarray(0, 3)];

function expectSamePaint(picture: Uint8Array, truth: Uint8Array) {
  const difference = picture.reduce((sum, value, i) => sum + Math.abs(value - truth[i]), 0);
  expect(total(truth) / 255).toBeGreaterThan(100);
  expect(Math.abs(total(picture) / total(truth) - 1)).toBeLessThan(AREA_TOLERANCE);
  expect(difference / total(truth)).toBeLessThan(TOLERANCE);
}

describeWith(['chromium'], 'a world in Chromium', () => {
  describe.each(BACKENDS)('on %s', (backend) => {
    let page: BrowserModule<typeof Page>;
    beforeAll(async () => {
      page = await openModule(`${import.meta.dirname}/scene.page.ts`, backend);
      expect(await page.call('backend')).toBe(backend);
    });
    afterAll(async () => {
      await page.close();
      expect(page.errors).toEqual([]);
    });

    async function comparePaint(built: DrawnWorld, shots: Page.Shot[]) {
      const shaded = await page.call('render', inChannels(built), { paint: 'shader' }, shots);
      const draped = await page.call('render', inChannels(built), { paint: 'geometry' }, shots, SAMPLES);
      for (const i of shots.keys()) expectSamePaint(shaded[i], draped[i]);
    }

    it('covers the same pixels with shader paint as with geometry, near and far', async () => {
      // The first road lies in two tiles, each with a table of its own.
      const roads = [paintedRoad({ radiusM: 50, grade: 0.04 }), paintedRoad({ id: 'b', x: -12, lengthM: 120 })];
      await comparePaint(drawnWorld(roads), [above(0, -10, 14), above(0, -20, 45), above(0, -45, 130), DRIVER]);
    });

    it('does so on a built crossroads, with its crossings and arrows', async () => {
      const file = join(ROOT, 'scripts/gallery/worlds/american.json');
      const built = buildWorld(parseWorld(readFileSync(file)), { check: false });
      await comparePaint(built, [above(0, 12, 45), { eye: [3, 4, 38], target: [0, 0, 18] }]);
    });

    it('takes away more paint with more wear', async () => {
      const shots = [0, 0.5, 1].map((wear) => ({ ...above(-1.75, -13.5, 0.55), wear }));
      const [fresh, used, worn] = (await page.call('render', drawnWorld([paintedRoad()]), {}, shots)).map(
        (picture) => picture.filter((value) => value > 80).length / picture.length,
      );
      expect(fresh).toBeGreaterThan(0.8);
      expect(used).toBeLessThan(fresh * 0.97);
      expect(worn).toBeLessThan(used * 0.8);
      expect(worn).toBeGreaterThan(0.05);
    });

    it("shows the user's picture and model, and frees all that it made", async () => {
      // The renderer keeps a table of its own from the first lit frame on.
      await page.call('render', inChannels(drawnWorld([paintedRoad()])), {}, [DRIVER]);
      const before = await page.call('heldOnGpu');
      const at = (x: number) => [{ at: [x, 0, -40] as [number, number, number], headingRad: 0, scale: 1 }];
      const built = drawnWorld([paintedRoad()], {
        world: { version: 1, nodes: {}, roads: {}, materials: { asphalt: { colorFile: 'green.png' } } },
        files: new Map([['green.png', encode({ width: 1, height: 1, data: Uint8Array.of(0, 200, 0), channels: 3 })]]),
        props: [{ model: 'mine', meshes: [], glb: await tinyGlb(), instances: at(2) }, propBatch('bush', at(4))],
      });
      const [road, model] = (await page.call('render', built, {}, [above(-2, -40, 9), above(2, -40, 9)])).map(middle);
      expect(road.map((value) => value > 80)).toEqual([false, true, false]);
      expect(model.map((value) => value > 80)).toEqual([false, false, true]);
      expect(await page.call('heldOnGpu')).toEqual(before);
    });

    it('neither grows nor builds shaders again from edit to edit', async () => {
      const builds = [10, 11, 12, 13, 14].map((x) => drawnWorld([paintedRoad({ x })]));
      const frames = await page.call('editRepeatedly', builds, above(12, -10, 14));
      expect(frames[0].shaders).toBeGreaterThan(0);
      expect(frames[4]).toEqual({ bytes: frames[1].bytes, shaders: frames[0].shaders });
    });

    if (backend === 'webgl2') {
      it('draws geometry paint with the classic WebGLRenderer too', async () => {
        const built = inChannels(drawnWorld([paintedRoad()]));
        const [truth] = await page.call('render', built, { paint: 'geometry' }, [above(0, -10, 14)]);
        expectSamePaint(await page.call('renderClassic', built, above(0, -10, 14)), truth);
      });
    }
  });
});
