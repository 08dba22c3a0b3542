import type { GLTF } from '@gltf-transform/core';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { cross } from '../../core/geometry/vec3.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Triangles } from './mesh.ts';

// The glTF library reads only asynchronously, and a build is synchronous. Still meshes need little of the format.
const MAGIC = 0x46546c67;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const TRIANGLES = 4;

export const isCompression = (extension: string) => /draco|meshopt/i.test(extension);

/** `full` is the value that stands for 1 where an accessor is normalized. */
type Reader = [bytes: number, full: number, read: (view: DataView, at: number) => number];
const COMPONENTS: Record<number, Reader> = {
  5120: [1, 0x7f, (view, at) => view.getInt8(at)],
  5121: [1, 0xff, (view, at) => view.getUint8(at)],
  5122: [2, 0x7fff, (view, at) => view.getInt16(at, true)],
  5123: [2, 0xffff, (view, at) => view.getUint16(at, true)],
  5125: [4, 1, (view, at) => view.getUint32(at, true)],
  5126: [4, 1, (view, at) => view.getFloat32(at, true)],
};
const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

/** One primitive of a GLB, where its node puts it. */
export interface SceneMesh extends Triangles {
  /** The names of its node, and of that node's ancestors from the nearest on. */
  names: string[];
  /** The `extras.surface` of its node or its material. */
  surface: unknown;
  material: { index: number; name: string } | undefined;
  normals: Float64Array | undefined;
  uvs: Float64Array | undefined;
  colors: Float64Array | undefined;
}

/** A node with no mesh. */
export interface SceneEmpty {
  names: string[];
  at: Vec3;
}

export interface GlbScene {
  meshes: SceneMesh[];
  empties: SceneEmpty[];
}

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

/** The first `width` numbers of each of an accessor's elements. */
function valuesOf(json: GLTF.IGLTF, binary: DataView, index: number, width: number): Float64Array {
  const accessor = json.accessors?.[index];
  const view = json.bufferViews?.[accessor?.bufferView ?? -1];
  const component = accessor && COMPONENTS[accessor.componentType];
  if (!accessor || !view || !component || accessor.sparse || json.buffers?.[view.buffer]?.uri) {
    throw new Error('a mesh has no plain data in the file');
  }
  const [size, full, read] = component;
  const start = (view.byteOffset ?? 0) + (accessor.byteOffset ?? 0);
  const stride = view.byteStride || size * WIDTHS[accessor.type];
  if (accessor.count * size * width > binary.byteLength) throw new Error('a mesh is larger than the file');
  const unit = accessor.normalized ? full : 1;
  const values = new Float64Array(accessor.count * width);
  return values.map((_, i) => read(binary, start + Math.floor(i / width) * stride + (i % width) * size) / unit);
}

const transformed = (values: Float64Array, m: Matrix) =>
  values.map((_, i) => {
    const [at, k] = [i - (i % 3), i % 3];
    return m[k] * values[at] + m[4 + k] * values[at + 1] + m[8 + k] * values[at + 2] + m[12 + k];
  });

/** Normals take the cofactors of a matrix, which keeps them square to a surface that is stretched. */
function turnedNormals(normals: Float64Array, m: Matrix): Float64Array {
  const axis = (i: number): Vec3 => [m[4 * (i % 3)], m[4 * (i % 3) + 1], m[4 * (i % 3) + 2]];
  const cofactors = [0, 1, 2].flatMap((i) => [...cross(axis(i + 1), axis(i + 2)), 0]);
  const [turned, way] = [transformed(normals, [...cofactors, 0, 0, 0, 1]), isMirror(m) ? -1 : 1];
  return turned.map((value, i) => {
    const at = i - (i % 3);
    return (way * value) / (Math.hypot(turned[at], turned[at + 1], turned[at + 2]) || 1);
  });
}

/** Blender writes a mapping node as an offset, a turn and a scale of the texture coordinates. */
function mappedUvs(uvs: Float64Array, texture: GLTF.ITextureInfo | undefined): Float64Array {
  const mapping = texture?.extensions?.KHR_texture_transform as
    | { offset?: number[]; rotation?: number; scale?: number[] }
    | undefined;
  if (!mapping) return uvs;
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = mapping;
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  return uvs.map((_, i) => {
    const [u, v] = [uvs[i - (i % 2)] * scale[0], uvs[i - (i % 2) + 1] * scale[1]];
    return offset[i % 2] + (i % 2 ? cos * v - sin * u : cos * u + sin * v);
  });
}

