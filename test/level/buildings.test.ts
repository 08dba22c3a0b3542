import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { runScript, town } from '../../src/generate.ts';
import { exportGlb, exportPlaces } from '../../src/gltf.ts';
import {
  buildWorld,
  changeBuilding,
  importWorld,
  moveNode,
  parseWorld,
  pinBuilding,
  placesOf,
  removeBuilding,
  stringifyWorld,
} from '../../src/index.ts';
import { gridTown } from '../build/towns.ts';
import { jsonOf } from '../gltf/support.ts';
import { validateGlb } from '../support/judges.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { casePath } from '../support/paths.ts';
import { blockOf, box, build, glbOf, instancesOf, probeOf, street } from './support.ts';

const files = { 'hut.glb': await glbOf(blockOf(8, 5, 6)), 'hall.glb': await glbOf(blockOf(10, 9, 12)) };
const models = { hut: { file: 'hut.glb' }, hall: { file: 'hall.glb' } };
const doorsOf = ({ buildings }) =>
  Object.fromEntries(buildings.map(({ id, door }) => [id, door.map((m) => m.toFixed(1)).join()]));
const inside = ({ door: [x, , z], headingRad }, byM = 2) => [
  x - byM * Math.sin(headingRad),
  z + byM * Math.cos(headingRad),
];
const walkM = ({ door, stop }) => (stop ? Math.hypot(...door.map((value, i) => value - stop.at[i])) : Infinity);
const shareNear = ({ buildings }) => buildings.filter((building) => walkM(building) <= 60).length / buildings.length;

describe.each(['city', 'residential'])('the made-up buildings of %s streets', (profile) => {
  const world = {
    ...gridTown({ columns: 3, rows: 2, profiles: [profile] }),
    terrain: { kind: 'flat' },
    blocks: { fill: 'lots' },
    models,
  };
  for (const [id, road] of Object.entries(world.roads)) world.roads[id] = { ...road, name: `${id[0]} Street` };
  const built = build(world, files);
  const { buildings } = placesOf(built);
  const chosen = buildings[7];
  const without = ({ [chosen.id]: _, ...rest }) => rest;

  it('each have their own id and address, a door in their wall, and a stop on a lane', () => {
    const [probe, lanes] = [probeOf(built), new Map(built.lanes.map((lane) => [lane.id, lane]))];
    expect(buildings.length).toBeGreaterThan(40);
    expect(new Set(buildings.map(({ id }) => id)).size).toBe(buildings.length);
    expect(new Set(buildings.map(({ address }) => address)).size).toBe(buildings.length);
    for (const building of buildings) {
      expect(building.address).toMatch(/^\d+\w? \w Street$/);
      expect(probe(...inside(building, 0.5)).owner).toEqual({ kind: 'building', id: building.id });
      expect(walkM(building)).toBeLessThan(30);
      const { at, lane, distanceM } = building.stop;
      expect(probe(at[0], at[2], at[1]).lane).toBe(lanes.get(lane));
      expect(probe(at[0], at[2], at[1]).distanceM).toBeCloseTo(distanceM, 1);
    }
  });

  it('keep their ids when a far street moves', () => {
    const [before, after] = [doorsOf(built), doorsOf(build(moveNode(world, 'n2-1', { x: 200, z: 100 }), files))];
    const far = buildings.filter(({ door }) => door[0] < 60 && door[2] < 40).map(({ id }) => id);
    expect(far.length).toBeGreaterThan(8);
    for (const id of far) expect(after[id]).toBe(before[id]);
  });

  it('can be pinned, and then outlast another seed and the file', () => {
    const pinned = parseWorld(stringifyWorld(pinBuilding(world, built, chosen.id)));
    const same = build(pinned, files);
    expect(doorsOf(same)).toEqual(doorsOf(built));
    const roofY = (own) => probeOf(own)(...inside(chosen)).y;
    expect(roofY(same)).toBeCloseTo(roofY(built), 1);
    const reseeded = build({ ...pinned, blocks: { fill: 'lots', seed: 99 } }, files);
    expect(doorsOf(reseeded)[chosen.id]).toBe(doorsOf(built)[chosen.id]);
    expect(roofY(reseeded)).toBeCloseTo(roofY(built), 1);
    expect(doorsOf(reseeded)).not.toEqual(doorsOf(built));
  });

  it('can be changed, replaced and removed, and the rest stay', () => {
    const edits = [
      changeBuilding(world, built, chosen.id, { levels: 12, address: 'The Tower' }),
      changeBuilding(world, built, chosen.id, { model: 'hut' }),
      removeBuilding(world, built, chosen.id),
    ];
    const [taller, replaced, removed] = edits.map((own) => build(own, files));
    for (const own of [taller, replaced, removed]) expect(without(doorsOf(own))).toEqual(without(doorsOf(built)));
    expect(probeOf(taller)(...inside(chosen)).y).toBeGreaterThan(30);
    expect(placesOf(taller).buildings.find(({ id }) => id === chosen.id).address).toBe('The Tower');
    const [{ at }] = instancesOf(replaced, 'hut');
    expect(probeOf(replaced)(at[0], at[2]).owner).toEqual({ kind: 'building', id: chosen.id });
    expect(probeOf(removed)(...inside(chosen)).y).toBeLessThan(1);
    expect(() => removeBuilding(world, built, 'nobody')).toThrow(/no building "nobody"/);
  });
});

