import { Box3, InstancedMesh, Mesh, OrthographicCamera, PerspectiveCamera } from 'three/webgpu';
import { expect, it } from 'vitest';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { propBatch } from '../../src/scenery/props/models/index.ts';
import { createWorldScene, type WorldScene } from '../../src/three/world-scene.ts';
import { gridTown } from '../build/towns.ts';
import { drawnWorld, paintedRoad } from './painted-road.ts';

const HEIGHT_PX = 1000;
const town = buildWorld(gridTown({ columns: 3, rows: 3 }), { check: false });

function shown({ group }: WorldScene) {
  const meshes: Mesh[] = [];
  group.traverseVisible((object) => object instanceof Mesh && meshes.push(object));
  const countOf = (mesh: Mesh) =>
    ((mesh instanceof InstancedMesh ? mesh.count : 1) * (mesh.geometry.index?.count ?? 0)) / 3;
  return { meshes, triangles: meshes.reduce((sum, mesh) => sum + countOf(mesh), 0) };
}

function seenFrom(scene: WorldScene, y: number, x = 0) {
  const camera = new PerspectiveCamera(50);
  camera.position.set(x, y, 0);
  scene.fitDetail(camera, HEIGHT_PX);
  return shown(scene);
}

it('draws a far town with fewer meshes and triangles, and all of it again from near', () => {
  const scene = createWorldScene(town);
  const full = shown(scene);
  const [far, farther] = [seenFrom(scene, 3000), seenFrom(scene, 10_000)];
  expect(far.meshes.length).toBeLessThan(full.meshes.length / 2);
  expect(far.triangles).toBeLessThan(full.triangles / 2);
  expect(farther.triangles).toBeLessThan(far.triangles);
  expect(seenFrom(scene, 3000).meshes).toEqual(far.meshes);
  expect(seenFrom(scene, 2)).toEqual(full);
});

it('measures from where the group is, and by the span of an orthographic camera', () => {
  const scene = createWorldScene(town);
  const full = shown(scene);
  scene.group.position.x = 50_000;
  expect(seenFrom(scene, 2, 50_000).triangles).toBe(full.triangles);
  scene.fitDetail(new OrthographicCamera(-2000, 2000, 2000, -2000), HEIGHT_PX);
  expect(shown(scene).triangles).toBeLessThan(full.triangles / 2);
});

it('keeps a far road in its place, and follows an edit', () => {
  const scene = createWorldScene(drawnWorld([paintedRoad({ x: 10 })]));
  const westOf = ({ meshes }: ReturnType<typeof shown>) => meshes.map((mesh) => new Box3().setFromObject(mesh).min.x);
  expect(westOf(seenFrom(scene, 3000))).toEqual([6]);
  scene.update(drawnWorld([paintedRoad({ x: 50 })]));
  expect(westOf(shown(scene))).toEqual([46]);
  expect(westOf(seenFrom(scene, 3000))).toEqual([46]);
  scene.dispose();
  expect(scene.group.children).toEqual([]);
});

it('leaves out a far lamp, and keeps the core of a far tree', () => {
  const props = ['lamp', 'oak'].map((model) => propBatch(model, [{ at: [0, 0, 0], headingRad: 0, scale: 1 }]));
  const scene = createWorldScene(drawnWorld([], { props }));
  expect(seenFrom(scene, 100).meshes).toHaveLength(3);
  expect(seenFrom(scene, 4000).triangles).toBe(20);
});
