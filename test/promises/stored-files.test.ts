// Files as users have stored them. They are never rewritten: a new format gets a new file beside the old.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createLandscape, parseGraph } from '../../src/generate.ts';
import { buildWorld, parseWorld, stringifyWorld } from '../../src/index.ts';
import { Traffic } from '../../src/query.ts';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import { lanePointNear, lanesOn, movementsOf } from '../roads/support.ts';
import { useCli } from '../support/cli.ts';
import { scratchFolder } from '../support/paths.ts';

const fixture = (name) => join(import.meta.dirname, 'fixtures', name);
const stored = (name) => readFileSync(fixture(name));
const cli = useCli();

it('a world of version 1 opens whole, and builds to the same world', () => {
  const world = parseWorld(stored('world-1.json'));
  expect(JSON.parse(stringifyWorld(world))).toEqual(JSON.parse(stored('world-1.json').toString()));

  const built = buildWorld(world);
  expect(built.diagnostics).toEqual([]);
  expect(['front', 'high', 'hill', 'arc', 'lane'].map((road) => lanesOn(built, road).length)).toEqual([3, 3, 2, 1, 2]);
  expect(movementsOf(built).join(' ')).toBe(
    'front>arc front>high high>arc high>front high>hill high>lane hill>high hill>hill lane>arc lane>front lane>high lane>lane',
  );
  expect(built.junctions.map(({ id, kind, control }) => `${id} ${kind} ${control}`).sort()).toEqual([
    'east cul-de-sac none',
    'hub junction signals',
    'joint transition none',
    'south cul-de-sac none',
  ]);
  expect(lanePointNear(built.lanes, 0, 0).y).toBeCloseTo(2, 1);
  expect(lanePointNear(lanesOn(built, 'arc'), 14.64, -35.36).gapM).toBeLessThan(0.03);
  expect(new Set(built.parts.map(({ owner }) => owner.kind))).toEqual(
    new Set(['road', 'junction', 'terrain', 'building', 'ribbon', 'sign']),
  );
  expect(built.parts.some(({ surface }) => surface === 'water')).toBe(true);
});

it('lanes and saved traffic of version 1 run on from where they were', () => {
  const traffic = new Traffic(JSON.parse(stored('lanes-1.json').toString()), { cars: 4 });
  traffic.restore(stored('traffic-1.bin'));
  expect(traffic.statistics()).toMatchObject({ timeS: 20, cars: 4, distanceM: expect.closeTo(696.87, 1) });
  traffic.advance(20);
  expect(traffic.statistics().distanceM).toBeGreaterThan(1000);
});

it('an island of recipe 1 has the same ground under its roads and towns', () => {
  const world = parseWorld(stored('island-1.json'));
  expect(JSON.parse(stringifyWorld(world))).toEqual(JSON.parse(stored('island-1.json').toString()));
  const ground = groundOf(world);
  for (const [x, z, y] of [
    [-497, 199, 11.36],
    [299, -634, 9.88],
    [0, 0, 32.14],
    [200, 300, 3.43],
    [-300, -300, 6.87],
  ]) {
    expect(ground?.heightAt(x, z), `${x}, ${z}`).toBeCloseTo(y, 1);
  }

  const built = buildWorld(world);
  expect(built.diagnostics).toEqual([]);
  expect(lanesOn(built, 'street-4.3')).toHaveLength(2);
  expect(built.parts.map(({ surface }) => surface)).toEqual(expect.arrayContaining(['ground', 'water', 'building']));
});

it('a graph of version 1 gives the same ground and plants, and joins the same places', () => {
  const { height, plants, roads } = createLandscape(parseGraph(stored('graph-1.json')), { seed: 7 });
  for (const [x, z, y] of [
    [0, 0, 12.118],
    [130, 75, 13.625],
    [-4000, 900, 13.424],
    [9e6, -9e6, 13.583],
  ]) {
    expect(height.at(x, z), `${x}, ${z}`).toBeCloseTo(y, 2);
  }
  const area = { minX: 0, minZ: 0, maxX: 256, maxZ: 256 };
  expect(plants.within(area)).toHaveLength(40);
  expect(plants.within(area)[0]).toMatchObject({ model: 'conifer', x: expect.closeTo(6.47), z: expect.closeTo(32.26) });
  expect(Object.keys(roads?.within(area).roads ?? {})).toEqual(['farms_0~farms_1', 'farms_1~farms_2']);
});

it('a bake has all that a manifest of version 1 promised', () => {
  const folder = scratchFolder();
  const flags = ['--seed', '7', '--area', '10,10,300,200', '--workers', '1', '--textures', 'none', '-o', folder];
  expect(cli.run(['bake', fixture('graph-1.json'), ...flags]).status).toBe(0);
  const baked = (name) => readFileSync(join(folder, name), 'latin1');
  const promised = JSON.parse(stored('manifest-1.json').toString());
  // The digest tells one release's bake from another's.
  expect(JSON.parse(baked('manifest.json'))).toMatchObject({ ...promised, world: expect.any(String) });
  expect(promised.chunks.map(({ glb }) => baked(glb).slice(0, 4))).toEqual(['glTF', 'glTF']);
  const lanes = promised.chunks.flatMap((chunk) => JSON.parse(baked(chunk.lanes)).lanes);
  expect(lanes.map(({ id }) => id)).toEqual(expect.arrayContaining(['farms_0~farms_1:f0', 'farms_1~farms_2:b0']));
});
