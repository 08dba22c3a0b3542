import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { exportGlb, exportPiece } from '../../src/gltf.ts';
import { usePiece } from '../../src/index.ts';
import { exportOpenDrive } from '../../src/opendrive.ts';
import { POSE, Traffic } from '../../src/runtime/traffic/public.ts';
import { inspectBuilt, validateGlb } from '../support/judges.ts';
import { describeWith, findProgram } from '../support/needs.ts';
import { readScene, scratchFolder } from '../support/paths.ts';
import { build, codesOf, errorsOf, glbOf, greatestStepM, HILLS, modelOf, probeOf, street } from './support.ts';

/** A slab 9 m wide and 30 m long, which climbs toward -z and leans toward +x. */
function slab({ grade = 0, lean = 0, empties = {} } = {}) {
  const at = (x, z) => [x, -grade * z - lean * x, z];
  const road = (shapes) => shapes.face([at(-4.5, 15), at(4.5, 15), at(4.5, -15), at(-4.5, -15)]);
  return glbOf(modelOf({ road }, { port_back: at(0, 15), port_front: at(0, -15), ...empties }));
}

const through = (node = {}, more = {}) =>
  street({
    models: { slab: { file: 'slab.glb' } },
    nodes: { ...street().nodes, mid: { x: 0, z: 0, headingDeg: 90, piece: { model: 'slab' }, ...node } },
    roads: { in: { from: 'west', to: 'mid', profile: 'city' }, out: { from: 'mid', to: 'east', profile: 'city' } },
    ...more,
  });

const turnsOf = ({ lanes }) => lanes.flatMap(({ junction, turn }) => (junction ? turn : [])).sort();

describe('a piece', () => {
  it.each([
    ['level', {}, {}, {}],
    ['sloping, leaning and turned, on hills', { grade: 0.06, lean: 0.04 }, { headingDeg: 70 }, { terrain: HILLS }],
    ['raised, on banks', { grade: 0.03 }, { y: 3 }, { terrain: { kind: 'banks' } }],
    ['raised, on implied ground', {}, { y: 3, headingDeg: 270 }, { terrain: { kind: 'implied' } }],
    ['a bridge', {}, { y: 6, piece: { model: 'slab', structure: 'bridge' } }, {}],
  ])('that is %s is met in place, height, slope and width', async (_, shape, node, more) => {
    const built = build(through(node, more), { 'slab.glb': await slab(shape) });
    expect(errorsOf(built)).toEqual([]);
    expect(turnsOf(built)).toEqual(['straight', 'straight']);
    const [probe, headingRad] = [probeOf(built), ((node.headingDeg ?? 90) * Math.PI) / 180];
    const at = (aheadM, rightM) => [
      aheadM * Math.sin(headingRad) + rightM * Math.cos(headingRad),
      rightM * Math.sin(headingRad) - aheadM * Math.cos(headingRad),
    ];
    for (const end of [-1, 1]) {
      for (const rightM of [-4.2, 0.1, 4.2]) {
        const [inner, outer] = [14.9, 15.1].map((aheadM) => probe(...at(end * aheadM, rightM)));
        expect([inner.owner.kind, outer.owner.kind, outer.surface]).toEqual(['junction', 'road', 'road']);
        expect(greatestStepM(probe, at(end * 14.7, rightM), at(end * 15.3, rightM))).toBeLessThan(0.008);
        expect(Math.hypot(inner.normalX - outer.normalX, inner.normalZ - outer.normalZ)).toBeLessThan(0.03);
      }
    }
    expect((await inspectBuilt(built, { colliders: true })).faults).toEqual([]);
  });

  it('is met by the ground along its outline', async () => {
    const probe = probeOf(build(through({ y: 4 }, { terrain: HILLS }), { 'slab.glb': await slab() }));
    for (const x of [-10, 0, 10]) expect(greatestStepM(probe, [x, 4], [x, 5.5])).toBeLessThan(0.08);
  });

  it('has the lanes that its model draws, and traffic drives them', async () => {
    const line = (name, side) =>
      [1.625, 3, 3, 1.625].map((x, i) => [`lane_${name}_${i}`, [side * x, 0, side * (15 - 10 * i)]]);
    const empties = Object.fromEntries([...line('up', 1), ...line('down', -1)]);
    const built = build(through(), { 'slab.glb': await slab({ empties }) });
    const own = built.lanes.filter(({ junction }) => junction);
    expect(errorsOf(built)).toEqual([]);
    expect(own.map(({ points }) => Math.max(...points.map(([, , z]) => Math.abs(z))) > 2.9)).toEqual([true, true]);
    const traffic = new Traffic(built, { seed: 1 });
    const sides = new Set();
    for (let step = 0; step < 1200; step++) {
      traffic.advance(0.1);
      const poses = traffic.poses();
      for (let at = 0; at < poses.length; at += POSE.stride)
        if (Math.abs(poses[at + POSE.x]) < 2) sides.add(Math.round(poses[at + POSE.z]));
    }
    expect(sides).toEqual(new Set([-3, 3]));
    expect(exportOpenDrive(built.world, { files: built.files }).match(/<connection /g)).toHaveLength(2);
  });

  it('is checked like any road', async () => {
    const road = (shapes) => shapes.box('#ffffff', [0, -0.2, 0], [9, 0.4, 30]);
    const booth = (shapes) => shapes.box('#ffffff', [1.6, 1, 0], [1, 2, 1]);
    const glb = await glbOf(modelOf({ road, booth }, { port_a: [0, 0, 15], port_b: [0, 0, -15] }));
    expect(codesOf(build(through(), { 'slab.glb': glb }))).toEqual(['blocked']);
  });

  it('says what is wrong with a model, or with a road that has no port', async () => {
    const road = (shapes) => shapes.box('#ffffff', [0, -0.2, 0], [9, 0.4, 30]);
    const built = async (meshes, empties) => build(through(), { 'slab.glb': await glbOf(modelOf(meshes, empties)) });
    await expect(built({ road }, {})).rejects.toThrow(/slab\.glb.*no port.*port_north/s);
    await expect(built({ deck: road }, { port_a: [0, 0, 15] })).rejects.toThrow(/no road that faces up/);
    await expect(built({ road }, { port_a: [0, 0, 40] })).rejects.toThrow(/"port_a" lies on no edge/);
    expect(codesOf(await built({ road }, { port_a: [0, 0, 15] }))).toContain('piece-without-port');
  });
});

