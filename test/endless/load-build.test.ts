import { Box3 } from 'three/webgpu';
import { describe, expect, it, vi } from 'vitest';
import { exportGlbFiles, exportLanes, exportPlaces, type GlbFilesOptions } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { createSurfaceHit, loadBuild, RoamingPilot, Traffic, Vehicle, WorldSurface } from '../../src/query.ts';
import { resolveMaterial } from '../../src/scenery/materials/resolve-material.ts';
import { createEndlessScene } from '../../src/three/endless-scene.ts';
import { createWorldScene } from '../../src/three/world-scene.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { packLines, unpackLines } from '../../src/world/built/details.ts';
import { partsByBuilding } from '../../src/world/built/things.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { placesOf } from '../../src/world/markers/addresses.ts';
import { placeMarkers } from '../../src/world/markers/place-markers.ts';
import { smallTown } from '../gltf/support.ts';
import { tinyGlb } from '../three/tiny-glb.ts';

const bytesOf = (text: string) => new TextEncoder().encode(text);

/** Serves a build from memory, and notes what is asked for. */
async function folderOf(built: BuiltWorld, options: GlbFilesOptions = { split: true }) {
  const files = await exportGlbFiles(built, { textures: 'none', ...options });
  files.set('lanes.json', bytesOf(exportLanes(built))).set('places.json', bytesOf(exportPlaces(built)));
  const asked: string[] = [];
  const read = async (name: string) => {
    asked.push(name);
    return files.get(name) ?? Promise.reject(new Error('it is not there'));
  };
  const tiles = options.split ? JSON.parse(new TextDecoder().decode(files.get('manifest.json'))).tiles : [];
  return { files, asked, read, tiles };
}

const streamAt = async (read, start, reachM: number) => (await loadBuild(read, { start, solidM: 200, reachM })).stream;

const countOf = (parts: BuiltWorld['parts']) =>
  parts.flatMap(partsByBuilding).reduce((sums, { owner, surface, material, solid, indices }) => {
    const key = `${owner.kind} ${owner.id} ${surface} ${material} ${solid}`;
    return Object.assign(sums, { [key]: (sums[key] ?? 0) + indices.length });
  }, {});

const town = smallTown({
  terrain: { kind: 'implied', marginM: 30 },
  blocks: { fill: 'lots' },
  markers: { depot: { kind: 'spawn', x: 20, z: 2, headingDeg: 90 } },
});

describe.each<GlbFilesOptions>([
  {},
  { compress: true, lod: true },
  { split: true },
  { split: true, compress: true, weldRoad: true },
  { split: true, engine: 'godot' },
  { engine: 'unreal', separateBuildings: true },
])('a build with %j', async (options) => {
  const { stream, places, markers, graph, start } = await loadBuild((await folderOf(town, options)).read);
  const parts = stream.chunks.flatMap((chunk) => chunk.parts);

  it('gives back its places, markers and walks', () => {
    const named = ({ buildings, parking }) => [...buildings, ...parking].map(({ id, address }) => [id, address]);
    expect(places.buildings.length).toBeGreaterThan(5);
    expect([named(places), markers]).toEqual([named(placesOf(town)), placeMarkers(town)]);
    expect(start).toMatchObject({ x: 20, z: 2, headingRad: Math.PI / 2 });
    expect([graph.walks.length, stream.lanes.walks.length]).toEqual([town.walks.length, town.walks.length]);
  });

  it('gives back the paint that a shader draws, and the posts of signs', () => {
    const painted = parts.filter(({ paint }) => paint?.markings.length);
    expect(painted.length).toBeGreaterThan(3);
    for (const { owner, positions, paint } of painted) {
      const isAtVertex = (own: BuiltWorld['parts'][number], i: number) =>
        Math.hypot(own.positions[3 * i] - positions[0], own.positions[3 * i + 2] - positions[2]) < 0.002 &&
        Math.hypot(own.paint.uvs[2 * i] - paint.uvs[0], own.paint.uvs[2 * i + 1] - paint.uvs[1]) < 0.002;
      const source = town.parts.find(
        (own) => own.owner.id === owner.id && own.paint && own.indices.some((i) => isAtVertex(own, i)),
      );
      const [{ kind, color, corners }] = paint.markings;
      expect(source.paint.markings).toContainEqual({ kind, color, corners: corners.map((m) => expect.closeTo(m, 2)) });
    }
    const postsOf = (some: typeof parts) => new Set(some.flatMap(({ posts = [] }) => posts.map(({ at }) => at.join())));
    expect([postsOf(parts), postsOf(parts).size > 0]).toEqual([postsOf(town.parts), true]);
  });

  it('gives back the ground, the props and the lanes that were built, with their owners', () => {
    expect(countOf(stream.chunks.flatMap(({ parts }) => parts))).toEqual(countOf(town.parts));
    expect(stream.lanes.lanes.map(({ id }) => id).sort()).toEqual(town.lanes.map(({ id }) => id).sort());
    const [ground, want, got] = [new WorldSurface(town), createSurfaceHit(), createSurfaceHit()];
    for (const [x, y, z] of town.lanes.filter(({ road }) => road).map(({ points }) => points[1])) {
      expect(stream.surface.sample(x, z, got, y)).toBe(ground.sample(x, z, want, y));
      expect([got.y, got.material, got.grip, got.owner, got.lane?.id]).toEqual([
        expect.closeTo(want.y, 2),
        want.material,
        want.grip,
        want.owner,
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
    const stream = (
      await loadBuild(
        (
          await folderOf(built, { textures, split: textures === 'files', compress: true, ktx2: false })
        ).read,
      )
    ).stream;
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
    const { read, asked, tiles } = await folderOf(long);
    const stream = await streamAt(read, { x: 20, z: 40 }, 300);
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
    expect(asked.filter((name) => name.endsWith('.glb')).sort()).toEqual(tiles.map(({ glb }) => glb).sort());
    expect(stream.chunks.length).toBeLessThan(tiles.length);
    expect(new Box3().setFromObject(land.group).min.x + stream.origin.x).toBeGreaterThan(4000);
  });

  it('names the file that is missing, damaged or of another kind', async () => {
    const { tiles, files, read } = await folderOf(long);
    const [first, , , second] = tiles;
    files.set(first.glb, files.get(first.glb).slice(0, -100)).delete(second.lanes);
    await expect(streamAt(read, first, 200)).rejects.toThrow(`${first.glb}: It is damaged or cut short.`);
    await expect(streamAt(read, second, 200)).rejects.toThrow(`${second.lanes}: It cannot be read: it is not there.`);
    const head = JSON.parse(unpackLines(files.get('world.details'))[0]);
    for (const [bytes, said] of [
      [undefined, /world.details: It cannot be read.*roadloom build/s],
      [bytesOf('<!doctype html>'), /world.details: It is damaged/],
      [packLines([JSON.stringify({ ...head, version: 2 })]), /has version 2/],
      [packLines([JSON.stringify({ ...head, tiles: [{}] })]), /damaged/],
    ] as const) {
      files.set('world.details', bytes);
      await expect(loadBuild(read)).rejects.toThrow(said);
    }
  });

  it('is fetched from the address of its folder, even if a request fails', async () => {
    const { files } = await folderOf(long);
    const answer = async (url: string) => new Response(files.get(url.replace('maps/long/', '')));
    vi.stubGlobal('fetch', vi.fn(answer).mockRejectedValueOnce(new TypeError('Failed to fetch')));
    const stream = await streamAt('maps/long', undefined, 300).finally(() => vi.unstubAllGlobals());
    expect(stream.lanes.lanes.length).toBeGreaterThan(0);
  });
});
