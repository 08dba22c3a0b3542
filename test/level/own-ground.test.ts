import { Document } from '@gltf-transform/core';
import { describe, expect, it } from 'vitest';
import { exportGlb } from '../../src/gltf.ts';
import { addJump } from '../../src/index.ts';
import { createWorldScene } from '../../src/three.ts';
import { jsonOf } from '../gltf/support.ts';
import { inspectBuilt, validateGlb } from '../support/judges.ts';
import { build, errorsOf, glbOf, greatestStepM, HILLS, probeOf, street } from './support.ts';

const SIDE = 21;
const hillY = (x, z) => 7 * Math.exp(-((x + 40) ** 2) / 1500) - 4 * Math.exp(-((x - 60) ** 2) / 1500) + 0.02 * z;

/** A ridge and a valley, 400 m wide. The west half is rock and the east half sand, and the texture spans it once. */
function groundGlb() {
  const model = new Document();
  const buffer = model.createBuffer();
  const accessor = (type, values) => model.createAccessor('', buffer).setType(type).setArray(values);
  const grid = Array.from({ length: SIDE * SIDE }, (_, i) => [20 * (i % SIDE) - 200, 20 * Math.floor(i / SIDE) - 200]);
  const positions = accessor('VEC3', Float32Array.from(grid.flatMap(([x, z]) => [x, hillY(x, z), z])));
  const uvs = accessor('VEC2', Float32Array.from(grid.flatMap(([x, z]) => [x / 400 + 0.5, z / 400 + 0.5])));
  const mesh = model.createMesh();
  for (const [name, isOwn] of [
    ['own rock', (x) => x < 0],
    ['own sand', (x) => x >= 0],
  ]) {
    const indices = grid.flatMap(([x, z], i) =>
      x < 200 && z < 200 && isOwn(x) ? [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1] : [],
    );
    const primitive = model.createPrimitive().setAttribute('POSITION', positions).setAttribute('TEXCOORD_0', uvs);
    const material = model.createMaterial(name).setBaseColorFactor(name === 'own rock' ? [1, 0, 0, 1] : [0, 0, 1, 1]);
    mesh.addPrimitive(primitive.setIndices(accessor('SCALAR', Uint16Array.from(indices))).setMaterial(material));
  }
  model.createScene().addChild(model.createNode().setMesh(mesh));
  return glbOf(model);
}

describe('a road that cuts the user’s ground', async () => {
  const nodes = { west: { x: -150, y: 0, z: 3, end: 'open' }, east: { x: 150, y: 0, z: 3, end: 'open' } };
  const roads = { high: { from: 'west', to: 'east', via: [-50, 50].map((x) => ({ x, y: 0, z: 3 })) } };
  const world = street({ nodes, roads, terrain: { kind: 'model', file: 'ground.glb', cut: true } });
  const built = build(world, { 'ground.glb': await groundGlb() });
  const probe = probeOf(built);
  const copies = built.parts.filter(({ material }) => material.startsWith('ground.glb'));

  it('lies in a cutting and on a bank, with no gap, and leaves the rest as it was', async () => {
    expect(errorsOf(built)).toEqual([]);
    for (const x of [-40, 60]) {
      expect(probe(x, 3).surface).toBe('road');
      expect(Math.abs(probe(x, 3).y - hillY(x, 3))).toBeGreaterThan(2.5);
      expect(greatestStepM(probe, [x, -40], [x, 40])).toBeLessThan(0.12);
      expect(probe(x, 60).y).toBeCloseTo(hillY(x, 60), 3);
    }
    expect((await inspectBuilt(built, { colliders: true })).faults).toEqual([]);
  });

  it('is drawn in its own colours by a scene that showed another world before', () => {
    const scene = createWorldScene(build(street()), { paint: 'geometry' });
    scene.update(built);
    const colors = new Set();
    scene.group.traverse(
      ({ userData, material }) =>
        userData.material?.startsWith('ground.glb') && colors.add(material.color.getHexString()),
    );
    expect(colors).toEqual(new Set(['ff0000', '0000ff']));
  });

  it('keeps the materials and the UVs of the model', async () => {
    expect(new Set(copies.map(({ material }) => material)).size).toBe(2);
    for (const { positions, uvs, material } of copies) {
      for (let i = 0; i < positions.length / 3; i++) {
        const [x, , z] = positions.subarray(3 * i, 3 * i + 3);
        expect(Math.hypot(uvs[2 * i] - x / 400 - 0.5, uvs[2 * i + 1] - z / 400 - 0.5)).toBeLessThan(1e-4);
        expect(material.endsWith('#0') ? x : -x).toBeLessThan(0.01);
      }
    }
    const glb = await exportGlb(built);
    const colors = jsonOf(glb).materials.map(({ pbrMetallicRoughness }) =>
      pbrMetallicRoughness.baseColorFactor?.join(),
    );
    expect(colors).toEqual(expect.arrayContaining(['1,0,0,1', '0,0,1,1']));
    expect((await validateGlb(glb)).errors).toEqual([]);
  });
});

