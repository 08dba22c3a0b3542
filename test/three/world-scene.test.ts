import { Box3, InstancedMesh, Matrix4, Mesh, type Object3D, Scene, Vector3 } from 'three/webgpu';
import { expect, it } from 'vitest';
import { propBatch } from '../../src/scenery/props/models/index.ts';
import { createWorldScene } from '../../src/three/world-scene.ts';
import type { PropInstance } from '../../src/world/built/mesh.ts';
import { drawnWorld, paintedRoad } from './painted-road.ts';
import { tinyGlb } from './tiny-glb.ts';

const standing = (x: number, z: number, headingRad = 0): PropInstance => ({ at: [x, 0, z], headingRad, scale: 1 });

function meshesOf(root: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  root.traverse((object) => object instanceof Mesh && object.userData.surface && meshes.push(object));
  return meshes;
}

const triangleCount = (root: Object3D) =>
  meshesOf(root).reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);

it('merges parts by tile and material, and loses no triangle', () => {
  const world = drawnWorld([paintedRoad({ x: 10, lengthM: 300 }), paintedRoad({ id: 'b', x: 30 })]);
  const { group } = createWorldScene(world, { paint: 'geometry' });
  expect(meshesOf(group).filter(({ userData }) => userData.surface === 'road')).toHaveLength(2);
  expect(triangleCount(group)).toBe(world.parts.reduce((sum, { indices }) => sum + indices.length / 3, 0));
});

it('leaves draped paint to the shader, and keeps other paint', () => {
  const { paint: _, ...stripe } = paintedRoad({ id: 'stripe', x: 40 });
  const world = drawnWorld([paintedRoad({ x: 10 }), { ...stripe, surface: 'paint', material: 'paint-red' }]);
  const materials = meshesOf(createWorldScene(world).group).map(({ userData }) => userData.material);
  expect(materials).toEqual(['asphalt', 'paint-red']);
});

it('keeps millimetres far from the origin', () => {
  const x = 5_000_020.123;
  const { group } = createWorldScene(drawnWorld([paintedRoad({ x })]));
  expect(new Box3().setFromObject(group).min.x).toBeCloseTo(x - 4, 4);
});

it('replaces only the meshes whose content changed, and frees them', () => {
  const build = (grade: number, lampX: number) =>
    drawnWorld([paintedRoad({ x: 10 }), paintedRoad({ id: 'b', x: 600, grade })], {
      props: [propBatch('post', [standing(20, -5), standing(lampX, -5)])],
    });
  const scene = createWorldScene(build(0, 610));
  const before = [...scene.group.children];
  const replaced = () =>
    before.filter((child) => child.parent !== scene.group).map(({ name }) => name.split(' ', 2).join(' '));
  const freed: Mesh[] = [];
  for (const mesh of meshesOf(scene.group)) mesh.geometry.addEventListener('dispose', () => freed.push(mesh));

  scene.update(structuredClone(build(0, 610)));
  expect(replaced()).toEqual([]);
  scene.update(build(0.01, 611));
  expect(replaced()).toEqual(['tile_2_-1 road', 'tile_2_-1 prop']);
  expect(freed.map(({ name }) => name)).toEqual(['tile_2_-1 road asphalt']);
  expect(scene.group.children).toHaveLength(before.length);
});

it('redraws a road whose markings alone changed', () => {
  const road = paintedRoad({ x: 10 });
  const scene = createWorldScene(drawnWorld([road]));
  const [before] = meshesOf(scene.group);
  scene.update(
    drawnWorld([{ ...road, paint: road.paint && { ...road.paint, markings: road.paint.markings.slice(1) } }]),
  );
  expect(meshesOf(scene.group)[0]).not.toBe(before);
});

it("follows the world's wear and materials, and keeps the caller's wear through other changes", () => {
  const world = drawnWorld([paintedRoad({ x: 10 })]);
  const scene = createWorldScene({ ...world, world: { ...world.world, paint: { wear: 0.9 } } });
  const [before] = meshesOf(scene.group);
  expect(scene.wear).toBe(0.9);
  scene.wear = 0.1;
  scene.update({
    ...world,
    world: { ...world.world, paint: { wear: 0.9 }, materials: { asphalt: { color: '#884422' } } },
  });
  expect(scene.wear).toBe(0.1);
  expect(meshesOf(scene.group)[0].material).not.toBe(before.material);
});

it('turns a prop to its bearing', () => {
  const { group } = createWorldScene(drawnWorld([], { props: [propBatch('post', [standing(5, 6, Math.PI / 2)])] }));
  const [mesh] = meshesOf(group).filter((found) => found instanceof InstancedMesh);
  const front = mesh.localToWorld(new Vector3(0, 0, -1).applyMatrix4(mesh.getMatrixAt(0, new Matrix4())));
  expect(front.distanceTo(new Vector3(6, 0, 6))).toBeLessThan(1e-6);
});

it("instances the user's model with its own transform, and says when it cannot be read", async () => {
  const batch = { model: 'mine', meshes: [], glb: await tinyGlb(), instances: [{ ...standing(300, 0), scale: 2 }] };
  const scene = createWorldScene(drawnWorld([], { props: [batch] }));
  await scene.ready;
  const box = new Box3().setFromObject(new Scene().add(scene.group));
  expect([...box.min, ...box.max]).toEqual([298, 6, -2, 302, 6, 2]);

  scene.update(drawnWorld([], { props: [{ ...batch, glb: batch.glb.slice(0, 40) }] }));
  await expect(scene.ready).rejects.toThrow(/"mine" cannot be loaded/);
  scene.dispose();
  expect(scene.group.parent).toBeNull();
  expect(scene.group.children).toEqual([]);
});
