import { BufferAttribute, BufferGeometry } from 'three/webgpu';
import type { Vec3 } from '../core/geometry/vector.ts';
import type { Mesh } from '../world/built/mesh.ts';

/** Some of a mesh's vertices, and triangles as places in that list. */
export interface MeshSelection {
  part: Mesh;
  vertices: Uint32Array;
  indices: Uint32Array;
}

const MAX_SHORT_INDEX = 0xfffe;

export const wholeMesh = (part: Mesh): MeshSelection => ({
  part,
  vertices: new Uint32Array(part.positions.length / 3).map((_, vertex) => vertex),
  indices: part.indices,
});

export const vertexCount = (selections: readonly MeshSelection[]) =>
  selections.reduce((sum, { vertices }) => sum + vertices.length, 0);

/** One geometry from many meshes, in float32 relative to `origin`, with texture coordinates in repeats. */
export function mergeGeometry(selections: readonly MeshSelection[], origin: Vec3, repeatM: number): BufferGeometry {
  const count = vertexCount(selections);
  const positions = new Float32Array(count * 3);
  const normals = new Float32Array(count * 3);
  const colors = new Float32Array(count * 3);
  const uvs = new Float32Array(count * 2);
  const indexCount = selections.reduce((sum, { indices }) => sum + indices.length, 0);
  const indices = count > MAX_SHORT_INDEX ? new Uint32Array(indexCount) : new Uint16Array(indexCount);
  let to = 0;
  let nextIndex = 0;
  for (const { part, vertices, indices: corners } of selections) {
    for (const corner of corners) indices[nextIndex++] = to + corner;
    // Whole repeats make no difference to the picture, and would use up float32's digits.
    const wholeU = Math.floor(part.uvs[vertices[0] * 2] / repeatM);
    const wholeV = Math.floor(part.uvs[vertices[0] * 2 + 1] / repeatM);
    for (const from of vertices) {
      for (let axis = 0; axis < 3; axis++) {
        positions[to * 3 + axis] = part.positions[from * 3 + axis] - origin[axis];
        normals[to * 3 + axis] = part.normals[from * 3 + axis];
        colors[to * 3 + axis] = part.colors ? part.colors[from * 3 + axis] : 1;
      }
      uvs[to * 2] = part.uvs[from * 2] / repeatM - wholeU;
      uvs[to * 2 + 1] = part.uvs[from * 2 + 1] / repeatM - wholeV;
      to++;
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  geometry.setAttribute('color', new BufferAttribute(colors, 3));
  geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
  return geometry.setIndex(new BufferAttribute(indices, 1));
}
