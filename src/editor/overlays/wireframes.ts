import { BufferAttribute, BufferGeometry, Group, Mesh, MeshBasicMaterial, type Object3D } from 'three/webgpu';
import { groupBy } from '../../core/collections/group-by.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';

const LIFT_M = 0.03;
const COLORS: Partial<Record<Surface, string>> = { road: '#19e0ff', ground: '#b6ff4d' };
const OTHER_COLOR = '#ff9d2e';

/** Bare triangles, measured from an origin near them. */
export function trianglesOf(parts: MeshPart[], origin: ArrayLike<number>): BufferGeometry {
  const corners = new Float32Array(parts.reduce((sum, { indices }) => sum + indices.length * 3, 0));
  let at = 0;
  for (const { positions, indices } of parts) {
    for (const index of indices)
      for (let axis = 0; axis < 3; axis++) corners[at++] = positions[index * 3 + axis] - origin[axis];
  }
  return new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
}

/** The triangles that a physics engine gets: roads in blue, ground in green, and all else in orange. */
export function colliderOverlay({ parts }: BuiltWorld) {
  const solids = parts.filter(({ solid, indices }) => solid && indices.length > 0);
  const origin = solids[0]?.positions ?? [0, 0, 0];
  const object = new Group();
  object.position.set(origin[0], origin[1] + LIFT_M, origin[2]);
  const meshes = [...groupBy(solids, ({ surface }) => COLORS[surface] ?? OTHER_COLOR)].map(
    ([color, own]) =>
      new Mesh(
        trianglesOf(own, origin),
        new MeshBasicMaterial({ color, wireframe: true, transparent: true, opacity: 0.6 }),
      ),
  );
  for (const mesh of meshes) object.add(mesh);
  return {
    object,
    dispose() {
      for (const { geometry, material } of meshes) for (const made of [geometry, material]) made.dispose();
    },
  };
}

const EDGES_LIFT_M = 0.02;

/** The edges of a world's triangles, drawn over them. It shares the world's geometry. */
export function wireframeOverlay(world: Object3D) {
  const material = new MeshBasicMaterial({ color: '#ffffff', wireframe: true, transparent: true, opacity: 0.25 });
  const object = new Group();
  object.position.y = EDGES_LIFT_M;
  for (const child of world.children) {
    if (!(child instanceof Mesh)) continue;
    const edges = new Mesh(child.geometry, material);
    edges.position.copy(child.position);
    object.add(edges);
  }
  // That also lets go of the meshes that were drawn with it.
  return { object, dispose: () => material.dispose() };
}
