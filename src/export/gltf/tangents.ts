import { NORMAL_AT, UV_AT, type VertexBuffer } from './vertex-buffer.ts';

/** A sum of directions with a squared length under this gives no direction. */
const NEGLIGIBLE = 1e-10;

/** Adds each face's direction of growing u to its corners' tangents, and its vote on their handedness to `w`. */
function gather({ words, stride, indices }: VertexBuffer, tangentAt: number): void {
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * stride;
    const b = indices[i + 1] * stride;
    const c = indices[i + 2] * stride;
    const vToB = words[b + UV_AT + 1] - words[a + UV_AT + 1];
    const vToC = words[c + UV_AT + 1] - words[a + UV_AT + 1];
    const turn = Math.sign((words[b + UV_AT] - words[a + UV_AT]) * vToC - (words[c + UV_AT] - words[a + UV_AT]) * vToB);
    const x = (words[b] - words[a]) * vToC - (words[c] - words[a]) * vToB;
    const y = (words[b + 1] - words[a + 1]) * vToC - (words[c + 1] - words[a + 1]) * vToB;
    const z = (words[b + 2] - words[a + 2]) * vToC - (words[c + 2] - words[a + 2]) * vToB;
    const scale = turn / Math.sqrt(x * x + y * y + z * z);
    if (!Number.isFinite(scale)) continue;
    for (let corner = 0; corner < 3; corner++) {
      const at = indices[i + corner] * stride + tangentAt;
      words[at] += x * scale;
      words[at + 1] += y * scale;
      words[at + 2] += z * scale;
      // In glTF v runs down the picture, so a face that shows it unmirrored turns clockwise in u and v.
      words[at + 3] -= turn;
    }
  }
}

/** Makes the tangent a unit vector square to the normal. False, with nothing changed, if it lies along the normal. */
function straighten(words: Float32Array, normal: number, tangent: number): boolean {
  let along = 0;
  for (let axis = 0; axis < 3; axis++) along += words[normal + axis] * words[tangent + axis];
  const x = words[tangent] - along * words[normal];
  const y = words[tangent + 1] - along * words[normal + 1];
  const z = words[tangent + 2] - along * words[normal + 2];
  const sizeSquared = x * x + y * y + z * z;
  if (sizeSquared < NEGLIGIBLE) return false;
  const size = Math.sqrt(sizeSquared);
  words[tangent] = x / size;
  words[tangent + 1] = y / size;
  words[tangent + 2] = z / size;
  return true;
}

/** Fills in the tangents of a buffer that has room for them. */
export function fillTangents(buffer: VertexBuffer): void {
  const { words, stride, tangentAt } = buffer;
  if (tangentAt === undefined) return;
  gather(buffer, tangentAt);
  for (let at = 0; at < words.length; at += stride) {
    const tangent = at + tangentAt;
    // Where the texture coordinates give no direction, any axis that is not the normal will do.
    for (let axis = 0; axis < 3 && !straighten(words, at + NORMAL_AT, tangent); axis++) {
      words.fill(0, tangent, tangent + 3)[tangent + axis] = 1;
    }
    words[tangent + 3] = words[tangent + 3] < 0 ? -1 : 1;
  }
}
