import { Box3, Vector3 } from 'three/webgpu';
import type { Mesh } from '../model/mesh.ts';

/** What an empty world shows. */
const EMPTY_HALF_WIDTH_M = 50;

export function boundsOf(meshes: readonly Mesh[]): Box3 {
  const box = new Box3();
  const point = new Vector3();
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i += 3) box.expandByPoint(point.fromArray(positions, i));
  }
  return box.isEmpty()
    ? box.setFromPoints([point.set(0, 0, 0)]).expandByVector(point.set(1, 0, 1).multiplyScalar(EMPTY_HALF_WIDTH_M))
    : box;
}
