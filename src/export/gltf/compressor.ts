import type { MeshoptEncoder } from 'meshoptimizer/encoder';
import { joined } from '../../core/input/bytes.ts';
import type { Surface } from '../../world/built/mesh.ts';
import { BYTE, FLOAT, type GlbWriter } from './glb-writer.ts';
import type { TriangleSet } from './tiles.ts';
import type { Stored, Stream } from './vertex-encoder.ts';
import { VertexEncoder } from './vertex-encoder.ts';

/** Places are whole steps of 2⁻¹⁰ m from the world's origin, so a corner is rounded alike in every mesh that has it. */
const POSITION_EXPONENT = -10;
/** Heights get finer steps, since a fast car feels a millimetre. */
const HEIGHT_EXPONENT = -12;
/** Buildings get coarser steps, since they share no corner with what is driven on, and are a third of a city. */
const BUILDING_EXPONENT = -7;
/** The longest step of a texture coordinate, on the surface. */
const UV_STEP_M = 0.015;
const MANTISSA_BITS = 24;
const MOST_MANTISSA = 2 ** (MANTISSA_BITS - 1) - 1;
const NORMAL_BITS = 8;
/** Tangents need few bits, since an error of a degree or two only turns the bumps of a normal map. */
const TANGENT_BITS = 6;

/**
 * Rounds the values in place, and returns them as the exponential filter stores them. The library's own encoder picks
 * an exponent for each mesh, which would open cracks between meshes. The exponents in `finest` take turns.
 */
function toFixedPoint(values: Float32Array, ...finest: number[]): Int32Array {
  const stored = new Int32Array(values.length);
  const stepsPerUnit = finest.map((exponent) => 2 ** -exponent);
  for (let i = 0; i < values.length; i++) {
    let exponent = finest[i % finest.length];
    let scale = stepsPerUnit[i % finest.length];
    for (; Math.abs(values[i] * scale) > MOST_MANTISSA && scale > 0; scale /= 2) exponent++;
    const mantissa = Math.round(values[i] * scale);
    values[i] = mantissa / scale;
    stored[i] = (exponent << MANTISSA_BITS) | (mantissa & (2 ** MANTISSA_BITS - 1));
  }
  return stored;
}

/** Writes vertices and triangles as `EXT_meshopt_compression`. */
export class Compressor extends VertexEncoder {
  readonly #encoder: typeof MeshoptEncoder;

  static async load(): Promise<Compressor> {
    const { MeshoptEncoder } = await import('meshoptimizer/encoder');
    await MeshoptEncoder.ready;
    return new Compressor(MeshoptEncoder);
  }

  private constructor(encoder: typeof MeshoptEncoder) {
    super(true);
    this.#encoder = encoder;
  }

  /** The same triangles, in the order that packs smallest. */
  override ordered({ mesh, indices }: TriangleSet): TriangleSet {
    const renumbered = indices.slice();
    const [newOfOld, count] = this.#encoder.reorderMesh(renumbered, true, true);
    const oldOfNew = new Uint32Array(count);
    for (let i = 0; i < indices.length; i++) oldOfNew[newOfOld[indices[i]]] = indices[i];
    return { mesh, indices: renumbered.map((index) => oldOfNew[index]) };
  }

  protected override storePositions(positions: Float32Array, surface: Surface): Stored {
    const exponents =
      surface === 'building' ? [BUILDING_EXPONENT] : [POSITION_EXPONENT, HEIGHT_EXPONENT, POSITION_EXPONENT];
    const data = toFixedPoint(positions, ...exponents);
    return { data, componentType: FLOAT, filter: 'EXPONENTIAL' };
  }

  protected override storeDirections(vectors: Float32Array, size: 3 | 4): Stored {
    const count = vectors.length / size;
    const wide = new Float32Array(count * 4);
    for (let i = 0; i < count; i++)
      for (let axis = 0; axis < size; axis++) wide[i * 4 + axis] = vectors[i * size + axis];
    const data = this.#encoder.encodeFilterOct(wide, count, 4, size === 3 ? NORMAL_BITS : TANGENT_BITS);
    return { data, componentType: BYTE, filter: 'OCTAHEDRAL' };
  }

  protected override storeUvs(uvs: Float32Array, repeatM: number): Stored {
    const data = toFixedPoint(uvs, Math.floor(Math.log2(UV_STEP_M / repeatM)));
    return { data, componentType: FLOAT, filter: 'EXPONENTIAL' };
  }

  protected override write(glb: GlbWriter, { bufferView, pieces, byteLength, format }: Stream): void {
    const count = byteLength / format.byteStride;
    const encoded = this.#encoder.encodeGltfBuffer(joined(pieces), count, format.byteStride, format.mode);
    glb.fillEncodedView(bufferView, encoded, { count, ...format });
  }
}
