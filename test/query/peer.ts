import { BufferAttribute, BufferGeometry, FrontSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { Collider } from '../../src/query.ts';

/** The same triangles in three-mesh-bvh, as an independent judge of queries. */
export function bvhOf(colliders: readonly Collider[]): MeshBVH {
  const positions = new Float32Array(colliders.reduce((sum, collider) => sum + collider.positions.length, 0));
  const indices = new Uint32Array(colliders.reduce((sum, collider) => sum + collider.indices.length, 0));
  let [values, corners] = [0, 0];
  for (const collider of colliders) {
    positions.set(collider.positions, values);
    for (let i = 0; i < collider.indices.length; i++) indices[corners++] = collider.indices[i] + values / 3;
    values += collider.positions.length;
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  return new MeshBVH(geometry.setIndex(new BufferAttribute(indices, 1)));
}

/** The heights of all upward faces in a column, highest first. */
export const heightsIn = (bvh: MeshBVH, x: number, z: number) =>
  bvh
    .raycast(new Ray(new Vector3(x, 1000, z), new Vector3(0, -1, 0)), FrontSide)
    .map(({ point }) => point.y)
    .sort((a, b) => b - a);
