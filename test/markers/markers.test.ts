import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/input/input-error.ts';
import { exportGlb, exportMarkers } from '../../src/gltf.ts';
import {
  addMarker,
  buildWorld,
  CheckpointRoute,
  checkWorld,
  disconnectRoad,
  dissolveNode,
  insertNode,
  moveNode,
  placeMarkers,
  removeRoad,
} from '../../src/index.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { renameThing } from '../../src/world/edits/names.ts';
import { validateGlb } from '../support/judges.ts';
import { casePath } from '../support/paths.ts';

const WORLD = checkWorld({
  version: 1,
  nodes: { a: { x: 0, y: 0, z: 0 }, b: { x: 200, y: 10, z: 0 }, c: { x: 400, y: 10, z: 0 } },
  roads: { up: { from: 'a', to: 'b' }, back: { from: 'c', to: 'b' } },
  markers: {
    start: { kind: 'spawn', road: 'up', along: 0.1, rightM: 1.6, data: { team: 'red' } },
    first: { kind: 'checkpoint', road: 'up', along: 0.5, order: 1 },
    second: { kind: 'checkpoint', road: 'back', along: 0.25, rightM: -1, headingDeg: 180, order: 2 },
  },
  terrain: { kind: 'none' },
});

const placed = (world) => placeMarkers(buildWorld(checkWorld(world), { check: false }));
const poses = (world) =>
  placed(world).map(({ x, z, headingRad }) => [x, z, headingRad].map((value) => Math.round(value * 100) / 100 + 0));
const POSES = [
  [20, 1.6, 1.57],
  [100, 0, 1.57],
  [350, 1, 1.57],
];

describe('markers', () => {
  it('stand on their road, or on what is under them', () => {
    expect(poses(WORLD)).toEqual(POSES);
    const markers = placed(addMarker(WORLD, { kind: 'coin', x: 100, z: 0 }).world);
    expect(markers[1].y).toBeGreaterThan(4);
    expect(markers[1].y).toBeCloseTo(markers[3].y, 1);
  });

  it('stay where they are through insert, dissolve, disconnect and remove', () => {
    const cut = insertNode(WORLD, 'up', 60);
    expect(cut.world.markers.first.road).toBe(cut.road);
    const edited = [
      cut.world,
      dissolveNode(cut.world, cut.node),
      dissolveNode(WORLD, 'b'),
      disconnectRoad(WORLD, 'up', 'to').world,
      disconnectRoad(cut.world, cut.road, 'from', { gapM: 20 }).world,
      removeRoad(WORLD, 'back'),
    ];
    for (const world of edited) expect(poses(world)).toEqual(POSES);
    expect(dissolveNode(WORLD, 'b').markers.second.road).toBe('up');
  });

  it('go with a road that is moved', () => {
    expect(poses(moveNode(WORLD, 'a', { x: -100 }))[1]).toEqual([50, 0, 1.57]);
  });

  it('can be renamed in place, but not to an id that is taken', () => {
    const first = { kind: 'marker', id: 'first' };
    expect(Object.keys(renameThing(WORLD, first, 'gate').world.markers)).toEqual(['start', 'gate', 'second']);
    for (const name of ['start', '', '__proto__']) expect(() => renameThing(WORLD, first, name)).toThrow(InputError);
  });

  it('are refused without one place', () => {
    expect(() => addMarker(WORLD, { kind: 'coin' })).toThrow(/no one place/);
    expect(() => addMarker(WORLD, { kind: 'coin', road: 'upp' })).toThrow(/no road "upp"/);
  });

  it('are exported as JSON and as named nodes', async () => {
    const built = buildWorld(WORLD, { check: false });
    expect(JSON.parse(exportMarkers(built)).markers[0]).toMatchObject({
      id: 'start',
      headingDeg: 90,
      data: { team: 'red' },
    });
    const glb = await exportGlb(built);
    const { nodes } = JSON.parse(
      new TextDecoder().decode(glb.subarray(20, 20 + new DataView(glb.buffer).getUint32(12, true))),
    );
    const node = nodes.find(({ name }) => name === 'start');
    expect(node.extras.marker).toEqual({ kind: 'spawn', road: 'up', data: { team: 'red' } });
    // A quarter turn clockwise, seen from above, takes -Z to east.
    expect(node.rotation[1]).toBeCloseTo(-Math.SQRT1_2);
    expect((await validateGlb(glb)).errors).toEqual([]);
  });
});

describe('a route', () => {
  const markers = placed(WORLD);
  const [start, first, second] = markers;
  const through = (route, gate, { asideM = 0, upM = 0, way = 1 } = {}) =>
    [-1, 1].map((aheadM) => route.update({ x: gate.x + way * aheadM, y: gate.y + upM, z: gate.z + asideM }))[1];

  it('counts a gate only in its turn, from behind, and within its width and height', () => {
    const route = new CheckpointRoute(markers);
    expect(route.respawn()).toBe(start);
    for (const miss of [{ asideM: 9 }, { upM: 6 }]) expect(through(route, first, miss)).toBeUndefined();
    expect(through(new CheckpointRoute(markers), first, { way: -1 })).toBeUndefined();
    expect(through(new CheckpointRoute(markers), second)).toBeUndefined();
    expect(through(route, first)).toBe(first);
    route.update({ x: 225, y: 10, z: 0.5 });
    expect(route.progress).toBeCloseTo(0.5);
    expect(route.respawn()).toBe(first);
    expect(through(route, second)).toBe(second);
    expect([route.finished, route.progress, route.next]).toEqual([true, 1, undefined]);
  });

  it('ends a circuit where it began', () => {
    const route = new CheckpointRoute(markers, { laps: 1 });
    for (const gate of [first, second]) through(route, gate);
    expect(route.next).toBe(first);
    through(route, first);
    expect(route.finished).toBe(true);
  });
});

it('a route is driven on the markers that a build exports', () => {
  const world = parseWorld(readFileSync(casePath('worlds/checkpoints.json')));
  const file = JSON.parse(exportMarkers(buildWorld(world)));
  for (const route of [new CheckpointRoute(file), new CheckpointRoute(file.markers)]) {
    expect(route.respawn()).toMatchObject({ x: 30, z: 0, headingRad: Math.PI / 2 });
    for (let x = 30; x < 300; x += 5) route.update({ x, y: 0, z: 1.6 });
    expect(route.finished).toBe(true);
  }
  expect(() => new CheckpointRoute(Object.values(world.markers))).toThrow(/have no places/);
});
