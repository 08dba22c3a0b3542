import type { SunLight } from 'three/addons/lights/SunLight.js';
import { Box3, type Mesh, OrthographicCamera, PerspectiveCamera, Raycaster, Scene, Vector3 } from 'three/webgpu';
import { expect, it } from 'vitest';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { BUILT_IN_MODELS, propBatch, reachOf } from '../../src/scenery/props/models/index.ts';
import { addDaylight } from '../../src/three/daylight.ts';
import { createWorldScene, type WorldScene } from '../../src/three/world-scene.ts';
import { gridTown } from '../build/towns.ts';
import { openEdges } from '../gltf/support.ts';
import { drawnBy, trianglesOf } from '../support/frame.ts';
import { drawnWorld, paintedRoad } from './painted-road.ts';

const town = buildWorld(gridTown({ columns: 3, rows: 3 }), { check: false });

function cameraAt(from: number[], to: number[], fovDeg = 50) {
  const camera = new PerspectiveCamera(fovDeg, 1, 0.5, 1e5);
  camera.position.fromArray(from);
  camera.lookAt(new Vector3().fromArray(to));
  return camera;
}

const seenFrom = ({ group }: WorldScene, y: number, x = 0) => drawnBy(group, cameraAt([x, y, 0], [x, 0, 0]));
const lone = (model: string, x = 0, z = 0) => propBatch(model, [{ at: [x, 0, z], headingRad: 0, scale: 1 }]);

/** The corners of what a mesh draws. Its buffers may hold more. */
function boxOf({ geometry: { index, attributes, drawRange }, matrixWorld }: Mesh): Box3 {
  const corners = Array.from(index?.array.subarray(0, drawRange.count) ?? []);
  return new Box3()
    .setFromPoints(corners.map((i) => new Vector3().fromBufferAttribute(attributes.position, i)))
    .applyMatrix4(matrixWorld);
}

it('draws every triangle in one call for each material, and fewer from afar', () => {
  const scene = createWorldScene(town, { paint: 'geometry' });
  const [far, farther] = [seenFrom(scene, 3000), seenFrom(scene, 10_000)];
  scene.fitDetail(new PerspectiveCamera(), Infinity);
  const full = seenFrom(scene, 3000);
  const meshes = [...town.parts, ...town.props.flatMap(({ meshes, instances }) => instances.flatMap(() => meshes))];
  expect(full.triangles).toBe(meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0));
  const looks = new Set(town.parts.map(({ surface, material }) => `${surface} ${material}`));
  expect(full.meshes).toHaveLength(looks.size + new Set(town.props.flatMap(({ meshes }) => meshes)).size);
  expect(far.triangles).toBeLessThan(full.triangles / 2);
  expect(farther.triangles).toBeLessThan(far.triangles);
});

it('draws the same for a view whatever was drawn before', () => {
  const [used, fresh] = [createWorldScene(town), createWorldScene(town)];
  const view = (headingRad: number) => cameraAt([40, 2, 40], [40 + Math.sin(headingRad), 2, 40 + Math.cos(headingRad)]);
  for (let headingRad = 0; headingRad < 7; headingRad += 0.5) drawnBy(used.group, view(headingRad));
  const [after, first] = [used, fresh].map(({ group }) =>
    drawnBy(group, view(1))
      .meshes.map((mesh) => JSON.stringify([mesh.name, trianglesOf(mesh), boxOf(mesh)]))
      .sort(),
  );
  expect(after).toEqual(first);
});

it('measures from where the group is, and by the span of an orthographic camera', () => {
  const scene = createWorldScene(town);
  const near = seenFrom(scene, 800).triangles;
  scene.group.position.x = 50_000;
  expect(seenFrom(scene, 800, 50_000).triangles).toBe(near);
  scene.fitDetail(new OrthographicCamera(-2000, 2000, 2000, -2000), 1000);
  expect(seenFrom(scene, 800, 50_000).triangles).toBeLessThan(0.7 * near);
});