describe('a ribbon', () => {
  const points = [-100, 0, 100].map((x) => ({ x, z: 50 }));
  const bare = probeOf(build(street({ terrain: HILLS })));
  const probeWith = (ribbon) => probeOf(build(street({ terrain: HILLS, ribbons: { run: ribbon } })));
  const xs = Array.from({ length: 19 }, (_, i) => 10 * i - 90);

  it('that follows the ground lies on top of it all the way', () => {
    const probe = probeWith({ points, ground: 'follow' });
    expect(Math.max(...xs.map((x) => bare(x, 50).y)) - Math.min(...xs.map((x) => bare(x, 50).y))).toBeGreaterThan(2);
    for (const x of xs) {
      for (const z of [47, 50, 53]) expect(probe(x, z).owner).toEqual({ kind: 'ribbon', id: 'run' });
      expect(Math.abs(probe(x, 50).y - bare(x, 50).y)).toBeLessThan(0.4);
    }
  });

  it('that cuts the ground keeps its own heights, and is not buried', () => {
    const y = Math.min(...xs.map((x) => bare(x, 50).y)) - 1;
    const [cut, buried] = ['cut', undefined].map((ground) =>
      probeWith({ points: points.map((point) => ({ ...point, y })), ground }),
    );
    for (const x of xs) {
      expect([cut(x, 50).owner.kind, cut(x, 50).y]).toEqual(['ribbon', expect.closeTo(y, 2)]);
      expect(buried(x, 50).owner.kind).toBe('terrain');
    }
  });
});

describe('a jump', () => {
  const track = street({ roads: { high: { from: 'west', to: 'east', profile: 'track' } } });

  it('has its length and its rise, leaves the rest of the road alone, and is no fault', async () => {
    const built = build(addJump(track, 'high', { lengthM: 20, riseM: 1.5, atM: 100 }));
    const probe = probeOf(built);
    expect(built.diagnostics).toEqual([]);
    expect([-40, -31, -20, -9, 20].map((x) => probe(x, 0).y - probe(-60, 0).y)).toEqual(
      [0, 0, 1.5, 0, 0].map((y) => expect.closeTo(y, 1)),
    );
    expect((await inspectBuilt(built)).faults).toEqual([]);
  });

  it.each([4, 9, 14, 30, 80])('of %d m is smooth enough to drive, however high it is asked to be', (lengthM) => {
    for (const riseM of [0.3, 1, 2.5, -0.6]) {
      const world = addJump({ ...track, terrain: HILLS }, 'high', { lengthM, riseM });
      expect(errorsOf(build(world)), `${riseM} m`).toEqual([]);
    }
  });

  it('is refused where the road has no room', () => {
    expect(() => addJump(track, 'high', { lengthM: 20, riseM: 1, atM: 235 })).toThrow(/240\.0 m long.*Move the jump/s);
  });
});
