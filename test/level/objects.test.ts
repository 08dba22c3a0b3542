import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco3d from 'draco3d';
import { MeshoptEncoder } from 'meshoptimizer';
import { describe, expect, it } from 'vitest';
import { exportGlb, unpackModels } from '../../src/gltf.ts';
import { addObject, addRow, moveNode, removeRoad } from '../../src/index.ts';
import { jsonOf } from '../gltf/support.ts';
import { validateGlb } from '../support/judges.ts';
import { blockOf, build, codesOf, glbOf, HILLS, instancesOf, probeOf, street } from './support.ts';

const files = { 'tower.glb': await glbOf(blockOf(12, 20, 8)) };
const models = { tower: { file: 'tower.glb' } };
const tower = { model: 'tower', x: 10, z: 30 };

describe('an object', () => {
  it('stands on the ground, turned and scaled, and a query names it', () => {
    const groundY = probeOf(build(street({ terrain: HILLS })))(10, 30).y;
    const built = build(
      street({ models, terrain: HILLS, objects: { keep: { ...tower, headingDeg: 90, scale: 2 } } }),
      files,
    );
    const [{ at, headingRad, scale }] = instancesOf(built, 'tower');
    expect([at[0], at[2], headingRad, scale]).toEqual([10, 30, Math.PI / 2, 2]);
    expect(Math.abs(at[1] - groundY)).toBeLessThan(1);
    const probe = probeOf(built);
    expect(probe(10, 41).owner).toEqual({ kind: 'object', id: 'keep' });
    expect(probe(21, 30).owner.kind).toBe('terrain');
  });

  it('has a level pad if it asks', () => {
    const built = build(
      street({ models, terrain: HILLS, objects: { keep: { ...tower, pad: true, solid: false } } }),
      files,
    );
    const [probe, [{ at }]] = [probeOf(built), instancesOf(built, 'tower')];
    for (const [x, z] of [
      [4, 26],
      [16, 26],
      [4, 34],
      [16, 34],
    ])
      expect(probe(x, z).y).toBeCloseTo(at[1], 2);
  });

  it('follows its road, and stays where it stood when that is removed', () => {
    const { world } = addObject(street(), { model: 'bench', road: 'high', along: 0.5, rightM: 9 });
    const placeIn = (own) => instancesOf(build(own), 'bench')[0].at.map(Math.round);
    expect(placeIn(world)).toEqual([0, 0, 9]);
    const moved = moveNode(world, 'east', { x: 160, z: 0 });
    expect(placeIn(moved)).toEqual([20, 0, 9]);
    expect(Object.values(removeRoad(moved, 'high').objects)).toMatchObject([{ x: 20, z: 9 }]);
  });

  it('keeps lots and plants off its footprint', () => {
    const more = { models, blocks: { fill: 'lots' }, objects: { keep: { ...tower, z: 13, solid: false } } };
    const built = build(street(more), files);
    const probe = probeOf(built);
    expect(built.buildings.length).toBeGreaterThan(10);
    for (let x = 4.2; x < 16; x++) for (let z = 9.2; z < 17; z++) expect(probe(x, z).owner.kind).toBe('terrain');
    const others = built.props.flatMap(({ model, instances }) => (model === 'tower' ? [] : instances));
    expect(others.filter(({ at: [x, , z] }) => Math.abs(x - 10) < 6 && Math.abs(z - 13) < 4)).toEqual([]);
  });

  it('blocks a lane only if it is solid', () => {
    const inRoad = (solid) => codesOf(build(street({ models, objects: { keep: { ...tower, z: 0, solid } } }), files));
    expect(inRoad(true)).toContain('blocked');
    expect(inRoad(false)).toEqual([]);
  });

  it('is a node of its own in the export, with its data, and a collider if it is solid', async () => {
    const objects = { keep: { ...tower, data: { note: '<b>"1"</b>' } }, loose: { ...tower, x: 50, solid: false } };
    const glb = await exportGlb(build(street({ models, objects }), files));
    const { nodes } = jsonOf(glb);
    const nodeOf = (id) => nodes.find(({ extras }) => extras?.object?.id === id);
    const colliders = (id) => nodeOf(id).children.map((child) => Boolean(nodes[child].extras.collider));
    expect([colliders('keep'), colliders('loose')]).toEqual([[false, true], [false]]);
    expect(nodeOf('keep').extras).toEqual({
      model: 'tower',
      object: { id: 'keep', solid: true, data: objects.keep.data },
    });
    expect(await validateGlb(glb)).toEqual({ errors: [], warnings: [] });
  });

  it('is refused with a cure if its model is unknown', () => {
    expect(() => build(street({ objects: { a: { model: 'benhc', x: 0, z: 9 } } }))).toThrow(/benhc.*bench/s);
  });
});