it('a kit fills the lots with models that face the street and stand apart', () => {
  const built = build(street({ models, blocks: { fill: 'lots', kit: ['hut', 'hall'] } }), files);
  const [huts, halls] = [instancesOf(built, 'hut'), instancesOf(built, 'hall')];
  expect(Math.min(huts.length, halls.length)).toBeGreaterThan(5);
  expect(built.buildings).toHaveLength(huts.length + halls.length);
  expect(built.diagnostics).toEqual([]);
  for (const { at, headingRad } of [...huts, ...halls]) expect(Math.cos(headingRad)).toBeCloseTo(Math.sign(at[2]), 3);
  const xs = [...huts, ...halls].flatMap(({ at }) => (at[2] > 0 ? at[0] : [])).sort((a, b) => a - b);
  expect(Math.min(...xs.slice(1).map((x, i) => x - xs[i]))).toBeGreaterThan(8);
});

it.each([
  ['both', [-1, 1]],
  ['left', [-1]],
  ['right', [1]],
  ['none', []],
])('a road with the frontage %s has lots on those sides', (frontage, sides) => {
  const { buildings } = build(
    street({ roads: { high: { ...street().roads.high, frontage } }, blocks: { fill: 'lots' } }),
  );
  expect([...new Set(buildings.map(({ door }) => Math.sign(door[2])))].sort()).toEqual(sides);
});

it('a town block has yards and wings behind its fronts, and little lawn', () => {
  const world = {
    ...gridTown({ columns: 2, rows: 2, blockM: 70, profiles: ['city'] }),
    terrain: { kind: 'flat' },
    blocks: { fill: 'lots' },
  };
  const probe = probeOf(build(world));
  const middle = Array.from({ length: 400 }, (_, i) => probe(20.2 + 1.5 * (i % 20), 20.2 + 1.5 * Math.floor(i / 20)));
  expect(middle.filter(({ y }) => y > 2.5).length).toBeGreaterThan(60);
  expect(middle.filter(({ material }) => material !== 'grass').length).toBeGreaterThan(200);
});

it('a yard keeps its walls out of a low bridge that passes behind the terrace', () => {
  const { nodes, roads } = street();
  const ends = { a: { x: -100, y: 1, z: 24, end: 'open' }, b: { x: 100, y: 1, z: 24, end: 'open' } };
  const low = { from: 'a', to: 'b', structure: 'bridge', frontage: 'none' };
  const built = build(street({ nodes: { ...nodes, ...ends }, roads: { ...roads, low }, blocks: { fill: 'lots' } }));
  expect(built.parts.some(({ material, surface }) => material === 'masonry' && surface === 'structure')).toBe(true);
  expect(built.diagnostics).toEqual([]);
});

it('a lone shop far from its street has a shop front toward that street', () => {
  const { parts, buildings } = buildWorld(parseWorld(readFileSync(casePath('worlds/lone-shop.json'))));
  const zs = parts.flatMap(({ material, positions }) =>
    material === 'shop-fronts' ? [...positions.filter((_, i) => i % 3 === 2)] : [],
  );
  expect(zs.length).toBeGreaterThan(8);
  for (const z of zs) expect(z).toBeCloseTo(60, 0);
  expect(buildings).toMatchObject([{ id: 'm', kind: 'shops' }]);
  expect(buildings[0].door[2]).toBeCloseTo(60, 1);
});

it('an export lists the buildings and bays, and can give each building a node', async () => {
  const places = { lot: { kind: 'car-park', outline: box(-30, 10, 30, 40) } };
  const built = build(street({ places, blocks: { fill: 'lots' } }));
  const { buildings, parking } = JSON.parse(exportPlaces(built));
  const vector = [expect.any(Number), expect.any(Number), expect.any(Number)];
  expect(buildings).toHaveLength(built.buildings.length);
  expect(buildings[0]).toMatchObject({
    kind: expect.any(String),
    door: vector,
    stop: { lane: expect.any(String), at: vector },
  });
  expect(parking[0]).toEqual({ id: 'lot-1', at: vector, headingDeg: expect.any(Number) });
  const glb = await exportGlb(built, { separateBuildings: true });
  const names = jsonOf(glb).nodes.map(({ name }) => name ?? '');
  expect(buildings.filter(({ id }) => !names.some((name) => name.includes(id)))).toEqual([]);
  expect(await validateGlb(glb)).toEqual({ errors: [], warnings: [] });
});

it('a generated town has a square, a supermarket and a petrol station, and a stop near each door', async () => {
  const built = buildWorld(await runScript(town, { seed: 7 }));
  expect(
    Object.values(built.world.places)
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(['car-park', 'forecourt', 'square']);
  expect(built.diagnostics).toEqual([]);
  expect(shareNear(placesOf(built))).toBeGreaterThan(0.99);
});

describeWith(['data'], 'a real map', () => {
  it('has its own addresses, its car parks and quays, and a stop near most doors', async () => {
    const { world } = await importWorld(readFileSync(dataPath('osm/city/monaco.osm.gz')));
    const places = placesOf(buildWorld(world, { check: false }));
    const kinds = new Set(Object.values(world.places).map(({ kind }) => kind));
    for (const kind of ['car-park', 'quay', 'square', 'driveway']) expect(kinds).toContain(kind);
    const mapped = places.buildings.filter(({ id }) => world.buildings[id]?.address);
    expect(mapped.length).toBeGreaterThan(10);
    for (const { id, address } of mapped) expect(address).toContain(world.buildings[id].address);
    expect(shareNear(places)).toBeGreaterThan(0.95);
  });
});
