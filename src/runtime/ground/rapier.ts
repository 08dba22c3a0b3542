import { groupBy } from '../../core/collections/group-by.ts';
import type { Xyz } from '../../core/geometry/mutable-vector.ts';
import type { Collider } from './collider-surface.ts';
import { labelOf } from './grip.ts';

/** As much of Rapier's `ColliderDesc` as is used. */
export interface RapierShape {
  /** Is called with the surface's grip. */
  setFriction(friction: number): unknown;
}

/** As much of the Rapier module as is used, so that Roadloom need not depend on it. Any 3D build of it fits. */
export interface RapierModule<Shape extends RapierShape> {
  ColliderDesc: {
    /** Describes a collider made of triangles. */
    trimesh(vertices: Float32Array, indices: Uint32Array, flags?: number): Shape;
  };
  TriMeshFlags?: { FIX_INTERNAL_EDGES: number };
}

/** How colliders go into Rapier. */
export interface RapierOptions {
  /** The place in the world that is Rapier's origin. Rapier computes in float32, so set it for a world far out. */
  origin?: Xyz;
}

/** One fixed collider that was added to Rapier, and what it is made of. */
export interface RapierCollider<Handle> extends Required<Pick<Collider, 'surface' | 'material' | 'grip'>> {
  collider: Handle;
}

/**
 * Adds colliders to a Rapier world, with their grip as friction. Those of one surface and material become one mesh, so
 * that nothing catches on the seam between a road and a junction.
 */
export function addToRapier<Shape extends RapierShape, Handle>(
  rapier: RapierModule<Shape>,
  world: { createCollider(shape: Shape): Handle },
  colliders: readonly Collider[],
  { origin = { x: 0, y: 0, z: 0 } }: RapierOptions = {},
): RapierCollider<Handle>[] {
  const filled = colliders.filter(({ indices }) => indices.length > 0);
  const groups = groupBy(filled, (collider) => {
    const { surface, material, grip } = labelOf(collider, 'road');
    return JSON.stringify([surface, material, grip]);
  });
  return [...groups.values()].map((group) => {
    const { surface, material, grip } = labelOf(group[0], 'road');
    const shape = rapier.ColliderDesc.trimesh(...merge(group, origin), rapier.TriMeshFlags?.FIX_INTERNAL_EDGES);
    shape.setFriction(grip);
    return { collider: world.createCollider(shape), surface, material, grip };
  });
}

function merge(colliders: readonly Collider[], { x, y, z }: Xyz): [Float32Array, Uint32Array] {
  const origin = [x, y, z];
  const vertices = new Float32Array(colliders.reduce((sum, { positions }) => sum + positions.length, 0));
  const corners = new Uint32Array(colliders.reduce((sum, { indices }) => sum + indices.length, 0));
  let valueCount = 0;
  let cornerCount = 0;
  for (const { positions, indices } of colliders) {
    for (let i = 0; i < indices.length; i++) corners[cornerCount++] = indices[i] + valueCount / 3;
    for (let i = 0; i < positions.length; i++) vertices[valueCount++] = positions[i] - origin[i % 3];
  }
  return [vertices, corners];
}
