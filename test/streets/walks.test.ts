import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { buildWorld, parseWorld } from '../../src/index.ts';
import { box, street } from '../level/support.ts';
import { inspectBuilt } from '../support/judges.ts';
import { ROOT } from '../support/paths.ts';
import { joinedWalks } from '../traffic/people-support.ts';
import { crossroads } from './support.ts';

it('joins the four corners of a crossroads by a painted crossing on each arm', async () => {
  const built = buildWorld(crossroads());
  expect(joinedWalks(built.walks)).toHaveLength(1);
  const crossings = built.walks.filter(({ kind }) => kind === 'crossing');
  expect(crossings.map(({ junction, road, isMarked }) => `${junction} ${road} ${isMarked}`).sort()).toEqual(
    ['east', 'north', 'south', 'west'].map((road) => `hub ${road} true`),
  );
  expect(new Set(built.walks.map(({ id }) => id)).size).toBe(built.walks.length);
  expect((await inspectBuilt(built)).walkFaults).toEqual([]);
});

it('goes round a wall that stands across a sidewalk', async () => {
  const built = buildWorld(
    street({
      rows: {
        wall: {
          kind: 'wall',
          line: [
            [3, 3.9],
            [3, 6],
          ],
        },
      },
    }),
  );
  const south = joinedWalks(built.walks).filter((group) => group[0].points[0][2] > 0);
  expect(south).toHaveLength(1);
  expect(Math.max(...south[0].flatMap(({ points }) => points.map(([, , z]) => z)))).toBeGreaterThan(6.1);
  expect((await inspectBuilt(built)).walkFaults).toEqual([]);
});

it('gives no walk to a door that is walled in', () => {
  const buildings = { free: { outline: box(-30, 14, -20, 22) }, shut: { outline: box(20, 14, 30, 22) } };
  const { walks } = buildWorld(
    street({ buildings, rows: { wall: { kind: 'wall', line: box(16, 10, 34, 26), closed: true } } }),
  );
  expect(walks.flatMap(({ building }) => building ?? [])).toEqual(['free']);
});

it('leads from every door of the example town to every other', async () => {
  const built = buildWorld(parseWorld(readFileSync(join(ROOT, 'examples/harbour-town.json'))));
  const [main] = joinedWalks(built.walks);
  const doors = new Map(main.map(({ building, points }) => [building, points[0]]));
  expect(built.buildings.length).toBeGreaterThan(100);
  expect(
    built.buildings.filter(
      ({ id, door }) => !(Math.hypot(...door.map((value, axis) => value - doors.get(id)?.[axis])) < 2),
    ),
  ).toEqual([]);
  const { walks, walkFaults } = await inspectBuilt(built);
  expect(walkFaults.length / walks).toBeLessThan(0.01);
});