function meshOf(json: GLTF.IGLTF, binary: DataView, primitive: GLTF.IMeshPrimitive, m: Matrix) {
  const { attributes, material: index = -1 } = primitive;
  const positions = transformed(valuesOf(json, binary, attributes.POSITION, 3), m);
  if (!positions.every(Number.isFinite)) throw new Error('a corner is not finite');
  const count = positions.length / 3;
  const own =
    primitive.indices === undefined
      ? new Float64Array(count).map((_, i) => i)
      : valuesOf(json, binary, primitive.indices, 1);
  if (!own.every((corner) => corner >= 0 && corner < count))
    throw new Error('a triangle has a corner that is not there');
  const order = isMirror(m) ? [0, 1, -1] : [0, 0, 0];
  const attribute = (name: string, width: number) => {
    const values = attributes[name] === undefined ? undefined : valuesOf(json, binary, attributes[name], width);
    return values?.length === count * width && values.every(Number.isFinite) ? values : undefined;
  };
  const material = json.materials?.[index];
  const texture = material?.pbrMetallicRoughness?.baseColorTexture;
  const [normals, uvs] = [attribute('NORMAL', 3), attribute(`TEXCOORD_${texture?.texCoord ?? 0}`, 2)];
  return {
    positions,
    indices: new Uint32Array(own.length - (own.length % 3)).map((_, i) => own[i + order[i % 3]]),
    material: material && { index, name: String(material.name ?? '') },
    normals: normals && turnedNormals(normals, m),
    uvs: uvs && mappedUvs(uvs, texture),
    colors: attribute('COLOR_0', 3),
  };
}

function sceneOf(json: GLTF.IGLTF, binary: DataView): GlbScene {
  const scene: GlbScene = { meshes: [], empties: [] };
  const visited = new Set<number>();
  function addNode(index: number, parent: Matrix, ancestors: string[]): void {
    const node = json.nodes?.[index];
    if (!node || visited.has(index)) throw new Error('its nodes do not form a tree');
    visited.add(index);
    const [matrix, names] = [product(parent, matrixOf(node)), [String(node.name ?? ''), ...ancestors]];
    if (node.mesh === undefined) scene.empties.push({ names, at: [matrix[12], matrix[13], matrix[14]] });
    for (const primitive of json.meshes?.[node.mesh ?? -1]?.primitives ?? []) {
      if ((primitive.mode ?? TRIANGLES) !== TRIANGLES) continue;
      const surface = node.extras?.surface ?? json.materials?.[primitive.material ?? -1]?.extras?.surface;
      scene.meshes.push({ names, surface, ...meshOf(json, binary, primitive, matrix) });
    }
    for (const child of node.children ?? []) addNode(child, matrix, names);
  }
  for (const root of json.scenes?.[json.scene ?? 0]?.nodes ?? []) addNode(root, IDENTITY, []);
  if (scene.meshes.every(({ indices }) => indices.length === 0)) throw new Error('its scene has no triangles');
  return scene;
}

/** The extension with which a file's meshes are compressed, if they are. Whatever else is wrong with it is told when it is used. */
export const compressionIn = weaklyMemoized((bytes: Uint8Array): string | undefined => {
  try {
    return glbChunks(bytes).json.extensionsUsed?.find(isCompression);
  } catch {
    return undefined;
  }
});

/** The meshes and the empty nodes of a GLB's scene. It throws an error that says what is wrong with the file. */
export const glbScene = weaklyMemoized((bytes: Uint8Array): GlbScene => {
  const { json, binary } = glbChunks(bytes);
  if (compressionIn(bytes)) throw new Error(`it is compressed with ${compressionIn(bytes)}`);
  return sceneOf(json, new DataView(binary.buffer, binary.byteOffset, binary.byteLength));
});

/** Like `glbScene`, but it throws an `InputError`. `role` is what the file is meant to be. */
export function sceneOrRefusal(bytes: Uint8Array, file: string, role: string): GlbScene {
  try {
    return glbScene(bytes);
  } catch (error) {
    const cause = `This cannot be ${role}: ${error instanceof Error ? error.message : error}.`;
    const cure = compressionIn(bytes)
      ? 'Pass the files through `unpackModels` of `roadloom/gltf` first.'
      : 'Export it as glTF Binary (.glb).';
    throw new InputError({ cause, cure }, file);
  }
}

const reachOfScene = weaklyMemoized(({ meshes, empties }: GlbScene) => {
  let mostM = 0;
  for (const values of [...meshes.map(({ positions }) => positions), ...empties.map(({ at }) => at)])
    for (const value of values) mostM = Math.max(mostM, Math.abs(value));
  return mostM;
});

/** Refuses a model that reaches too far from its origin, as one in other units than metres does. */
export function checkModelReach(scene: GlbScene, scale: number, mostM: number, file: string): void {
  if (reachOfScene(scene) * scale <= mostM) return;
  const cause = `This model reaches over ${mostM / 1000} km from its origin, which is the most for its use.`;
  throw new InputError({ cause, cure: 'Export it in metres, about its origin.' }, file);
}

/** Several meshes as one. */
export function joinedTriangles(meshes: readonly Triangles[]): Triangles {
  const sumOf = (key: keyof Triangles) => meshes.reduce((sum, mesh) => sum + mesh[key].length, 0);
  const all = { positions: new Float64Array(sumOf('positions')), indices: new Uint32Array(sumOf('indices')) };
  let [positionsAt, indicesAt] = [0, 0];
  for (const { positions, indices } of meshes) {
    all.positions.set(positions, positionsAt);
    for (const corner of indices) all.indices[indicesAt++] = corner + positionsAt / 3;
    positionsAt += positions.length;
  }
  return all;
}

/** The triangles of a prop. One that cannot be read has none here; the export refuses it, with the reason. */
export function modelTriangles(bytes: Uint8Array): Triangles[] {
  try {
    return glbScene(bytes).meshes.map(({ positions, indices }) => ({ positions, indices }));
  } catch {
    return [];
  }
}
