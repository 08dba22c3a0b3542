import type { GLTF } from '@gltf-transform/core';
import type { MeshoptEncoder } from 'meshoptimizer/encoder';
import { joined } from '../../core/input/bytes.ts';
import type { Surface } from '../../world/built/mesh.ts';
import { type Encoding, FLOAT, type GlbWriter, INDEX_TARGET, UNSIGNED_BYTE, VERTEX_TARGET } from './glb-writer.ts';
import type { TriangleSet } from './tiles.ts';
import { boundsOf, NORMAL_AT, UV_AT, type VertexBuffer } from './vertex-buffer.ts';

const BYTE = 5120;
/** Places are whole steps of 2⁻¹⁰ m from the world's origin, so a corner is rounded alike in every mesh that has it. */
const POSITION_EXPONENT = -10;
/** Buildings get coarser steps, since they share no corner with what is driven on, and are a third of a city. */
const BUILDING_EXPONENT = -7;
/** The longest step of a texture coordinate, on the surface. */
const UV_STEP_M = 0.015;
const MANTISSA_BITS = 24;
const MOST_MANTISSA = 2 ** (MANTISSA_BITS - 1) - 1;
const NORMAL_BITS = 8;
/** Tangents need few bits, since an error of a degree or two only turns the bumps of a normal map. */
const TANGENT_BITS = 6;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => new Uint8Array(buffer, byteOffset, byteLength);

/** One kind of data of all meshes. A view for each mesh would weigh more in JSON than its data does. */
interface AttributeStream {
  bufferView: number;
  pieces: Uint8Array[];
  byteLength: number;
  format: Omit<Encoding, 'count'>;
}

type Vertices = Pick<VertexBuffer, 'words' | 'stride' | 'count'>;

/** One attribute of every vertex, each widened to `width` numbers. */
function column({ words, stride, count }: Vertices, at: number, size: number, width = size): Float32Array {
  const values = new Float32Array(count * width);
  for (let i = 0; i < count; i++) for (let n = 0; n < size; n++) values[i * width + n] = words[i * stride + at + n];
  return values;
}

/**
 * Rounds the values in place, and returns them as the exponential filter stores them. The library's own encoder picks
 * an exponent for each mesh, which would open cracks between meshes.
 */
function toFixedPoint(values: Float32Array, finest: number): Int32Array {
  const stored = new Int32Array(values.length);
  const stepsPerUnit = 2 ** -finest;
  for (let i = 0; i < values.length; i++) {
    let exponent = finest;
    let scale = stepsPerUnit;
    for (; Math.abs(values[i] * scale) > MOST_MANTISSA && scale > 0; scale /= 2) exponent++;
    const mantissa = Math.round(values[i] * scale);
    values[i] = mantissa / scale;
    stored[i] = (exponent << MANTISSA_BITS) | (mantissa & (2 ** MANTISSA_BITS - 1));
  }
  return stored;
}

function colorBytes({ words, stride, count }: Vertices, colorAt: number): Uint32Array {
  const packed = new Uint32Array(words.buffer);
  return new Uint32Array(count).map((_, i) => packed[i * stride + colorAt]);
}

/** Writes vertices and triangles as `EXT_meshopt_compression`. */
export class Compressor {
  readonly #encoder: typeof MeshoptEncoder;
  readonly #streams = new Map<string, AttributeStream>();

  static async load(): Promise<Compressor> {
    const { MeshoptEncoder } = await import('meshoptimizer/encoder');
    await MeshoptEncoder.ready;
    return new Compressor(MeshoptEncoder);
  }

  private constructor(encoder: typeof MeshoptEncoder) {
    this.#encoder = encoder;
  }

  /** The same triangles, in the order that packs smallest. */
  ordered({ mesh, indices }: TriangleSet): TriangleSet {
    const renumbered = indices.slice();
    const [newOfOld, count] = this.#encoder.reorderMesh(renumbered, true, true);
    const oldOfNew = new Uint32Array(count);
    for (let i = 0; i < indices.length; i++) oldOfNew[newOfOld[indices[i]]] = indices[i];
    return { mesh, indices: renumbered.map((index) => oldOfNew[index]) };
  }

