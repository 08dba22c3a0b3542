import type { VertexBuffer } from './vertex-buffer.ts';

/** A sum of directions with a squared length under this gives no direction. */
const NEGLIGIBLE = 1e-10;

/** Adds each face's direction of growing u to its corners' tangents, and its vote on their handedness to `w`. */
function gather({ positions, indices }: VertexBuffer, uvs: Float32Array, tangents: Float32Array): void {
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i];
    const b = indices[i + 1];
    const c = indices[i + 2];
    const vToB = uvs[b * 2 + 1] - uvs[a * 2 + 1];
    const vToC = uvs[c * 2 + 1] - uvs[a * 2 + 1];
    const turn = Math.sign((uvs[b * 2] - uvs[a * 2]) * vToC - (uvs[c * 2] - uvs[a * 2]) * vToB);
    const along = (axis: number) =>
      (positions[b * 3 + axis] - positions[a * 3 + axis]) * vToC -
      (positions[c * 3 + axis] - positions[a * 3 + axis]) * vToB;
    const x = along(0);
    const y = along(1);
    const z = along(2);
    const scale = turn / Math.sqrt(x * x + y * y + z * z);
    if (!Number.isFinite(scale)) continue;
    for (let corner = 0; corner < 3; corner++) {
      const at = indices[i + corner] * 4;
      tangents[at] += x * scale;
      tangents[at + 1] += y * scale;
      tangents[at + 2] += z * scale;
      // In glTF v runs down the picture, so a face that shows it unmirrored turns clockwise in u and v.
      tangents[at + 3] -= turn;
    }
  }
}

/** Makes a tangent a unit vector square to the normal. False, with nothing changed, if it lies along the normal. */
function straighten(normals: Float32Array, tangents: Float32Array, vertex: number): boolean {
  const [normal, tangent] = [vertex * 3, vertex * 4];
  let along = 0;
  for (let axis = 0; axis < 3; axis++) along += normals[normal + axis] * tangents[tangent + axis];
  const x = tangents[tangent] - along * normals[normal];
  const y = tangents[tangent + 1] - along * normals[normal + 1];
  const z = tangents[tangent + 2] - along * normals[normal + 2];
  const sizeSquared = x * x + y * y + z * z;
  if (sizeSquared < NEGLIGIBLE) return false;
  const size = Math.sqrt(sizeSquared);
  tangents[tangent] = x / size;
  tangents[tangent + 1] = y / size;
  tangents[tangent + 2] = z / size;
  return true;
}

export function tangentsOf(buffer: VertexBuffer, uvs: Float32Array): Float32Array {
  const tangents = new Float32Array(buffer.count * 4);
  gather(buffer, uvs, tangents);
  for (let vertex = 0, at = 0; vertex < buffer.count; vertex++, at += 4) {
    // Where the texture coordinates give no direction, any axis that is not the normal will do.
    for (let axis = 0; axis < 3 && !straighten(buffer.normals, tangents, vertex); axis++) {
      tangents.fill(0, at, at + 3)[at + axis] = 1;
    }
    tangents[at + 3] = tangents[at + 3] < 0 ? -1 : 1;
  }
  return tangents;
}
