import type { GLTF } from '@gltf-transform/core';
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
  readonly views: Uint8Array[];

  static async open(bytes: Uint8Array): Promise<GlbFile> {
    const { json, binary } = glbChunks(bytes);
    const decoder = json.extensionsUsed?.includes(MESHOPT)
      ? (await import('meshoptimizer/decoder')).MeshoptDecoder
      : undefined;
    await decoder?.ready;
    // Typed arrays need their data aligned, which a view into a larger buffer may not be.
    const data = binary.byteOffset % 4 === 0 ? binary : new Uint8Array(binary);
    const slice = ({ byteOffset = 0, byteLength }: GLTF.IBufferView | Packed) =>
      data.subarray(byteOffset, byteOffset + byteLength);
    const views = (json.bufferViews ?? []).map((view) => {
      const packed = view.extensions?.[MESHOPT] as Packed | undefined;
      if (!packed) return slice(view);
      const decoded = new Uint8Array(view.byteLength);
      decoder?.decodeGltfBuffer(decoded, packed.count, packed.byteStride, slice(packed), packed.mode, packed.filter);
      return decoded;
    });
    return new GlbFile(json, views);
  }

  private constructor(json: GLTF.IGLTF, views: Uint8Array[]) {
    this.json = json;
    this.views = views;
  }

  /** A copy of an accessor's numbers, with `width` of them from each element if not all. */
  read<Values extends Float32Array | Float64Array | Uint32Array>(
    index: number,
    Type: new (length: number) => Values,
    width?: number,
  ): Values {
    const { accessors = [], bufferViews = [] } = this.json;
    const { bufferView = -1, byteOffset = 0, componentType, normalized, count, type } = accessors[index];
    const [view, Stored] = [this.views[bufferView], ARRAYS[componentType as keyof typeof ARRAYS]];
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
      glb.addView(needed.has(i) ? this.views[i] : new Uint8Array(4), { byteStride });
    Object.assign(glb.lists, { nodes: [{ ...node, mesh: 0 }], meshes: [mesh], accessors, images });
    Object.assign(glb.lists, { materials: materials ?? [], textures: textures ?? [], samplers: samplers ?? [] });
    for (const name of extensionsUsed ?? [])
      if (/^KHR_(materials|texture_transform|mesh_quantization)|webp/.test(name)) glb.extensionsUsed.add(name);
    return joined(glb.finish({ nodes: [0] }));
  }
}