describe('a row', () => {
  const line = [
    [-40, 20],
    [40, 20],
  ];

  it('spaces its copies along the line, on the ground', () => {
    const { world } = addRow(street({ terrain: HILLS }), { model: ['cone', 'bollard'], line, everyM: 4, solid: false });
    const built = build(world);
    const copies = [...instancesOf(built, 'cone'), ...instancesOf(built, 'bollard')];
    expect(copies.map(({ at }) => Math.round(at[0])).sort((a, b) => a - b)).toEqual(
      Array.from({ length: 21 }, (_, i) => 4 * i - 40),
    );
    expect(instancesOf(built, 'cone').length).toBeGreaterThan(3);
    const probe = probeOf(built);
    for (const { at } of copies) expect(at[1]).toBeCloseTo(probe(at[0], at[2]).y, 1);
  });

  it.each(['wall', 'hedge', 'barrier'])('as a %s keeps its height over the ground', (kind) => {
    const probe = probeOf(build(street({ terrain: HILLS, rows: { edge: { kind, line, heightM: 1.5 } } })));
    for (let x = -39; x < 40; x += 3) {
      expect(probe(x, 20).owner.id).toBe('edge');
      expect(Math.abs(probe(x, 20).y - (probe(x, 19).y + probe(x, 21).y) / 2 - 1.5)).toBeLessThan(0.25);
    }
  });

  it('as a fence across a road is reported', () => {
    expect(
      codesOf(
        build(
          street({
            rows: {
              gate: {
                kind: 'fence',
                line: [
                  [0, -20],
                  [0, 20],
                ],
              },
            },
          }),
        ),
      ),
    ).toContain('blocked');
  });
});

it('a prop rule stands its choice of models in the parking strip, turned and jittered', () => {
  const sides = [{ kind: 'parking' }, { kind: 'curb' }, { kind: 'sidewalk' }];
  const props = [{ model: ['crates', 'cone'], on: 'parking', everyM: 8, turnDeg: 30, jitterDeg: 10, jitterM: 1 }];
  const roads = { high: { from: 'west', to: 'east', profile: 'own' } };
  const built = build(street({ profiles: { own: { extends: 'city', sides, props } }, roads }));
  const copies = [...instancesOf(built, 'crates'), ...instancesOf(built, 'cone')];
  expect(built.diagnostics).toEqual([]);
  expect(Math.min(instancesOf(built, 'crates').length, instancesOf(built, 'cone').length)).toBeGreaterThan(8);
  for (const { at, headingRad } of copies) {
    expect(Math.abs(Math.abs(at[2]) - 4.4)).toBeLessThan(1.1);
    expect(Math.abs((((headingRad * 180) / Math.PI + 720) % 90) - 30)).toBeLessThanOrEqual(10);
  }
  expect(new Set(copies.map(({ headingRad }) => headingRad)).size).toBeGreaterThan(20);
});

describe('a compressed model', async () => {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'meshopt.encoder': MeshoptEncoder,
    'draco3d.encoder': await draco3d.createEncoderModule(),
  });
  const world = street({ models, objects: { keep: tower } });

  it.each([EXTMeshoptCompression, KHRDracoMeshCompression])(
    'is read once it is unpacked: $EXTENSION_NAME',
    async (extension) => {
      const model = blockOf(12, 20, 8);
      model.createExtension(extension).setRequired(true);
      const packed = { 'tower.glb': await io.writeBinary(model) };
      expect(() => build(world, packed)).toThrow(/tower\.glb.*compressed.*unpackModels/s);
      const plain = await unpackModels(new Map(Object.entries(packed)), { draco: () => draco3d.createDecoderModule() });
      expect(probeOf(build(world, Object.fromEntries(plain)))(15, 33).y).toBeCloseTo(20, 1);
    },
  );
});
