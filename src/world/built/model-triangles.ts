import type { GLTF } from '@gltf-transform/core';
import type { Triangles } from './mesh.ts';

// The glTF library reads only asynchronously, and a build is synchronous. Bare triangles need little of the format.

const MAGIC = 0x46546c67;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const TRIANGLES = 4;
const COMPRESSED = /draco|meshopt|quantization/i;

type Reader = [bytes: number, read: (view: DataView, at: number) => number];
const COMPONENTS: Record<number, Reader> = {
  5121: [1, (view, at) => view.getUint8(at)],
  5123: [2, (view, at) => view.getUint16(at, true)],
  5125: [4, (view, at) => view.getUint32(at, true)],
  5126: [4, (view, at) => view.getFloat32(at, true)],
};

/** Three axes and an origin, as glTF lays out a matrix: column after column, four numbers each. */
type Matrix = readonly number[];
const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const product = (a: Matrix, b: Matrix): Matrix =>
  IDENTITY.map((_, i) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)] * b[i - (i % 4) + k], 0));

const isMirror = (m: Matrix) =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]) < 0;

function matrixOf({ matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: GLTF.INode): Matrix {
  if (matrix) return matrix;
  const [x, y, z, w] = rotation;
  const axes = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  return [...axes.flatMap((axis, i) => [...axis.map((value) => value * scale[i]), 0]), ...translation, 1];
}

export function glbChunks(bytes: Uint8Array): { json: GLTF.IGLTF; binary: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < HEADER_BYTES || view.getUint32(0, true) !== MAGIC) throw new Error('it is not a GLB');
  if (view.getUint32(8, true) > bytes.length) throw new Error('it is truncated');
  const jsonStart = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const jsonEnd = jsonStart + view.getUint32(HEADER_BYTES, true);
  const json: GLTF.IGLTF = JSON.parse(new TextDecoder().decode(bytes.subarray(jsonStart, jsonEnd)));
  return { json, binary: bytes.subarray(jsonEnd + CHUNK_HEADER_BYTES) };
}

function valuesOf(json: GLTF.IGLTF, binary: DataView, index: number, width: number): Float64Array {
  const accessor = json.accessors?.[index];
  const view = json.bufferViews?.[accessor?.bufferView ?? -1];
  const component = accessor && COMPONENTS[accessor.componentType];
  if (!accessor || !view || !component || accessor.sparse || json.buffers?.[view.buffer]?.uri) {
    throw new Error('a mesh has no plain data in the file');
  }
  const [size, read] = component;
  const start = (view.byteOffset ?? 0) + (accessor.byteOffset ?? 0);
  const stride = view.byteStride || size * width;
  if (accessor.count * size * width > binary.byteLength) throw new Error('a mesh is larger than the file');
  const values = new Float64Array(accessor.count * width);
  return values.map((_, i) => read(binary, start + Math.floor(i / width) * stride + (i % width) * size));
}

function trianglesOf(json: GLTF.IGLTF, binary: DataView): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  const visited = new Set<number>();

  function addPrimitive(primitive: GLTF.IMeshPrimitive, m: Matrix): void {
    const first = positions.length / 3;
    const local = valuesOf(json, binary, primitive.attributes.POSITION, 3);
    for (let i = 0; i < local.length; i += 3) {
      for (let k = 0; k < 3; k++)
        positions.push(m[k] * local[i] + m[4 + k] * local[i + 1] + m[8 + k] * local[i + 2] + m[12 + k]);
    }
    const count = local.length / 3;
    const own =
      primitive.indices === undefined
        ? new Float64Array(count).map((_, i) => i)
        : valuesOf(json, binary, primitive.indices, 1);
    if (own.some((index) => index >= count)) throw new Error('a triangle has a corner that is not there');
    const turn = isMirror(m) ? 1 : 0;
    for (let i = 0; i + 2 < own.length; i += 3)
      indices.push(first + own[i], first + own[i + 1 + turn], first + own[i + 2 - turn]);
  }

  function addNode(index: number, parent: Matrix): void {
    const node = json.nodes?.[index];
    if (!node || visited.has(index)) throw new Error('its nodes do not form a tree');
    visited.add(index);
    const matrix = product(parent, matrixOf(node));
    for (const primitive of json.meshes?.[node.mesh ?? -1]?.primitives ?? []) {
      if ((primitive.mode ?? TRIANGLES) === TRIANGLES) addPrimitive(primitive, matrix);
    }
    for (const child of node.children ?? []) addNode(child, matrix);
  }

  for (const root of json.scenes?.[json.scene ?? 0]?.nodes ?? []) addNode(root, IDENTITY);
  if (indices.length === 0) throw new Error('its scene has no triangles');
  if (!positions.every(Number.isFinite)) throw new Error('a corner is not finite');
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** All triangles of a GLB's scene, where its nodes put them. It throws an error that says what is wrong with the file. */
export function glbTriangles(bytes: Uint8Array): Triangles {
  const { json, binary } = glbChunks(bytes);
  const compression = json.extensionsRequired?.find((name) => COMPRESSED.test(name));
  if (compression) throw new Error(`it is compressed with ${compression}`);
  return trianglesOf(json, new DataView(binary.buffer, binary.byteOffset, binary.byteLength));
}

/**
 * Like `glbTriangles`, for a prop. One that cannot be read has no triangles here; the export refuses it, with the
 * reason.
 */
export function modelTriangles(bytes: Uint8Array): Triangles[] {
  try {
    return [glbTriangles(bytes)];
  } catch {
    return [];
  }
}
