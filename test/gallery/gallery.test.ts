import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Vector3 } from 'three/webgpu';
import { expect, it } from 'vitest';
import { pack, unpack } from '../../scripts/browser/pack.ts';
import { driverPose } from '../../scripts/gallery/driver.ts';
import { chooseShots, namedShots } from '../../scripts/gallery/shots.ts';
import { parseView } from '../../scripts/gallery/view.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { ROOT } from '../support/paths.ts';

const WORLDS = join(ROOT, 'scripts/gallery/worlds');
const buildFile = (name: string) => buildWorld(parseWorld(readFileSync(join(WORLDS, name))));

it('has a named view and a small picture for all that the gallery page shows', () => {
  const page = readFileSync(join(ROOT, 'docs/gallery.md'), 'utf8');
  const shown = [...page.matchAll(/\(pictures\/([\w-]+)\.webp\)/g)].map(([, name]) => name);
  expect(shown.length).toBeGreaterThan(20);
  // An island's views find their own places.
  const named = shown.filter((name) => !name.startsWith('island-'));
  expect(
    chooseShots(named)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(named.sort());
  for (const name of shown) expect(statSync(join(ROOT, `docs/pictures/${name}.webp`)).size, name).toBeLessThan(120_000);
  expect(namedShots().filter(({ input }) => input.startsWith(ROOT) && !existsSync(input))).toEqual([]);
});

it.each(readdirSync(WORLDS).filter((name) => name.endsWith('.json')))('shows %s, which can be driven', (name) => {
  expect(buildFile(name).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
});

it('reads a view, and refuses a slip in one', () => {
  expect(parseView('orbit at=1,-2 distance=30 lanes')).toEqual({
    camera: 'orbit',
    at: '1,-2',
    distance: 30,
    lanes: '',
  });
  expect(() => parseView('orbit distnace=3')).toThrow(/distnace/);
  expect(() => parseView('orbit distance=far')).toThrow(/distance/);
});

it('seats the driver in a lane that runs the asked way', () => {
  const { at, ahead } = driverPose(buildFile('american.json').lanes, new Vector3(0, 0, 0), 0, 40, 10);
  expect(at.x).toBeGreaterThan(1);
  expect(Math.abs(at.z - 40)).toBeLessThan(1);
  expect(ahead.z).toBeCloseTo(at.z - 10, 0);
});

it('carries typed arrays and maps to a page', () => {
  const value = { files: new Map([['a', Uint8Array.of(1, 2, 3)]]), parts: [Float64Array.of(0.1, 5e6, 3).subarray(1)] };
  expect(unpack(pack(value).buffer as ArrayBuffer)).toEqual(value);
});