async function putBack(world, rework = (glb) => glb) {
  const before = build(world);
  const { glb, cut } = await exportPiece(before, before.junctions[0].nodes[0]);
  const after = build(usePiece(world, cut, 'own.glb'), { 'own.glb': rework(glb) });
  return { before, after, glb };
}

describe('a junction that is exported and put back', () => {
  it.each(['crossroads', 'crossroads-on-a-slope', 't-right', 'roundabout'])(
    'keeps its turns and its surface: %s',
    async (name) => {
      const { before, after, glb } = await putBack({ ...readScene(`roads/${name}`), terrain: { kind: 'implied' } });
      expect(await validateGlb(glb)).toEqual({ errors: [], warnings: [] });
      expect(errorsOf(after)).toEqual([]);
      const [probe, [{ id }]] = [probeOf(after), before.junctions];
      for (const [x, y, z] of before.lanes.flatMap(({ junction, points }) => (junction === id ? points : [])))
        expect(Math.abs(probe(x, z).y - y)).toBeLessThan(0.04);
      if (name !== 'roundabout') expect(turnsOf(after)).toEqual(turnsOf(before));
      expect((await inspectBuilt(after)).faults).toEqual([]);
      expect((await validateGlb(await exportGlb(after))).errors).toEqual([]);
    },
  );
});

describeWith(['blender'], 'Blender', () => {
  it('opens a junction, adds to it, and saves a piece that fits', async () => {
    const file = join(scratchFolder(), 'piece.glb');
    const script = `import bpy, numpy
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=${JSON.stringify(file)})
bpy.ops.mesh.primitive_cube_add(size=2, location=(0, 0, 8))
bpy.ops.export_scene.gltf(filepath=${JSON.stringify(file)})`;
    const { before, after } = await putBack(readScene('roads/crossroads-on-a-slope'), (glb) => {
      writeFileSync(file, glb);
      const flags = [
        '--background',
        '--factory-startup',
        '-noaudio',
        '--python-exit-code',
        '1',
        '--python-expr',
        script,
      ];
      const env = { ...process.env, PATH: dirname(findProgram('blender')) };
      const { status, stdout, stderr } = spawnSync('blender', flags, { encoding: 'utf8', env });
      expect(status, stdout + stderr).toBe(0);
      return new Uint8Array(readFileSync(file));
    });
    const [x, y, z] = before.junctions[0].at;
    expect([errorsOf(after), turnsOf(after)]).toEqual([[], turnsOf(before)]);
    expect(probeOf(after)(x, z).y).toBeCloseTo(y + 9, 1);
  });
});