  /** Adds triangles to the compressed stream, and returns where an accessor finds them. */
  addTriangles(glb: GlbWriter, indices: Uint16Array | Uint32Array) {
    return this.#append(glb, 'indices', indices, { byteStride: indices.BYTES_PER_ELEMENT, mode: 'TRIANGLES' });
  }

  /** Adds positions to the compressed stream, and returns their accessor. */
  addPositions(glb: GlbWriter, vertices: Vertices, exponent = POSITION_EXPONENT): number {
    const positions = column(vertices, 0, 3);
    const stored = toFixedPoint(positions, exponent);
    return this.#add(glb, stored, 'EXPONENTIAL', {
      count: vertices.count,
      componentType: FLOAT,
      type: 'VEC3',
      ...boundsOf({ words: positions, stride: 3 }),
    });
  }

  addAttributes(glb: GlbWriter, buffer: VertexBuffer, repeatM: number, surface: Surface): Record<string, number> {
    const { count, hasUvs, tangentAt, colorAt } = buffer;
    const direction = (at: number, size: 3 | 4, bits: number) => {
      const stored = this.#encoder.encodeFilterOct(column(buffer, at, size, 4), count, 4, bits);
      return this.#add(glb, stored, 'OCTAHEDRAL', { count, componentType: BYTE, normalized: true, type: `VEC${size}` });
    };
    glb.require('KHR_mesh_quantization');
    const attributes: Record<string, number> = {
      POSITION: this.addPositions(glb, buffer, surface === 'building' ? BUILDING_EXPONENT : POSITION_EXPONENT),
      NORMAL: direction(NORMAL_AT, 3, NORMAL_BITS),
    };
    if (hasUvs) {
      const uvs = toFixedPoint(column(buffer, UV_AT, 2), Math.floor(Math.log2(UV_STEP_M / repeatM)));
      attributes.TEXCOORD_0 = this.#add(glb, uvs, 'EXPONENTIAL', { count, componentType: FLOAT, type: 'VEC2' });
    }
    if (tangentAt !== undefined) attributes.TANGENT = direction(tangentAt, 4, TANGENT_BITS);
    if (colorAt !== undefined) {
      const accessor = { count, componentType: UNSIGNED_BYTE, normalized: true, type: 'VEC4' } as const;
      attributes.COLOR_0 = this.#add(glb, colorBytes(buffer, colorAt), undefined, accessor);
    }
    return attributes;
  }

  /** Compresses all that was added to this file. Call it before the next file is begun. */
  finish(glb: GlbWriter): void {
    for (const { bufferView, pieces, byteLength, format } of this.#streams.values()) {
      const count = byteLength / format.byteStride;
      const encoded = this.#encoder.encodeGltfBuffer(joined(pieces), count, format.byteStride, format.mode);
      glb.fillEncodedView(bufferView, encoded, { count, ...format });
    }
    this.#streams.clear();
  }

  #add(glb: GlbWriter, stored: ArrayBufferView, filter: Encoding['filter'], accessor: GLTF.IAccessor): number {
    const format = { byteStride: stored.byteLength / accessor.count, mode: 'ATTRIBUTES', filter } as const;
    return glb.add('accessors', { ...this.#append(glb, accessor.type, stored, format), ...accessor });
  }

  #append(glb: GlbWriter, kind: string, data: ArrayBufferView, format: AttributeStream['format']) {
    const { byteStride, mode, filter } = format;
    const key = `${kind} ${byteStride} ${filter}`;
    let stream = this.#streams.get(key);
    if (!stream) {
      const layout = mode === 'TRIANGLES' ? { target: INDEX_TARGET } : { target: VERTEX_TARGET, byteStride };
      const bufferView = glb.add('bufferViews', { buffer: 1, byteLength: 0, ...layout });
      stream = { bufferView, pieces: [], byteLength: 0, format };
      this.#streams.set(key, stream);
    }
    const byteOffset = stream.byteLength;
    stream.pieces.push(bytesOf(data));
    stream.byteLength += data.byteLength;
    return { bufferView: stream.bufferView, byteOffset };
  }
}
