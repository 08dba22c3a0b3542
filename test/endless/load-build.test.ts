import { Box3 } from 'three/webgpu';
import { describe, expect, it, vi } from 'vitest';
import { exportGlbFiles, type GlbFilesOptions } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { createSurfaceHit, RoamingPilot, SplitWorld, Traffic, Vehicle, WorldSurface } from '../../src/query.ts';
import { resolveMaterial } from '../../src/scenery/materials/resolve-material.ts';
import { createEndlessScene } from '../../src/three/endless-scene.ts';
import { createWorldScene } from '../../src/three/world-scene.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { smallTown } from '../gltf/support.ts';
import { tinyGlb } from '../three/tiny-glb.ts';

/** Serves a split build from memory, and notes what is asked for. */
async function splitOf(built: BuiltWorld, options: GlbFilesOptions = {}) {
  const files = await exportGlbFiles(built, { split: true, textures: 'none', ...options });
  const asked: string[] = [];
  const read = async (name: string) => {
    asked.push(name);
    return files.get(name) ?? Promise.reject(new Error('it is not there'));
  };
  return { files, asked, read, world: await SplitWorld.open(read) };
}

async function streamAt(world: SplitWorld, place = world.start, reachM = 600) {
  const stream = world.stream({ solidM: 200, reachM });
  stream.follow(place);
  await stream.ready();
  return stream;
}

const countOf = (parts: BuiltWorld['parts']) =>
  parts.reduce((sums, { surface, material, solid, indices }) => {
    const key = `${surface} ${material} ${solid}`;
    return Object.assign(sums, { [key]: (sums[key] ?? 0) + indices.length });
  }, {});

const town = smallTown({ terrain: { kind: 'implied', marginM: 30 } });

describe.each<GlbFilesOptions>([
  {},
  { compress: true, lod: true },
  { weldRoad: true },
  { engine: 'godot' },
  { engine: 'unreal' },
])('a split build with %j', (options) => {
  it('gives back the ground, the props and the lanes that were built', async () => {
    const stream = await streamAt((await splitOf(town, options)).world);
    expect(countOf(stream.chunks.flatMap(({ parts }) => parts))).toEqual(countOf(town.parts));
    expect(stream.lanes.lanes.map(({ id }) => id).sort()).toEqual(town.lanes.map(({ id }) => id).sort());
    const [ground, want, got] = [new WorldSurface(town), createSurfaceHit(), createSurfaceHit()];
    for (const [x, y, z] of town.lanes.filter(({ road }) => road).map(({ points }) => points[1])) {
      expect(stream.surface.sample(x, z, got, y)).toBe(ground.sample(x, z, want, y));
      expect([got.y, got.material, got.grip, got.lane?.id]).toEqual([
        expect.closeTo(want.y, 2),
        want.material,
        want.grip,
        want.lane?.id,
      ]);
    }
    const copiesOf = (props: BuiltWorld['props']) =>
      props
        .flatMap(({ model, instances }) => instances.map((copy) => ({ model, ...copy })))
        .map(({ model, at, headingRad, scale }) => [
          model,
          ...[...at, Math.sin(headingRad), Math.cos(headingRad), scale],
        ]);
    const loaded = copiesOf(stream.chunks.flatMap(({ props }) => props));
    expect(loaded).toHaveLength(copiesOf(town.props).length);
    for (const [model, ...numbers] of copiesOf(town.props).filter((_, i) => i % 7 === 0))
      expect(loaded).toContainEqual([model, ...numbers.map((value) => expect.closeTo(value as number, 3))]);
  });
});

