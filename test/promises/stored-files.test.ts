// Files as users have stored them. They are never rewritten: a new format gets a new file beside the old.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { buildWorld, parseWorld, stringifyWorld } from '../../src/index.ts';
import { Traffic } from '../../src/query/index.ts';
import { lanePointNear, lanesOn, movementsOf } from '../roads/support.ts';

const stored = (name) => readFileSync(join(import.meta.dirname, 'fixtures', name));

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
    new Set(['road', 'junction', 'terrain', 'building', 'ribbon']),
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
