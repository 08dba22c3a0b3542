// Vertices as an `ArrayMesh` stores them, which is how `servers/rendering/rendering_server.cpp` hands them to the card.

import { joined } from '../../core/input/bytes.ts';
import { boundsOf } from '../gltf/vertex-buffer.ts';
import { bytesOf, floats, type Properties, type Variant } from './resource-file.ts';

export interface Vertices {
  positions: Float32Array;
  normals?: Float32Array;
  tangents?: Float32Array;
  /** Four bytes each. */
  colors?: Uint8Array;
  uvs?: Float32Array;
  lightmapUvs?: Float32Array;
  /** Four numbers each, which a shader reads as `CUSTOM0`. */
  custom?: Float32Array;
}

export interface MeshSurface extends Vertices {
  /** Front faces wind counter-clockwise. */
  indices: Uint32Array;
  /** Coarser triangles, finest first. Each is drawn where a pixel spans more than its `fromPixelM`. */
  levels?: { fromPixelM: number; indices: Uint32Array }[];
}

const FORMAT = { positions: 1n, normals: 6n, indices: 1n << 12n, version: 1n << 35n };
/** The bits of the attributes that lie side by side. That of `custom` also says that it is four floats. */
const ATTRIBUTES = { colors: 8n, uvs: 16n, lightmapUvs: 32n, custom: 64n | (7n << 13n) };
const TRIANGLES = 3n;
const FULL_SHORT = 0xffff;
const MOST_SHORT_VERTICES = 2 ** 16;

/** Godot's front faces wind clockwise. */
export const clockwise = (indices: Uint32Array) => indices.map((_, i) => indices[i + [0, 1, -1][i % 3]]);

/** A direction as two numbers from 0 to 1, on an unfolded octahedron. */
function octahedral(values: ArrayLike<number>, at: number): [number, number] {
  const size = Math.abs(values[at]) + Math.abs(values[at + 1]) + Math.abs(values[at + 2]);
  const [x, y] = [values[at] / size, values[at + 1] / size];
  if (values[at + 2] >= 0) return [(x + 1) / 2, (y + 1) / 2];
  const folded = (own: number, other: number) => ((1 - Math.abs(other)) * (own >= 0 ? 1 : -1) + 1) / 2;
  return [folded(x, y), folded(y, x)];
}

/** Each normal and its tangent. The half of its range that a tangent's second number is in gives its handedness. */
function directionsOf(normals: Float32Array, tangents: Float32Array | undefined): Uint8Array {
  const shorts = new Uint16Array((normals.length / 3) * 4);
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    const [x, y] = octahedral(normals, 3 * vertex);
    // Without a normal map, any tangent that is not the normal will do.
    const spare = Math.abs(normals[3 * vertex]) > Math.SQRT1_2 ? [0, 1, 0] : [1, 0, 0];
    const [u, v] = tangents ? octahedral(tangents, 4 * vertex) : octahedral(spare, 0);
    const upper = (Math.max(v, 2 / FULL_SHORT) + 1) / 2;
    const handed = tangents && tangents[4 * vertex + 3] < 0 ? 1 - upper : upper;
    shorts.set([x * FULL_SHORT, y * FULL_SHORT, u * FULL_SHORT, handed * FULL_SHORT], 4 * vertex);
  }
  return bytesOf(shorts);
}

function interleaved(columns: readonly ArrayBufferView[], count: number): Uint8Array {
  const sources = columns.map(
    ({ buffer, byteOffset, byteLength }) => new Uint32Array(buffer, byteOffset, byteLength / 4),
  );
  const stride = sources.reduce((sum, { length }) => sum + length / count, 0);
  const all = new Uint32Array(stride * count);
  let first = 0;
  for (const source of sources) {
    const width = source.length / count;
    for (let i = 0; i < source.length; i++) all[Math.floor(i / width) * stride + first + (i % width)] = source[i];
    first += width;
  }
  return bytesOf(all);
}

/** One entry of a mesh's `_surfaces`. It keeps nothing of what it is given. */
export function surfaceOf(surface: MeshSurface, material?: Variant): Properties {
  const { positions, normals, tangents, indices, levels } = surface;
  const count = positions.length / 3;
  const names = (Object.keys(ATTRIBUTES) as (keyof typeof ATTRIBUTES)[]).filter((name) => surface[name]);
  const least = FORMAT.version | FORMAT.positions | FORMAT.indices | (normals ? FORMAT.normals : 0n);
  const indexData = (own: Uint32Array) =>
    bytesOf(count <= MOST_SHORT_VERTICES ? new Uint16Array(clockwise(own)) : clockwise(own));
  const { min, max } = boundsOf(positions);
  return {
    format: names.reduce((bits, name) => bits | ATTRIBUTES[name], least),
    primitive: TRIANGLES,
    vertex_data: joined([bytesOf(positions), ...(normals ? [directionsOf(normals, tangents)] : [])]),
    vertex_count: BigInt(count),
    attribute_data: interleaved(
      names.map((name) => surface[name] as ArrayBufferView),
      count,
    ),
    aabb: floats('AABB', [...min, ...max.map((most, axis) => most - min[axis])]),
    index_data: indexData(indices),
    index_count: BigInt(indices.length),
    lods: levels?.flatMap((level) => [level.fromPixelM, indexData(level.indices)]),
    material,
  };
}
