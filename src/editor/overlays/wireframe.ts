import { Group, Mesh, MeshBasicMaterial, type Object3D } from 'three/webgpu';

const LIFT_M = 0.02;

/** The edges of a world's triangles, drawn over them. It shares the world's geometry. */
export function wireframeOverlay(world: Object3D) {
  const material = new MeshBasicMaterial({ color: '#ffffff', wireframe: true, transparent: true, opacity: 0.25 });
  const object = new Group();
  object.position.y = LIFT_M;
  for (const child of world.children) {
    if (!(child instanceof Mesh)) continue;
    const edges = new Mesh(child.geometry, material);
    edges.position.copy(child.position);
    object.add(edges);
  }
  // That also lets go of the meshes that were drawn with it.
  return { object, dispose: () => material.dispose() };
}
