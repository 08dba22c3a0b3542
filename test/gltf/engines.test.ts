import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { heightmapFor } from '../../src/export/gltf/engines/heightmap.ts';
import { exportEngineLanes, exportGlb, exportLanes } from '../../src/gltf.ts';
import { Traffic } from '../../src/runtime/traffic/traffic.ts';
import { propBatch } from '../../src/scenery/props/models/index.ts';
import { validateGlb } from '../support/judges.ts';
import { builtOf, partOf, rectangle } from '../support/meshes.ts';
import { jsonOf, smallTown } from './support.ts';

// The rules here are restated from each importer's documentation and source, apart from the code under test.
const town = smallTown();
const copies = town.props.reduce((sum, { instances }) => sum + instances.length, 0);
const namesOf = (json) => [json.nodes, json.meshes, json.materials].map((list) => list.map(({ name }) => name));
const collidersOf = (json) => json.nodes.filter(({ extras }) => extras?.collider);

const AWKWARD = ['wheel', 'a.b', 'a b', 'A:B', 'x$col', 'glass-alpha', 'old_noimp.001', 'ü'.repeat(90), 'ö'.repeat(90)];
const awkward = builtOf({
  world: { version: 1, nodes: {}, roads: {}, materials: Object.fromEntries(AWKWARD.map((name) => [name, {}])) },
  parts: AWKWARD.map((material) => partOf(rectangle(0, 0, 1, 1), { material })),
  props: AWKWARD.map((model) => ({ ...propBatch('lamp', [{ at: [0, 0, 0], headingRad: 0, scale: 1 }]), model })),
});

