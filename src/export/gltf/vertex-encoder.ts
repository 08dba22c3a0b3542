import type { GLTF } from '@gltf-transform/core';
import type { Surface } from '../../world/built/mesh.ts';
import {
  BYTE,
  type Encoding,
  FLOAT,
  type GlbWriter,
  INDEX_TARGET,
  SHORT,
  UNSIGNED_BYTE,
  UNSIGNED_INT,
  UNSIGNED_SHORT,
  VERTEX_TARGET,
} from './glb-writer.ts';
import type { TriangleSet } from './tiles.ts';
import { boundsOf, type VertexBuffer } from './vertex-buffer.ts';

export const QUANTIZATION = 'KHR_mesh_quantization';
const FULL_BYTE = 0x7f;
const FULL_SHORT = 0x7fff;
/** The last 16-bit index is reserved, to restart a strip. */
const MOST_SHORT_VERTICES = 0xffff;

/** One kind of data of all meshes. A view for each mesh would weigh as much in JSON as a small mesh does. */
export interface Stream {
  bufferView: number;
  pieces: Uint8Array[];
  byteLength: number;
  format: Omit<Encoding, 'count'>;
}

/** An attribute's values, as the file holds them. */
export interface Stored {
  data: ArrayBufferView;
  componentType: GLTF.AccessorComponentType;
  filter?: Encoding['filter'];
}

/** Unit vectors of `size` numbers, in four bytes each. */
function inBytes(vectors: Float32Array, size: number): Int8Array {
  const bytes = new Int8Array((vectors.length / size) * 4);
  for (let from = 0, to = 0; from < vectors.length; from += size, to += 4) {
    for (let axis = 0; axis < size; axis++) bytes[to + axis] = Math.floor(vectors[from + axis] * FULL_BYTE + 0.5);
  }
  return bytes;
}

/** Undefined unless all lie from -1 to 1. */
function inShorts(values: Float32Array): Int16Array | undefined {
  for (let i = 0; i < values.length; i++) if (!(Math.abs(values[i]) <= 1)) return undefined;
  const shorts = new Int16Array(values.length);
  for (let i = 0; i < values.length; i++) shorts[i] = Math.floor(values[i] * FULL_SHORT + 0.5);
  return shorts;
}

/** Writes vertices and triangles so that no decoder is needed. Positions are always floats, since colliders share them. */
export class VertexEncoder {
  readonly #isQuantized: boolean;
  readonly #streams = new Map<string, Stream>();

  constructor(isQuantized: boolean) {
    this.#isQuantized = isQuantized;
  }

  /** The same triangles, in the order that is best for this encoding. */
  ordered(piece: TriangleSet): TriangleSet {
    return piece;
  }

  /** Each of these returns an accessor, and keeps nothing of what it is given. */
  addTriangles(glb: GlbWriter, indices: Uint32Array, vertexCount: number): number {
    const isShort = vertexCount <= MOST_SHORT_VERTICES;
    const data = isShort ? new Uint16Array(indices) : indices.slice();
    const { bufferView, byteOffset } = this.#append(glb, 'indices', data, {
      byteStride: data.BYTES_PER_ELEMENT,
      mode: 'TRIANGLES',
    });
    const componentType = isShort ? UNSIGNED_SHORT : UNSIGNED_INT;
    return glb.add('accessors', { bufferView, byteOffset, componentType, count: indices.length, type: 'SCALAR' });
  }

  addPositions(glb: GlbWriter, positions: Float32Array, surface: Surface): number {
    const own = positions.slice();
    const accessor = this.#add(glb, this.storePositions(own, surface), 'VEC3', own.length / 3);
    Object.assign(glb.lists.accessors[accessor], boundsOf(own));
    return accessor;
  }

  addAttributes(glb: GlbWriter, buffer: VertexBuffer, repeatM: number, surface: Surface): Record<string, number> {
    const { count, positions, normals, uvs, tangents, colors } = buffer;
    if (this.#isQuantized) glb.require(QUANTIZATION);
    const attributes: Record<string, number> = {
      POSITION: this.addPositions(glb, positions, surface),
      NORMAL: this.#add(glb, this.storeDirections(normals, 3), 'VEC3', count),
    };
    if (uvs) attributes.TEXCOORD_0 = this.#add(glb, this.storeUvs(uvs, repeatM), 'VEC2', count);
    if (tangents) attributes.TANGENT = this.#add(glb, this.storeDirections(tangents, 4), 'VEC4', count);
    if (colors)
      attributes.COLOR_0 = this.#add(glb, { data: colors.slice(), componentType: UNSIGNED_BYTE }, 'VEC4', count);
    return attributes;
  }

  /** Writes all that was added to this file. Call it before the next file is begun. */
  finish(glb: GlbWriter): void {
    for (const stream of this.#streams.values()) this.write(glb, stream);
    this.#streams.clear();
  }

  /** It may keep the positions, and round them in place. */
  protected storePositions(positions: Float32Array, _: Surface): Stored {
    return { data: positions, componentType: FLOAT };
  }

  protected storeDirections(vectors: Float32Array, size: 3 | 4): Stored {
    if (this.#isQuantized) return { data: inBytes(vectors, size), componentType: BYTE };
    return { data: vectors.slice(), componentType: FLOAT };
  }

  protected storeUvs(uvs: Float32Array, _repeatM: number): Stored {
    const shorts = this.#isQuantized ? inShorts(uvs) : undefined;
    return shorts ? { data: shorts, componentType: SHORT } : { data: uvs.slice(), componentType: FLOAT };
  }

  protected write(glb: GlbWriter, { bufferView, pieces }: Stream): void {
    glb.fillView(bufferView, pieces);
  }

  #add(glb: GlbWriter, { data, componentType, filter }: Stored, type: GLTF.AccessorType, count: number): number {
    const format = { byteStride: data.byteLength / count, mode: 'ATTRIBUTES', filter } as const;
    const { bufferView, byteOffset } = this.#append(glb, type, data, format);
    const normalized = componentType !== FLOAT || undefined;
    return glb.add('accessors', { bufferView, byteOffset, componentType, normalized, count, type });
  }

  #append(glb: GlbWriter, kind: string, data: ArrayBufferView, format: Stream['format']) {
    const { byteStride, mode, filter } = format;
    const key = `${kind} ${byteStride} ${filter}`;
    let stream = this.#streams.get(key);
    if (!stream) {
      const layout = mode === 'TRIANGLES' ? { target: INDEX_TARGET } : { target: VERTEX_TARGET, byteStride };
      const bufferView = glb.add('bufferViews', { buffer: 0, byteLength: 0, ...layout });
      stream = { bufferView, pieces: [], byteLength: 0, format };
      this.#streams.set(key, stream);
    }
    const byteOffset = stream.byteLength || undefined;
    stream.pieces.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    stream.byteLength += data.byteLength;
    return { bufferView: stream.bufferView, byteOffset };
  }
}
