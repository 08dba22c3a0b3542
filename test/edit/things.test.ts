import { expect, it } from 'vitest';
import {
  buildWorld,
  checkWorld,
  copyThings,
  moveThings,
  pasteThings,
  placeMarkers,
  removeThings,
} from '../../src/index.ts';
import { removeDefinition, renameDefinition, renameThing } from '../../src/world/edits/names.ts';
import { THING_KINDS, thingsOf } from '../../src/world/edits/things.ts';
import { EVERYTHING } from '../editor/everything.ts';

const WORLD = checkWorld({ version: 1, ...EVERYTHING });
const countsOf = (world) => THING_KINDS.map((kind) => thingsOf(world, kind).length);
const everything = (world) => THING_KINDS.flatMap((kind) => thingsOf(world, kind));

it('copies, moves and removes a thing of every kind', () => {
  expect(Math.min(...countsOf(WORLD))).toBe(1);
  const { world, things } = pasteThings(WORLD, copyThings(WORLD, everything(WORLD)), { x: 500, z: 0 });
  expect(countsOf(checkWorld(world))).toEqual(countsOf(WORLD).map((count) => 2 * count));
  const moved = moveThings(world, things, { by: { x: 0, z: 7 } });
  expect([moved.trees[1], moved.settlements['village-2'].districts[0].outline[0]]).toEqual([
    { x: 530, z: 19 },
    [550, 67],
  ]);
  expect(removeThings(moved, things)).toEqual({ ...WORLD, removedBuildings: ['gone', 'hall-2'] });
});

it('puts copies of checkpoints after those that there are', () => {
  const gate = (order: number) => ({ kind: 'checkpoint', x: order, z: 0, order });
  const world = checkWorld({ version: 1, nodes: {}, roads: {}, markers: { b: gate(2), a: gate(1) } });
  const { markers } = pasteThings(world, copyThings(world, thingsOf(world, 'marker')), { x: 0, z: 9 }).world;
  expect([markers['a-2'].order, markers['b-2'].order]).toEqual([3, 4]);
});

it('keeps a marker on a banked ribbon through a new name, and in its place when that is removed', () => {
  const points = [0, 100].map((x) => ({ x, y: 5, z: 0, bankDeg: 30 }));
  const markers = { gate: { kind: 'spawn', ribbon: 'deck', along: 0.25, rightM: 2 } };
  const world = checkWorld({ version: 1, nodes: {}, roads: {}, ribbons: { deck: { points } }, markers });
  const { world: renamed, thing } = renameThing(world, { kind: 'ribbon', id: 'deck' }, 'ramp');
  const [{ x, y, z, headingRad }] = placeMarkers(buildWorld(renamed));
  expect([x, y, z, headingRad]).toEqual([25, 4, Math.sqrt(3), Math.PI / 2].map((value) => expect.closeTo(value, 3)));
  expect(removeThings(renamed, [thing]).markers.gate).toEqual({ kind: 'spawn', x: 25, z: 1.732051, headingDeg: 90 });
});

it('follows a new name of a model or a profile, but not into free data', () => {
  const objects = { booth: { model: 'toll-plaza', x: 0, z: 0, data: { model: 'toll-plaza' } } };
  const world = { ...WORLD, objects, profiles: { ...WORLD.profiles, child: { extends: 'both' } } };
  const renamed = renameDefinition(renameDefinition(world, 'models', 'toll-plaza', 'gate'), 'profiles', 'both', 'wide');
  expect(renamed).toMatchObject({
    nodes: { toll: { piece: { model: 'gate' } } },
    objects: { booth: { model: 'gate', data: { model: 'toll-plaza' } } },
    profiles: { child: { extends: 'wide' } },
  });
  expect(() => removeDefinition(renamed, 'models', 'gate', false)).toThrow('1 node and 1 object use it');
  expect(() => renameDefinition(renamed, 'profiles', 'wide', 'city')).toThrow('taken');
});
