import type { GLTF } from '@gltf-transform/core';
import { InputError } from '../../core/input/input-error.ts';
import { GENERATOR } from '../../world/document/generator.ts';

export const FLOAT = 5126;
export const BYTE = 5120;
export const UNSIGNED_BYTE = 5121;
export const SHORT = 5122;
export const UNSIGNED_SHORT = 5123;
export const UNSIGNED_INT = 5125;
export const VERTEX_TARGET = 34962;
export const INDEX_TARGET = 34963;

const MESHOPT = 'EXT_meshopt_compression';

const MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const MOST_BYTES = 2 ** 32 - 1;

const LISTS = ['nodes', 'meshes', 'materials', 'textures', 'samplers', 'images', 'accessors', 'bufferViews'] as const;
export type ListName = (typeof LISTS)[number];
type GltfLists = { [Name in ListName]: NonNullable<GLTF.IGLTF[Name]>[number][] };

/** How a compressed view is to be decoded. */
export interface Encoding {
  count: number;
  byteStride: number;
  mode: 'ATTRIBUTES' | 'TRIANGLES';
  filter?: 'OCTAHEDRAL' | 'EXPONENTIAL';
}

/** What a writer holds, as plain data. */
export interface GlbContents {
  lists: GltfLists;
  extensionsUsed: Set<string>;
  extensionsRequired: Set<string>;
  binary: Uint8Array[];
  decodedLength: number;
}

const paddingOf = (byteLength: number) => -byteLength & 3;
const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);

/** Collects a glTF's objects and its binary data. The data is never copied, so a city is held in memory once. */
export class GlbWriter {
  readonly lists = Object.fromEntries(LISTS.map((name) => [name, []])) as unknown as GltfLists;
  readonly extensionsUsed = new Set<string>();
  readonly extensionsRequired = new Set<string>();
  readonly #binary: Uint8Array[] = [];
  #byteLength = 0;
  /** The length of a second buffer, which holds nothing until compressed views are decoded into it. */
  #decodedLength = 0;

  /** Returns the object's index. */
  add<Name extends ListName>(name: Name, object: GltfLists[Name][number]): number {
    return (this.lists[name] as unknown[]).push(object) - 1;
  }

  /** Returns the index of a buffer view of the data. */
  addView(data: ArrayBufferView, layout: Pick<GLTF.IBufferView, 'byteStride' | 'target'> = {}): number {
    return this.add('bufferViews', { ...this.#append([data]), ...layout });
  }

  /** Makes a buffer view that was added empty show these pieces, one after another. */
  fillView(view: number, pieces: readonly ArrayBufferView[]): void {
    Object.assign(this.lists.bufferViews[view], this.#append(pieces));
  }

  /** Makes a buffer view that was added empty show what the data decodes to. */
  fillEncodedView(view: number, data: Uint8Array, encoding: Encoding): void {
    const byteOffset = this.#decodedLength;
    const byteLength = encoding.count * encoding.byteStride;
    this.#decodedLength += byteLength + paddingOf(byteLength);
    this.require(MESHOPT);
    const extensions = { [MESHOPT]: { ...this.#append([data]), ...encoding } };
    Object.assign(this.lists.bufferViews[view], { buffer: 1, byteOffset, byteLength, extensions });
  }

  get contents(): GlbContents {
    const { lists, extensionsUsed, extensionsRequired } = this;
    return { lists, extensionsUsed, extensionsRequired, binary: this.#binary, decodedLength: this.#decodedLength };
  }

  /** Takes over another writer's data, views and extensions. Returns the index of the first view. */
  addViewsOf({ lists, extensionsUsed, extensionsRequired, binary, decodedLength }: GlbContents): number {
    const first = this.lists.bufferViews.length;
    for (const view of lists.bufferViews) {
      const encoded = view.extensions?.[MESHOPT] as { byteOffset: number } | undefined;
      if (encoded) encoded.byteOffset += this.#byteLength;
      view.byteOffset = (view.byteOffset ?? 0) + (encoded ? this.#decodedLength : this.#byteLength);
      this.add('bufferViews', view);
    }
    for (const piece of binary) {
      this.#binary.push(piece);
      this.#byteLength += piece.length;
    }
    this.#decodedLength += decodedLength;
    for (const name of extensionsUsed) this.extensionsUsed.add(name);
    for (const name of extensionsRequired) this.extensionsRequired.add(name);
    return first;
  }

  require(extension: string): void {
    this.extensionsUsed.add(extension);
    this.extensionsRequired.add(extension);
  }

  #append(pieces: readonly ArrayBufferView[]) {
    const byteLength = pieces.reduce((sum, piece) => sum + piece.byteLength, 0);
    const place = { buffer: 0, byteOffset: this.#byteLength, byteLength };
    for (const piece of pieces) this.#binary.push(new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength));
    if (paddingOf(byteLength) > 0) this.#binary.push(new Uint8Array(paddingOf(byteLength)));
    this.#byteLength += byteLength + paddingOf(byteLength);
    return place;
  }

  /** The file, as pieces to be written one after another. */
  finish(scene: Partial<GLTF.IScene>, copyright?: string): Uint8Array[] {
    const lists = {
      extensionsUsed: [...this.extensionsUsed],
      extensionsRequired: [...this.extensionsRequired],
      scenes: [scene],
      ...this.lists,
      buffers: [
        { byteLength: this.#byteLength },
        { byteLength: this.#decodedLength, extensions: { [MESHOPT]: { fallback: true } } },
      ].filter(({ byteLength }) => byteLength > 0),
    };
    const filled = Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
    const asset = { generator: GENERATOR, version: '2.0', copyright };
    const json = new TextEncoder().encode(JSON.stringify({ asset, scene: 0, ...filled }));
    const spaces = new TextEncoder().encode(' '.repeat(paddingOf(json.length)));
    const jsonBytes = json.length + spaces.length;
    const binaryBytes = this.#byteLength > 0 ? CHUNK_HEADER_BYTES + this.#byteLength : 0;
    const totalBytes = HEADER_BYTES + CHUNK_HEADER_BYTES + jsonBytes + binaryBytes;
    if (totalBytes > MOST_BYTES) {
      throw new InputError({
        cause: 'The world is beyond the 4 GB that a GLB can hold.',
        cure: 'Split it, with --split.',
      });
    }
    const head = [words(MAGIC, 2, totalBytes, jsonBytes, JSON_CHUNK), json, spaces];
    return binaryBytes > 0 ? [...head, words(this.#byteLength, BINARY_CHUNK), ...this.#binary] : head;
  }
}
