import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { beforeAll, expect, it } from 'vitest';
import { distance3 } from '../../src/core/geometry/vec3.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { buildWorld, parseWorld } from '../../src/index.ts';
import { Traffic } from '../../src/query.ts';
import { nearestOnLine } from '../../src/world/built/walk-pieces.ts';
import { blocksOf, readPage } from '../docs/blocks.ts';
import { describeWith } from '../support/needs.ts';
import { ROOT } from '../support/paths.ts';
import { joinedWalks } from '../traffic/people-support.ts';
import { useProject } from './project.ts';

const HARBOUR_TOWN = join(ROOT, 'examples/harbour-town.json');
const TYPING = ['untyped_declaration', 'unsafe_property_access', 'unsafe_method_access', 'unsafe_call_argument'];
const near = (point: number[]) => point.map((value) => expect.closeTo(value, 2));

describeWith(['godot'], 'a town in Godot', () => {
  const { cli, project, build, inProject } = useProject(join(ROOT, 'examples/godot-delivery'));
  const built = buildWorld(parseWorld(readFileSync(HARBOUR_TOWN)), { check: false });
  const jsonIn = (...path: string[]) => JSON.parse(readFileSync(inProject(...path), 'utf8'));
  // biome-ignore lint/suspicious/noExplicitAny: what a probe prints
  const probe = (name: string, options: object) => project.probe<any>(name, { folder: 'town', ...options });
  const play = (trial: string, options = {}) => probe('game', { trial, ...options });
  beforeAll(() => {
    build(HARBOUR_TOWN, 'town');
    build(
      join(ROOT, 'examples/delivery-town/world.json'),
      'worlds/second town',
      '--lightmap-uvs',
      '--textures',
      'none',
    );
  });

  it('imports with no error or warning, and leaves the GLB and every built file alone', () => {
    expect(project.import().filter((name) => name.endsWith('.glb'))).toEqual(['clock-tower.glb']);
    expect(build(HARBOUR_TOWN, 'town')).toContain('with 0 new or changed tiles');
  });

  it('every script is typed and free of warnings, and every shader and scene loads', () => {
    const warnings = [...probe('warnings', {}), ...TYPING];
    expect(warnings).toContain('unused_variable');
    const strict = warnings.map((name) => `gdscript/warnings/${name}=2`);
    project.configure('debug', 'gdscript/warnings/directory_rules={}', ...strict);
    expect(probe('load_all', { folders: [''] })).toBeGreaterThan(150);
    writeFileSync(inProject('addons/roadloom/untyped.gd'), 'var untyped = 1\n');
    expect(() => probe('load_all', { folders: ['addons'] })).toThrow(/has no static type/);
    writeFileSync(inProject('addons/roadloom/untyped.gd'), '');
  });

  it('has bodies by surface, instanced props, doors and joined walks, and takes scenes and a sun of your own', () => {
    const [walks] = joinedWalks(built.walks);
    const pairs = [0.25, 0.5, 0.75, 0.99].map((share) =>
      [walks[0], walks[Math.floor(share * walks.length)]].map(({ points }) => points[0]),
    );
    const found = probe('scenery', { walks: pairs });
    expect(found.bodies).toMatchObject({
      'road road_asphalt_collider': { layers: [1, 17], friction: 1 },
      'ground ground_terrain_collider': { layers: [1, 20], friction: 0.55 },
      'sidewalk sidewalk_paving_collider': { layers: [1, 19], friction: 0.9 },
      'prop collider': { layers: [1, 24] },
      'prop light_collider': { layers: [24] },
    });
    const counts: Record<string, number> = {};
    for (const { model, instances } of built.props) counts[model] = (counts[model] ?? 0) + instances.length;
    expect(found.props).toEqual({ counts, hasRanges: true });
    expect(found.lightmaps.fit).toBe(0);
    const { buildings } = jsonIn('town', 'places.json');
    expect(found.doors).toMatchObject(
      buildings.map(({ id, door, address = '' }: never) => ({ id, at: near(door), address })),
    );
    for (const [i, way] of (found.walks as Vec3[][]).entries()) {
      expect(distance3(way[way.length - 1], pairs[i][1])).toBeLessThan(1);
      const offM = way.map((point) =>
        Math.min(
          ...built.walks.map(({ points, widthM }) => distance3(nearestOnLine(points, point).at, point) - widthM / 2),
        ),
      );
      expect(Math.max(...offM)).toBeLessThan(0.75);
    }
    const lamps = built.props.filter(({ model }) => model === 'lamp').flatMap(({ instances }) => instances);
    expect(found.ownLamps.at).toHaveLength(lamps.length);
    for (const { at } of lamps) expect(found.ownLamps.at).toContainEqual(near(at));
    expect(found.ownLamps).toMatchObject({ hasOldCollider: false });
    expect(found.ownLamps.props.counts.lamp).toBeUndefined();
    expect(found.lights).toEqual([1, 1]);
  });

  it('has markers, parking, objects with models of your own, and lightmap coordinates on request', () => {
    const folder = 'worlds/second town';
    const found = probe('scenery', { folder, walks: [] });
    const [marker] = jsonIn(folder, 'markers.json').markers;
    const headingRad = (marker.headingDeg * Math.PI) / 180;
    expect(found.markers).toEqual([
      { id: marker.id, at: near(marker.at), ahead: near([Math.sin(headingRad), 0, -Math.cos(headingRad)]) },
    ]);
    expect(found.parking).toMatchObject(
      jsonIn(folder, 'places.json').parking.map(({ id, at }: never) => ({ id, at: near(at) })),
    );
    const { objects, models } = JSON.parse(readFileSync(join(ROOT, 'examples/delivery-town/world.json'), 'utf8'));
    expect(Object.values<{ model: string }>(objects).some(({ model }) => model in models)).toBe(true);
    for (const [id, { x, z, data = {}, solid = true }] of Object.entries<Record<string, never>>(objects))
      expect(found.things[id], id).toEqual({
        at: [x, undefined, z].map((own) => (own === undefined ? expect.any(Number) : expect.closeTo(own, 2))),
        isDrawn: true,
        isSolid: solid,
        data,
      });
    expect(found.lightmaps).toEqual({ fit: expect.toSatisfy((count) => count > 20), unfit: 0 });
  });

  it("takes a world's own pictures, and names that no node or file could have", () => {
    const odd = 'a/"b":%é.x';
    writeFileSync(
      join(cli.folder, 'My Grain.png'),
      encode({ width: 4, height: 4, data: new Uint8Array(64).fill(200) }),
    );
    const world = {
      ...{ version: 1, name: odd, nodes: { a: { x: 0, z: 0 }, b: { x: 90, z: 0 } } },
      materials: { [odd]: { extends: 'asphalt', colorFile: 'My Grain.png' } },
      profiles: { own: { extends: 'city', material: odd } },
      roads: { [odd]: { from: 'a', to: 'b', profile: 'own' } },
      markers: Object.fromEntries([odd, odd.replace('/', '?')].map((id) => [id, { kind: 'spawn', x: 20, z: 2 }])),
      objects: { [odd]: { model: 'rock', x: 30, z: 30, data: { [odd]: [1.5, null, { deep: true }] } } },
    };
    writeFileSync(join(cli.folder, 'odd.json'), JSON.stringify(world));
    build(join(cli.folder, 'odd.json'), 'odd');
    expect(project.import()).toContainEqual(expect.stringContaining('Grain'));
    const found = probe('scenery', { folder: 'odd', walks: [] });
    expect(found.markers.map(({ id }: never) => id)).toEqual(Object.keys(world.markers));
    expect(found.things[odd].data).toEqual(world.objects[odd].data);
  });

  it('traffic runs by itself, and the same at any length of frame', () => {
    const found = play('run_by_itself');
    expect(found.cars).toBeGreaterThan(100);
    expect(found.moved).toBeGreaterThan(found.cars / 2);
    expect(found.people).toBeGreaterThan(50);
    expect(found.isSame).toBe(true);
  });

  it("the manual's script runs, in a scene with the world and the car", () => {
    const [script] = blocksOf(readPage('docs/engines/godot.md')).filter(({ language }) => language === 'gdscript');
    writeFileSync(inProject('manual.gd'), script.code);
    writeFileSync(
      inProject('manual.tscn'),
      readFileSync(inProject('main.tscn'), 'utf8').replace('delivery.gd', 'manual.gd'),
    );
    expect(project.run(['manual.tscn', '--fixed-fps', '60', '--quit-after', '120'])).toMatch(/\w+ is \d+ m away/);
  });

  const street = [125, 5, -3];

  it("cars stop short of the player's body, are solid, and go on when it has gone", () => {
    const found = play('block', { place: street });
    expect(found.nearestM - 2.2).toSatisfy((gapM: number) => gapM > 0.8 && gapM < 7);
    expect(found.queue).toBeGreaterThan(1);
    expect(found).toMatchObject({ isSolid: true, left: 0 });
  });

  it('cars change lanes to get round a body, where there is another lane', () => {
    expect(play('block', { place: [10, 6, -11] })).toMatchObject({
      queue: 0,
      nearestM: expect.toSatisfy((m) => m > 3 && m < 30),
    });
  });

  it('no car enters a shut path or a closed road, and they come back when it opens', () => {
    const many = expect.toSatisfy((count) => count > 2);
    expect(play('close', { place: street })).toEqual({ open: many, shut: 0, reset: many, closed: 0, reopened: many });
  });

  it('cars pass signals on green, and never on red', () => {
    const states = play('obey');
    expect(states.green).toBeGreaterThan(20);
    expect(states.red).toBeUndefined();
  });

  it('nearest lanes and routes are those of our own traffic, and lanes are paths on request', () => {
    const traffic = new Traffic(built, { cars: 0, mix: true });
    // biome-ignore format: a table
    const pairs = [[[-110, 3, 95], [100, 17, -240]], [[0, 6, -11], [-20, 6, -11.5]], [[5000, 0, 5000], [-300, 4, -60]]];
    const found = play('navigate', { pairs });
    for (const [i, pair] of pairs.entries()) {
      const [from, to] = pair.map(([x, y, z]) => traffic.nearestLane({ x, y, z }));
      const [ours, theirs] = [traffic.route(from, to), found.routes[i]];
      expect(theirs.from).toMatchObject({ lane: from.lane, apartM: expect.closeTo(from.apartM, 1) });
      expect(theirs).toMatchObject({ lanes: ours?.lanes, timeS: expect.closeTo(ours?.timeS ?? 0, 0) });
      expect(theirs.endsM).toBeLessThan(0.05);
      expect(theirs.longestStepM).toBeLessThan(2.5);
      expect(theirs.detour).not.toContain(theirs.closed);
    }
    expect(found.routes[1].detour.length).toBeGreaterThan(0);
    for (const { id, points } of built.lanes) {
      const lengthM = points.slice(1).reduce((sum, point, i) => sum + distance3(points[i], point), 0);
      expect(found.lengthsM[id]).toBeCloseTo(lengthM, 0);
    }
  });

  it('cars and people can be scenes of your own, which keep their shapes and are given room for them', () => {
    const found = play('bring_cars');
    expect(found.cars).toBeGreaterThan(100);
    expect(found).toMatchObject({ vans: found.cars, hits: found.cars, walkers: expect.closeTo(found.people, -1) });
    expect(found.nearestM).toBeGreaterThan(6.8);
  });
});
