import { Document, type Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { DEG, type Vec3 } from '../../src/core/geometry/vector.ts';
import { exportGlb, type GlbOptions } from '../../src/gltf.ts';
import { propBatch } from '../../src/scenery/props/models/index.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { validateGlb } from '../support/judges.ts';
import { builtOf, gltfIo, partOf, rectangle } from '../support/meshes.ts';

async function exported(more: Partial<BuiltWorld>, options?: GlbOptions) {
  const bytes = await exportGlb(builtOf(more), options);
  expect((await validateGlb(bytes)).errors).toEqual([]);
  const root = (await gltfIo.readBinary(bytes)).getRoot();
  return { root, nodes: root.listNodes().filter((node) => node.getMesh()) };
}

const primitiveOf = (node: Node) => node.getMesh()?.listPrimitives()[0];
const valuesOf = (node: Node, semantic: string) => [...(primitiveOf(node)?.getAttribute(semantic)?.getArray() ?? [])];

/** The corners of a surface node's triangles, in world space. */
function cornersOf(node: Node): number[][] {
  const positions = valuesOf(node, 'POSITION');
  const origin = node.getWorldTranslation();
  return [...(primitiveOf(node)?.getIndices()?.getArray() ?? [])].map((i) =>
    origin.map((at, axis) => at + positions[i * 3 + axis]),
  );
}

describe('exportGlb', () => {
  it('writes a valid file for a world with nothing in it', async () => {
    expect((await exported({})).nodes).toEqual([]);
  });

  it('names tiles by their place, and carries the credit', async () => {
    const world = { version: 1 as const, nodes: {}, roads: {}, credit: '© Someone' };
    const { root, nodes } = await exported({ world, parts: [partOf(rectangle(130, -20, 140, -10), { solid: false })] });
    expect(root.getAsset().copyright).toBe('© Someone');
    expect(nodes.map((node) => [node.getName(), node.getWorldTranslation(), node.getExtras()])).toEqual([
      ['tile_0_-2_road_tint', [128, 0, -128], { surface: 'road', ids: ['a'] }],
    ]);
  });

  it('lets tiles grow where they hold little, and farthest on open ground', async () => {
    const sizesOf = async (...parts: ReturnType<typeof partOf>[]) =>
      (await exported({ parts })).root.listNodes().flatMap((node) => node.getExtras().sizeM ?? []);
    const patch = (x: number, count = 1) =>
      partOf(Array.from({ length: count }, (_, i) => rectangle(x, 1, x + 1, 2, i)).flat());
    expect(await sizesOf(patch(0.1), patch(900.1), patch(5000.1))).toEqual([1024, 256]);
    expect(await sizesOf(patch(0.1, 31_000), patch(300.1), patch(600.1), patch(900.1))).toEqual([256, 256, 512]);
    expect(await sizesOf(patch(0), patch(900), patch(5000))).toEqual([8192]);
  });

  it('makes an unseen collider of just the solid triangles, from the same corners', async () => {
    const solid = rectangle(1, 1, 5, 5);
    const { nodes } = await exported({ parts: [partOf(rectangle(6, 6, 9, 9), { solid: false }), partOf(solid)] });
    const [drawn, collider] = nodes;
    expect(collider.getExtras()).toEqual({ surface: 'road', collider: true, material: 'tint' });
    expect(cornersOf(collider)).toEqual(solid);
    expect(cornersOf(drawn)).toHaveLength(12);
    expect(primitiveOf(collider)?.getMaterial()?.getAlpha()).toBe(0);
  });

  it('gives a shared corner the same place in every tile, however long its triangles', async () => {
    const metres = (most: number) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * most);
    const fans = fc.tuple(metres(9e6), metres(9e6), metres(3000), fc.constantFrom(600, 5000, 150_000));
    await fc.assert(
      fc.asyncProperty(fans, async ([x, z, y, reachM]) => {
        const rim = (i: number): Vec3 => [x + Math.cos(i % 6) * reachM, y, z - Math.sin(i % 6) * reachM];
        const parts = [0, 1, 2, 3, 4, 5].map((i) => partOf([[x, y, z], rim(i), rim(i + 1)], { solid: false }));
        const { nodes } = await exported({ parts });
        expect(nodes.flatMap(cornersOf)).toHaveLength(18);
        expect(new Set(nodes.flatMap(cornersOf).map(String)).size).toBe(7);
      }),
      { numRuns: 25 },
    );
  });

  it('keeps texture coordinates small and in step far from the origin', async () => {
    const parts = [partOf(rectangle(5e6, 4e6, 5e6 + 10, 4e6 + 10), { material: 'asphalt' })];
    const { nodes, root } = await exported({ parts });
    expect(Math.max(...valuesOf(nodes[0], 'TEXCOORD_0').map(Math.abs))).toBeLessThan(20);
    expect(root.listTextures()).toHaveLength(3);
  });

  it('gives a vertex only what its material reads, and tangents on request', async () => {
    const colors = new Float32Array(18).fill(0.5);
    const parts = [partOf(rectangle(1, 1, 2, 2), { material: 'asphalt' }), partOf(rectangle(3, 3, 4, 4), { colors })];
    const drawn = async (options?: GlbOptions) =>
      (await exported({ parts }, options)).nodes.filter((node) => !node.getExtras().collider);
    const semanticsOf = (nodes: Node[]) => nodes.map((node) => primitiveOf(node)?.listSemantics().join(' '));
    const [plain, withTangents] = [await drawn(), await drawn({ tangents: true })];
    expect(semanticsOf(plain)).toEqual(['POSITION NORMAL TEXCOORD_0', 'POSITION NORMAL COLOR_0']);
    expect(valuesOf(plain[1], 'COLOR_0').slice(0, 4)).toEqual([128, 128, 128, 255]);
    // u runs east and v south, so the picture's top is north: normal × tangent.
    expect(valuesOf(withTangents[0], 'TANGENT').slice(0, 4)).toEqual([127, 0, 0, 127]);
    expect(semanticsOf(await drawn({ engine: 'unity' }))).toEqual([
      'POSITION NORMAL TEXCOORD_0 TANGENT',
      'POSITION NORMAL TEXCOORD_0 COLOR_0',
    ]);
  });

  it('holds normals within half a degree in bytes, and short textures in 16 bits, unless asked for floats', async () => {
    const normal = [0.48, 0.6, -0.64];
    const normals = new Float32Array(18).map((_, i) => normal[i % 3]);
    const sized = (sideM: number, material: string) => partOf(rectangle(0, 0, sideM, sideM), { material, normals });
    const parts = [sized(60, 'asphalt'), sized(20, 'facade-stucco')];
    const read = async (options?: GlbOptions) => {
      const { root, nodes } = await exported({ parts }, options);
      const drawn = nodes.filter((node) => !node.getExtras().collider).map(primitiveOf);
      const all = (semantic: string) => drawn.flatMap((primitive) => primitive?.getAttribute(semantic) ?? []);
      for (const own of all('NORMAL')) {
        expect(new Vector3(...own.getElement(0, [])).angleTo(new Vector3(...normal))).toBeLessThan(0.5 * DEG);
      }
      const wallUvs = all('TEXCOORD_0')[1];
      expect(Math.max(...wallUvs.getMaxNormalized([]))).toBeCloseTo(20 / 24, 4);
      const bytes = ['POSITION', 'NORMAL', 'TEXCOORD_0'].flatMap(all).map((own) => own.getComponentSize());
      return [root.listExtensionsRequired().map(({ extensionName }) => extensionName), bytes];
    };
    expect(await read()).toEqual([['KHR_mesh_quantization'], [4, 4, 1, 1, 4, 2]]);
    expect(await read({ quantize: false })).toEqual([[], [4, 4, 4, 4, 4, 4]]);
    await expect(read({ quantize: false, compress: true })).rejects.toThrow(/always quantised/);
  });

  it('stays valid over large, degenerate and non-finite meshes', async () => {
    const many = Array.from({ length: 11_000 }, (_, i) => rectangle(1, 1, 2, 2, i)).flat();
    const wall = partOf(
      [
        [1, 0, 1],
        [1, 0, 1],
        [1, 1, 1],
      ],
      { material: 'concrete', normals: new Float32Array(9) },
    );
    const broken = partOf([...rectangle(1, 1, 2, 2), [0, Number.NaN, 0], [1, 0, 0], [0, 0, 1]], { surface: 'curb' });
    const tinted = partOf(rectangle(3, 3, 4, 4), { colors: new Float32Array(18).fill(1.5) });
    const { nodes } = await exported({ parts: [partOf(many), wall, broken, tinted] });
    const drawn = nodes.filter((node) => !node.getExtras().collider);
    expect(drawn.map((node) => cornersOf(node).length)).toEqual([6, 3, 66_006]);
  });
});

