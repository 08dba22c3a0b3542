import type { GLTF } from '@gltf-transform/core';
import type { MeshoptDecoder } from 'meshoptimizer/decoder';
import { joined } from '../../core/input/bytes.ts';
import { type Encoding, GlbWriter } from '../../export/gltf/glb-writer.ts';
import { glbChunks } from '../../world/built/glb-scene.ts';

const MESHOPT = 'EXT_meshopt_compression';
const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};
/** The value that stands for 1 in a normalized accessor. */
const FULL: Record<number, number> = { 5120: 0x7f, 5121: 0xff, 5122: 0x7fff, 5123: 0xffff };
const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

type Packed = Encoding & { byteOffset?: number; byteLength: number };

/** The data of a GLB that we wrote, compressed or not. */
export class GlbFile {
  readonly json: GLTF.IGLTF;
  readonly #data: Uint8Array;
  readonly #decoder: typeof MeshoptDecoder | undefined;
  readonly #decoded = new Map<number, Uint8Array>();

  static async open(bytes: Uint8Array): Promise<GlbFile> {
    const { json, binary } = glbChunks(bytes);
    const decoder = json.extensionsUsed?.includes(MESHOPT)
      ? (await import('meshoptimizer/decoder')).MeshoptDecoder
      : undefined;
    await decoder?.ready;
    // Typed arrays need their data aligned, which a view into a larger buffer may not be.
    return new GlbFile(json, binary.byteOffset % 4 === 0 ? binary : new Uint8Array(binary), decoder);
  }

  private constructor(json: GLTF.IGLTF, data: Uint8Array, decoder?: typeof MeshoptDecoder) {
    [this.json, this.#data, this.#decoder] = [json, data, decoder];
  }

  /** The bytes of a buffer view. One that is compressed is decoded, and kept until `forget`. */
  view(index: number): Uint8Array {
    const view = (this.json.bufferViews ?? [])[index];
    const packed = view.extensions?.[MESHOPT] as Packed | undefined;
    const { byteOffset = 0, byteLength } = packed ?? view;
    const stored = this.#data.subarray(byteOffset, byteOffset + byteLength);
    if (packed && !this.#decoded.has(index)) {
      const decoded = new Uint8Array(view.byteLength);
      this.#decoder?.decodeGltfBuffer(decoded, packed.count, packed.byteStride, stored, packed.mode, packed.filter);
      this.#decoded.set(index, decoded);
    }
    return this.#decoded.get(index) ?? stored;
  }

  forget(): void {
    this.#decoded.clear();
  }

  /** A copy of an accessor's numbers, with `width` of them from each element if not all. */
  read<Values extends Float32Array | Float64Array | Uint32Array>(
    index: number,
    Type: new (length: number) => Values,
    width?: number,
  ): Values {
    const { accessors = [], bufferViews = [] } = this.json;
    const { bufferView = -1, byteOffset = 0, componentType, normalized, count, type } = accessors[index];
    const [view, Stored] = [this.view(bufferView), ARRAYS[componentType as keyof typeof ARRAYS]];
    const size = Stored.BYTES_PER_ELEMENT;
    const stored = new Stored(
      view.buffer as ArrayBuffer,
      view.byteOffset + byteOffset,
      Math.floor((view.length - byteOffset) / size),
    );
    const stride = (bufferViews[bufferView].byteStride ?? WIDTHS[type] * size) / size;
    const [taken, full] = [width ?? WIDTHS[type], normalized ? FULL[componentType] : 1];
    const values = new Type(count * taken);
    for (let i = 0; i < count; i++)
      for (let n = 0; n < taken; n++) values[i * taken + n] = stored[i * stride + n] / full;
    return values;
  }

  /** A GLB whose scene is this one node, which must use no compressed data. It has only the data that it needs. */
  withOnly(node: GLTF.INode & { mesh: number }): Uint8Array {
    const {
      meshes = [],
      accessors = [],
      bufferViews = [],
      images = [],
      materials,
      textures,
      samplers,
      extensionsUsed,
    } = this.json;
    const mesh = meshes[node.mesh];
    const used = mesh.primitives.flatMap(({ indices, attributes, targets = [] }) => [
      indices,
      ...[attributes, ...targets].flatMap(Object.values),
    ]);
    const holders = used.flatMap((i) => [accessors[i], accessors[i]?.sparse?.indices, accessors[i]?.sparse?.values]);
    const needed = new Set([...holders, ...images].map((holder) => holder?.bufferView));
    const glb = new GlbWriter();
    for (const [i, { byteStride }] of bufferViews.entries())
      glb.addView(needed.has(i) ? this.view(i) : new Uint8Array(4), { byteStride });
    Object.assign(glb.lists, { nodes: [{ ...node, mesh: 0 }], meshes: [mesh], accessors, images });
    Object.assign(glb.lists, { materials: materials ?? [], textures: textures ?? [], samplers: samplers ?? [] });
    for (const name of extensionsUsed ?? [])
      if (/^KHR_(materials|texture_transform|mesh_quantization)|webp/.test(name)) glb.extensionsUsed.add(name);
    return joined(glb.finish({ nodes: [0] }));
  }
}
