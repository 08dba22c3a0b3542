import type { GLTF } from '@gltf-transform/core';
import type { Vec3 } from '../geometry/vector.ts';
import type { Mesh } from './mesh.ts';

export type Triangles = Pick<Mesh, 'positions' | 'indices'>;
type Move = (point: Vec3) => Vec3;

const JSON_AT = 20;
const CHUNK_HEADER_BYTES = 8;
const TRIANGLES = 4;
const COMPONENTS: Record<number, [bytes: number, read: 'getUint8' | 'getUint16' | 'getUint32' | 'getFloat32']> = {
  5121: [1, 'getUint8'],
  5123: [2, 'getUint16'],
  5125: [4, 'getUint32'],
  5126: [4, 'getFloat32'],
};

function numbersOf(json: GLTF.IGLTF, binary: DataView, accessorIndex: number, width: number): number[] {
  const accessor = json.accessors?.[accessorIndex];
  const view = json.bufferViews?.[accessor?.bufferView ?? -1];
  if (!accessor || !view) return [];
  const [bytes, read] = COMPONENTS[accessor.componentType];
  const start = (view.byteOffset ?? 0) + (accessor.byteOffset ?? 0);
  const stride = view.byteStride || bytes * width;
  const numbers: number[] = [];
  for (let i = 0; i < Math.min(accessor.count, binary.byteLength); i++) {
    for (let n = 0; n < width; n++) numbers.push(binary[read](start + i * stride + n * bytes, true));
  }
  return numbers;
}

function moveOf({ matrix: m, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: GLTF.INode): Move {
  if (m) return ([x, y, z]) => [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]) as Vec3;
  const [i, j, k, w] = rotation;
  const acrossAxis = ([x, y, z]: number[]) => [j * z - k * y, k * x - i * z, i * y - j * x];
  return (point) => {
    const scaled = point.map((value, axis) => value * scale[axis]);
    const once = acrossAxis(scaled);
    const twice = acrossAxis(once);
    return scaled.map((value, axis) => value + 2 * (w * once[axis] + twice[axis]) + translation[axis]) as Vec3;
  };
}

function readScene(glb: Uint8Array): Triangles[] {
  const jsonEnd = JSON_AT + new DataView(glb.buffer, glb.byteOffset).getUint32(JSON_AT - CHUNK_HEADER_BYTES, true);
  const json: GLTF.IGLTF = JSON.parse(new TextDecoder().decode(glb.subarray(JSON_AT, jsonEnd)));
  const body = glb.subarray(jsonEnd + CHUNK_HEADER_BYTES);
  const binary = new DataView(body.buffer, body.byteOffset, body.byteLength);
  const found: Triangles[] = [];
  const seen = new Set<GLTF.INode>();
  const visit = (index: number, moveParent: Move) => {
    const node = json.nodes?.[index];
    if (!node || seen.has(node)) return;
    seen.add(node);
    const moveOwn = moveOf(node);
    const move: Move = (point) => moveParent(moveOwn(point));
    for (const { attributes, indices, mode = TRIANGLES } of json.meshes?.[node.mesh ?? -1]?.primitives ?? []) {
      if (mode !== TRIANGLES) continue;
      const local = numbersOf(json, binary, attributes.POSITION, 3);
      const positions = new Float64Array(local.length);
      for (let at = 0; at < local.length; at += 3) positions.set(move([local[at], local[at + 1], local[at + 2]]), at);
      const corners = indices === undefined ? Array(local.length / 3).keys() : numbersOf(json, binary, indices, 1);
      found.push({ positions, indices: Uint32Array.from(corners) });
    }
    for (const child of node.children ?? []) visit(child, move);
  };
  for (const root of json.scenes?.[json.scene ?? 0]?.nodes ?? []) visit(root, (point) => point);
  return found;
}

/**
 * The triangles of a user's model. The glTF library reads only asynchronously, and a build does not wait. A model that
 * cannot be read has none here: the export refuses it, with the reason.
 */
export function modelTriangles(glb: Uint8Array): Triangles[] {
  try {
    return readScene(glb);
  } catch {
    return [];
  }
}