it('keeps a far road in its place, and follows an edit', () => {
  const scene = createWorldScene(drawnWorld([paintedRoad({ x: 10 })]));
  const westFrom = (y: number) => seenFrom(scene, y).meshes.map((mesh) => boxOf(mesh).min.x);
  expect(westFrom(3000)).toEqual([6]);
  scene.update(drawnWorld([paintedRoad({ x: 50 })]));
  expect([westFrom(300), westFrom(3000)]).toEqual([[46], [46]]);
  scene.dispose();
  expect(scene.group.children).toEqual([]);
});

it('flattens far curbs, and keeps their outlines', () => {
  const scene = createWorldScene({ ...town, parts: town.parts.filter(({ surface }) => surface === 'curb'), props: [] });
  const curbsAt = (heightPx: number) => {
    scene.fitDetail(cameraAt([0, 1200, 0], [0, 0, 0]), heightPx);
    const [{ geometry }] = seenFrom(scene, 1200).meshes;
    const corners = Array.from(geometry.index.array.subarray(0, geometry.drawRange.count), (i) =>
      new Vector3().fromBufferAttribute(geometry.attributes.position, i).toArray(),
    );
    return Array.from({ length: corners.length / 3 }, (_, i) => corners.slice(i * 3, i * 3 + 3));
  };
  const [whole, flat] = [curbsAt(Infinity), curbsAt(1080)];
  expect(flat.length).toBeLessThan(whole.length / 2);
  expect(openEdges(flat)).toEqual(openEdges(whole));
});

it('leaves out a far lamp, and keeps the core of a far tree', () => {
  const scene = createWorldScene(drawnWorld([], { props: [lone('lamp'), lone('oak')] }));
  expect(seenFrom(scene, 100).meshes).toHaveLength(3);
  expect(seenFrom(scene, 4000).triangles).toBe(8);
});

it.each(BUILT_IN_MODELS)('never draws more of a %s from farther off', (model) => {
  const scene = createWorldScene(drawnWorld([], { props: [lone(model)] }));
  const counts = [20, 100, 300, 1000, Math.max(30_000, 10_000 * reachOf(model))].map(
    (y) => seenFrom(scene, y).triangles,
  );
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect([counts[1] > 0, counts[4]]).toEqual([true, 0]);
});

it('casts the shadow of what is out of view, unless that shadow is out of view too', () => {
  // The sun is in the south-west, and the camera looks away from it.
  const camera = cameraAt([0, 2, 0], [10, 2, -10]);
  const castersWith = (x: number, z: number, isOurSun = true) => {
    const scene = new Scene().add(createWorldScene(drawnWorld([], { props: [lone('oak', x, z)] })).group);
    const daylight = addDaylight(scene);
    const sun = scene.children[1] as SunLight;
    expect(drawnBy(scene, camera).meshes).toEqual([]);
    sun.shadow.updateMatrices(sun, camera);
    if (!isOurSun) daylight.dispose();
    return drawnBy(scene, sun.shadow.getCamera(1), true).meshes.length;
  };
  expect([castersWith(-8, 8), castersWith(-30, 30), castersWith(-30, 30, false)]).toEqual([2, 0, 2]);
});

it('follows what a program does to its meshes, and lets rays find each once', () => {
  const scene = createWorldScene(drawnWorld([paintedRoad({ x: 10 })]), { paint: 'geometry' });
  const road = scene.group.children.find(({ userData }) => userData.surface === 'road') as Mesh;
  road.renderOrder = 3;
  expect(seenFrom(scene, 300).meshes.map(({ renderOrder }) => renderOrder)).toContain(3);
  const hits = new Raycaster(new Vector3(11.3, 5, -7.7), new Vector3(0, -1, 0)).intersectObject(scene.group);
  expect(hits.map(({ object }) => object.name).filter((name) => name.includes('road'))).toEqual([road.name]);
  road.visible = false;
  expect(seenFrom(scene, 300).meshes.map(({ name }) => name)).not.toContain('road asphalt');
});