it("keeps the user's own models, pictures and grips", async () => {
  const picture = resolveMaterial('sand').textures.orm.bytes();
  const world = checkWorld({
    version: 1,
    nodes: { a: { x: 0, z: 0, end: 'open' }, b: { x: 90, z: 50, end: 'open' } },
    roads: { ab: { from: 'a', to: 'b', profile: 'mine' } },
    profiles: { mine: { extends: 'plain', material: 'my road', sides: [], props: [{ model: 'lamp', everyM: 30 }] } },
    materials: { 'my road': { extends: 'gravel', colorFile: 'art/road.png' } },
    models: { lamp: { file: 'lamp.glb', scale: 2 } },
    terrain: { kind: 'none' },
  });
  const files = new Map([
    ['art/road.png', picture],
    ['lamp.glb', await tinyGlb()],
  ]);
  const built = buildWorld(world, { files, check: false });
  const boxOf = async (props: BuiltWorld['props']) => {
    const scene = createWorldScene({ ...built, parts: [], props });
    await scene.ready;
    const box = new Box3().setFromObject(scene.group);
    return [...box.min, ...box.max];
  };
  expect(built.props[0].glb).toBeDefined();
  for (const textures of ['files', 'inside', 'none'] as const) {
    const stream = await streamAt((await splitOf(built, { textures, compress: true, ktx2: false })).world);
    expect(stream.looks.files.get('art/road.png')).toEqual(textures === 'none' ? undefined : picture);
    const [got, want] = [createSurfaceHit(), createSurfaceHit()];
    stream.surface.sample(45, 25, got);
    new WorldSurface(built).sample(45, 25, want);
    expect([got.material, got.grip]).toEqual(['my road', want.grip]);
    const wanted = (await boxOf(built.props)).map((value) => expect.closeTo(value, 3));
    expect(await boxOf(stream.chunks.flatMap(({ props }) => props))).toEqual(wanted);
  }
});

describe('a road through many tiles', async () => {
  const nodes = Object.fromEntries(
    [0, 1, 2, 3].map((i) => [i, { x: 2100 * i, z: 40 + 30 * (i % 2), end: i % 3 ? undefined : 'open' }]),
  );
  const roads = Object.fromEntries([0, 1, 2].map((i) => [i, { from: `${i}`, to: `${i + 1}`, profile: 'residential' }]));
  const long = buildWorld(checkWorld({ version: 1, nodes, roads, terrain: { kind: 'none' } }), { check: false });

  it('is driven to its end among traffic, with each tile read once and then let go', async () => {
    const { world, asked } = await splitOf(long);
    const stream = await streamAt(world, { x: 20, z: 40 }, 300);
    const land = createEndlessScene(stream, { paint: 'geometry' });
    const pilot = new RoamingPilot(stream);
    const car = new Vehicle(stream.surface, pilot.startNear({ x: 20, z: 42, headingRad: Math.PI / 2 }));
    const traffic = new Traffic(stream.lanes, { cars: 5 });
    for (let second = 0; second < 1000 && car.position.x < 6200; second++) {
      stream.follow(car.position);
      await stream.ready();
      if (traffic.graph !== stream.lanes) traffic.setGraph(stream.lanes);
      for (let i = 0; i < 10; i++) car.advance(0.1, () => pilot.drive(car));
      traffic.advance(1);
      land.update();
      expect(car.wheels[0].hit.surface).toBe('road');
    }
    expect(car.position.x).toBeGreaterThan(6200);
    expect(asked.filter((name) => name.endsWith('.glb')).sort()).toEqual(
      world.manifest.tiles.map(({ glb }) => glb).sort(),
    );
    expect(stream.chunks.length).toBeLessThan(world.manifest.tiles.length);
    expect(new Box3().setFromObject(land.group).min.x + stream.origin.x).toBeGreaterThan(4000);
  });

  it('names the file that is missing, damaged or of another kind', async () => {
    const { world, files, read } = await splitOf(long);
    const [first, , , second] = world.manifest.tiles;
    files.set(first.glb, files.get(first.glb).slice(0, -100)).delete(second.lanes);
    await expect(streamAt(world, first, 200)).rejects.toThrow(`${first.glb}: It is damaged or cut short.`);
    await expect(streamAt(world, second, 200)).rejects.toThrow(`${second.lanes}: It cannot be read: it is not there.`);
    for (const [text, said] of [
      ['<!doctype html>', /manifest.json: It lists no tiles.*--split/],
      ['{ "version": 1, "chunks": [] }', /lists no tiles/],
      ['{ "version": 2, "tiles": [] }', /has version 2/],
      ['{ "version": 1, "tiles": [{}] }', /damaged/],
      ['{ "version": 1, "til', /damaged/],
    ] as const) {
      files.set('manifest.json', new TextEncoder().encode(text));
      await expect(SplitWorld.open(read)).rejects.toThrow(said);
    }
  });

  it('is fetched from the address of its folder, even if a request fails', async () => {
    const { files } = await splitOf(long);
    const answer = async (url: string) => new Response(files.get(url.replace('maps/long/', '')));
    vi.stubGlobal('fetch', vi.fn(answer).mockRejectedValueOnce(new TypeError('Failed to fetch')));
    const stream = await streamAt(await SplitWorld.open('maps/long')).finally(() => vi.unstubAllGlobals());
    expect(stream.lanes.lanes.length).toBeGreaterThan(0);
  });
});