describe.each(['godot', 'blender', 'unity', 'unreal'] as const)('for %s', (engine) => {
  it('the file is valid, and needs no extension that the importer lacks', async () => {
    const glb = await exportGlb(town, { engine });
    expect(await validateGlb(glb)).toEqual({ errors: [], warnings: [] });
    const json = jsonOf(glb);
    const read = { blender: ['KHR_mesh_quantization'], unity: ['KHR_mesh_quantization', 'EXT_mesh_gpu_instancing'] };
    expect(json.extensionsUsed).toEqual(read[engine]);
    const props = json.nodes.filter(({ extras }) => extras?.surface === 'prop' && !extras.ids);
    expect(props.length).toSatisfy((count) => (engine === 'unity' ? count < copies : count === copies));
    expect(collidersOf(json).length > 0).toBe(engine === 'godot' || engine === 'unity');
    const road = json.nodes.find(({ name }) => name === 'tile_0_0_road_asphalt');
    expect(road.extras.ids).toEqual(expect.arrayContaining(['cross', 'w']));
    expect(road.extras.solid).toBe(engine === 'blender' || engine === 'unreal' || undefined);
  });

  it('names are unique, and free of what an engine replaces', async () => {
    for (const names of namesOf(jsonOf(await exportGlb(awkward, { engine })))) {
      expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
      expect(names.filter((name) => /["' ,/.:|&!~@#(){}[\]=;^%$`]/.test(name))).toEqual([]);
      if (engine === 'blender') expect(names.filter((name) => Buffer.byteLength(name) > 63)).toEqual([]);
    }
  });

  it('what the importer cannot read is refused', async () => {
    await expect(exportGlb(awkward, { engine, lod: true })).rejects.toThrow(/does not read levels of detail/);
    const compressed = expect(exportGlb(awkward, { engine, compress: true }));
    if (engine === 'unity') await compressed.resolves.toBeInstanceOf(Uint8Array);
    else await compressed.rejects.toThrow(/cannot read meshopt/);
  });

  it('lanes and stop lines lie where the importer puts the road', () => {
    const imported = {
      godot: ([x, y, z]) => ({ x, y, z }),
      blender: ([x, y, z]) => ({ x, y: -z, z: y }),
      unity: ([x, y, z]) => ({ x: -x, y, z }),
      unreal: ([x, y, z]) => ({ x: 100 * x, y: 100 * z, z: 100 * y }),
    }[engine];
    const text = exportEngineLanes(town, engine);
    const { lanes, stopLines } = JSON.parse(text);
    expect(text).not.toContain('[[');
    for (const axis of 'xyz') expect(lanes[0].points[0][axis]).toBeCloseTo(imported(town.lanes[0].points[0])[axis], 3);
    expect(stopLines.length).toBeGreaterThan(6);
    for (const { lane, at, direction } of stopLines) {
      const [before, end] = lanes.find(({ id }) => id === lane).points.slice(-2);
      const step = [...'xyz'].map((axis) => end[axis] - before[axis]);
      expect(at).toEqual(end);
      const along = step[0] * direction.x + step[1] * direction.y + step[2] * direction.z;
      expect(along / Math.hypot(...step)).toBeGreaterThan(0.97);
    }
  });
});

it('Godot makes a body of each collider, and finds an order in no other name', async () => {
  const HINTS = 'noimp col convcol colonly convcolonly occ occonly navmesh rigid vehicle wheel alpha vcol'.split(' ');
  const hintsIn = (name: string) => {
    const stem = name.toLowerCase().replace(/[\d\s_]+$/, '');
    return HINTS.filter((hint) => stem.includes(`$${hint}`) || stem.endsWith(`-${hint}`) || stem.endsWith(`_${hint}`));
  };
  const json = jsonOf(await exportGlb(awkward, { engine: 'godot' }));
  expect(collidersOf(json)).toHaveLength(AWKWARD.length);
  for (const { name, extras } of [...json.nodes, ...json.meshes, ...json.materials]) {
    expect(hintsIn(name), name).toEqual(extras?.collider ? ['colonly'] : []);
  }
});

describe('a heightmap', () => {
  // It rises by 1 in 10 to the east and by 1 in 20 to the south.
  const heightAt = (x: number, z: number) => x / 10 + z / 20;
  const corners = rectangle(20, -60, 120, 40).map(([x, , z]) => [x, heightAt(x, z), z]);
  const slope = builtOf({ parts: [partOf(corners, { surface: 'ground', owner: { kind: 'terrain', id: 'a' } })] });
  const settingsOf = (files) => JSON.parse(new TextDecoder().decode(files.get('heightmap.json')));
  const [row, column] = [10, 25];

  it('lies on the ground in Unity, whose rows run along its x and follow each other along its z', () => {
    const files = heightmapFor(slope, {}, 'unity');
    const { size, unity } = settingsOf(files);
    const sample = new DataView(files.get('heightmap.raw').buffer).getUint16(2 * (row * size + column), true);
    const x = unity.position.x + (column / (size - 1)) * unity.terrainSize.x;
    const z = unity.position.z + (row / (size - 1)) * unity.terrainSize.z;
    expect(size).toBe(257);
    expect(unity.position.y + (sample / 2 ** 16) * unity.terrainSize.y).toBeCloseTo(heightAt(-x, z), 2);
  });

  it('lies on the ground in Unreal, where a step from mid-grey is 1/128 of the Z scale', () => {
    const files = heightmapFor(slope, {}, 'unreal');
    const { size, unreal } = settingsOf(files);
    const sample = decode(files.get('heightmap.png')).data[row * size + column];
    const [x, y] = [unreal.location.x + column * unreal.scale.x, unreal.location.y + row * unreal.scale.y];
    expect(size).toBe(253);
    const z = unreal.location.z + ((sample - 2 ** 15) / 128) * unreal.scale.z;
    expect(z / 100).toBeCloseTo(heightAt(x / 100, y / 100), 2);
  });

  it('is refused in a size or format that the engine cannot take', () => {
    expect(() => heightmapFor(slope, { size: 1009 }, 'unity')).toThrow(/Use one of 33, 65/);
    expect(() => heightmapFor(slope, { size: 1025 }, 'unreal')).toThrow(/1009/);
    expect(() => heightmapFor(slope, { format: 'png' }, 'godot')).toThrow(/Use raw/);
  });
});

it('lanes.json has a stop line for each lane that must wait, and the phases that traffic runs', () => {
  const { stopLines, signals } = JSON.parse(exportLanes(town));
  for (const [id, kind] of Object.entries({ cross: 'signal', east: 'stop' })) {
    const incoming = town.junctions.find((junction) => junction.id === id).arms.flatMap((arm) => arm.incoming);
    expect(stopLines.filter((line) => line.kind === kind).map(({ lane }) => lane)).toEqual(incoming);
  }
  const paths = town.junctions.find(({ id }) => id === 'cross').lanes.toSorted();
  const traffic = new Traffic(town, { cars: 4 });
  const greens = new Set<string>();
  for (let second = 0; second < 100; second++) {
    traffic.advance(1);
    greens.add(paths.filter((lane) => traffic.pathState(lane) === 'green').join());
  }
  greens.delete('');
  expect(signals).toMatchObject([{ junctions: ['cross'], phases: [{ minGreenS: 6 }, { maxGreenS: 25 }] }]);
  expect(new Set(signals[0].phases.map(({ lanes }) => lanes.join()))).toEqual(greens);
});