/** A model with a picture, whose one triangle stands 2 m ahead of the origin and is rolled on its side. */
function userModel(): Promise<Uint8Array> {
  const model = new Document();
  const buffer = model.createBuffer();
  const accessor = (type: 'VEC2' | 'VEC3', values: number[]) =>
    model.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(buffer);
  const picture = encode({ width: 1, height: 1, data: new Uint8Array([9, 9, 9, 255]) });
  const texture = model.createTexture('rust').setMimeType('image/png').setImage(picture);
  const primitive = model
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', [1, 0, 0, 0, 1, 0, 0, 0, 0]))
    .setAttribute('TEXCOORD_0', accessor('VEC2', [1, 0, 0, 1, 0, 0]))
    .setMaterial(model.createMaterial('sign').setBaseColorTexture(texture));
  const child = model.createNode().setMesh(model.createMesh().addPrimitive(primitive));
  child.setRotation([0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  model.createScene().addChild(model.createNode().setTranslation([0, 0, -2]).addChild(child));
  return gltfIo.writeBinary(model);
}

describe('props', () => {
  const facingEast = (x: number) => ({ at: [x, 1, 10] as Vec3, headingRad: Math.PI / 2, scale: 3 });

  it('share one mesh among all tiles', async () => {
    const { root, nodes } = await exported({ props: [propBatch('lamp', [10, 20, 3000].map(facingEast))] });
    expect(root.listMeshes()).toHaveLength(1);
    expect(nodes.map((node) => node.getName())).toEqual(['tile_0_0_prop_lamp', 'tile_22_0_prop_lamp']);
    expect(nodes[1].getWorldTranslation()).toEqual([3000, 1, 10]);
  });

  it("keep a user's model's materials and inner placement", async () => {
    const props = [{ model: 'sign', meshes: [], glb: await userModel(), instances: [10, 20].map(facingEast) }];
    const { nodes } = await exported({ props, parts: [partOf(rectangle(0, 0, 1, 1), { material: 'gravel' })] });
    const node = nodes.find((node) => node.getExtras().surface === 'prop') as Node;
    expect(primitiveOf(node)?.getMaterial()?.getBaseColorTexture()?.getName()).toBe('rust');
    const first = (name: string) =>
      node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing')?.getAttribute(name)?.getElement(0, []) ?? [];
    const placement = new Matrix4().compose(
      new Vector3(...first('TRANSLATION')).add(new Vector3(...node.getWorldTranslation())),
      new Quaternion(...first('ROTATION')),
      new Vector3(...first('SCALE')),
    );
    // The model's own +y is rolled to -x, which is north when it faces east.
    expect(new Vector3(0, 1, 0).applyMatrix4(placement).distanceTo(new Vector3(16, 1, 7))).toBeLessThan(1e-5);
  });

  it('refuse a model that is cut short, by name', async () => {
    const props = [{ model: 'sign', meshes: [], glb: (await userModel()).slice(0, 200), instances: [facingEast(0)] }];
    await expect(exportGlb(builtOf({ props }))).rejects.toThrow(/^sign: This model cannot be used/);
  });
});
