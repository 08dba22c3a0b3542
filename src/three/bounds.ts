import { Box3, Vector3 } from 'three/webgpu';
import { weaklyMemoized } from '../core/collections/memoized.ts';
import type { Mesh, MeshPart } from '../world/built/mesh.ts';

/** What an empty world shows. */
const EMPTY_WIDTH_M = 100;

/** A rebuild keeps most meshes, so each is measured only once. */
export const boxOfMesh = weaklyMemoized(({ positions }: Mesh): Box3 => {
  const box = new Box3();
  const point = new Vector3();
  for (let i = 0; i < positions.length; i += 3) {
    if (Number.isFinite(point.fromArray(positions, i).lengthSq())) box.expandByPoint(point);
  }
  return box;
});

export function boundsOf(meshes: readonly Mesh[]): Box3 {
  const box = new Box3();
  for (const mesh of meshes) box.union(boxOfMesh(mesh));
  if (!box.isEmpty()) return box;
  return box.setFromCenterAndSize(new Vector3(), new Vector3(EMPTY_WIDTH_M, 0, EMPTY_WIDTH_M));
}

/** What "the whole world" frames: the roads, without the land round them, where there are any. */
export function roadBounds(parts: readonly MeshPart[]): Box3 {
  const roads = parts.filter(({ surface }) => surface === 'road');
  return boundsOf(roads.length > 0 ? roads : parts);
}
