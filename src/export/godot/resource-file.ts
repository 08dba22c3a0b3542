// Godot's binary format for resources, as `core/io/resource_format_binary.cpp` reads it. Such a file needs no import.

import { zlibSync } from 'fflate';
import { listOf } from '../../core/collections/group-by.ts';
import { memoized } from '../../core/collections/memoized.ts';
import { joined } from '../../core/input/bytes.ts';

/** The numbers by which a file names the types of its values. */
// biome-ignore format: a table
const TAGS = {
  null: 1, bool: 2, String: 5, Vector2: 10, Vector3: 12, AABB: 15, Transform3D: 17, Color: 20, Object: 24, Dictionary: 26,
  Array: 30, PackedByteArray: 31, PackedInt32Array: 32, PackedFloat32Array: 33, PackedStringArray: 34,
  PackedVector3Array: 35, int: 40, float: 41, PackedFloat64Array: 49,
};
const [INNER_OBJECT, OUTER_OBJECT] = [2, 3];
/** The oldest Godot that reads the file, and the version of the format. */
const VERSIONS = [4, 4, 6];
/** Inner resources have names, which stay the same from one build to the next. */
const NAMED_IDS = 1;
const RESERVED_WORDS = 11;
const DEFLATE = 1;
const BLOCK_BYTES = 2 ** 16;

/** A value whose type JavaScript cannot tell from its own. */
export class Typed {
  readonly pieces: Uint8Array[];

  constructor(...pieces: Uint8Array[]) {
    this.pieces = pieces;
  }
}

/** A resource inside the file. Its `id` is unique there. */
export class Resource {
  readonly type: string;
  readonly id: string;
  readonly properties: Properties;

  constructor(type: string, id: string, properties: Properties) {
    [this.type, this.id, this.properties] = [type, id, properties];
  }
}

/** A resource in another file. Its path starts at the build folder, or with `res://`. */
export class Link {
  readonly type: string;
  readonly path: string;

  constructor(type: string, path: string) {
    [this.type, this.path] = [type, path];
  }
}

/** A number is a `float`, and a bigint is an `int`. */
export type Variant =
  | null
  | boolean
  | number
  | bigint
  | string
  | Typed
  | Resource
  | Link
  | Uint8Array
  | Int32Array
  | Float32Array
  | Float64Array
  | readonly Variant[]
  | ReadonlyMap<bigint, Variant>
  | Properties;

/** Those that are undefined are left out. */
export interface Properties {
  [name: string]: Variant | undefined;
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer, byteOffset, byteLength);
const words = (...values: number[]) => bytesOf(Uint32Array.from(values));
const encoder = new TextEncoder();
const lengthOf = (pieces: readonly Uint8Array[]) => pieces.reduce((sum, { length }) => sum + length, 0);

function text(value: string): Uint8Array {
  const letters = encoder.encode(`${value}\0`);
  return joined([words(letters.length), letters]);
}

/** A `Transform3D` is the three rows of its basis and then its origin. An `AABB` is its least corner and its size. */
export const floats = (type: 'Vector2' | 'Vector3' | 'AABB' | 'Transform3D' | 'Color', values: readonly number[]) =>
  new Typed(words(TAGS[type]), bytesOf(Float32Array.from(values)));

export const vectors = (values: Float32Array) =>
  new Typed(words(TAGS.PackedVector3Array, values.length / 3), bytesOf(values));

export const strings = (values: readonly string[]) =>
  new Typed(words(TAGS.PackedStringArray, values.length), joined(values.map(text)));

export const givenIn = (properties: Properties) =>
  Object.entries(properties).filter((entry): entry is [string, Variant] => entry[1] !== undefined);

function packedTagOf(value: ArrayBufferView): number {
  if (value instanceof Uint8Array) return TAGS.PackedByteArray;
  if (value instanceof Int32Array) return TAGS.PackedInt32Array;
  return value instanceof Float32Array ? TAGS.PackedFloat32Array : TAGS.PackedFloat64Array;
}

/** Gathers the tables and the resources of one file. */
class Contents {
  readonly names: string[] = [];
  readonly links: Link[] = [];
  /** Each comes after all that it refers to, so the file's own resource is the last. */
  readonly resources: { id: string; bytes: Uint8Array }[] = [];
  readonly #nameAt = memoized((name: string) => this.names.push(name) - 1);

  readonly add = memoized(({ type, id, properties }: Resource): number => {
    const given = givenIn(properties);
    const out = [text(type), words(given.length)];
    for (const [name, value] of given) {
      out.push(words(this.#nameAt(name)));
      this.#write(value, out);
    }
    return this.resources.push({ id, bytes: joined(out) }) - 1;
  });

  #linkAt(link: Link): number {
    const known = this.links.findIndex(({ path }) => path === link.path);
    return known < 0 ? this.links.push(link) - 1 : known;
  }

  #write(value: Variant, out: Uint8Array[]): void {
    if (value === null) out.push(words(TAGS.null));
    else if (typeof value === 'boolean') out.push(words(TAGS.bool, Number(value)));
    else if (typeof value === 'number') out.push(words(TAGS.float), bytesOf(Float64Array.of(value)));
    else if (typeof value === 'bigint') out.push(words(TAGS.int), bytesOf(BigInt64Array.of(value)));
    else if (typeof value === 'string') out.push(words(TAGS.String), text(value));
    else if (value instanceof Typed) out.push(...value.pieces);
    else if (value instanceof Resource) out.push(words(TAGS.Object, INNER_OBJECT, this.add(value)));
    else if (value instanceof Link) out.push(words(TAGS.Object, OUTER_OBJECT, this.#linkAt(value)));
    else if (ArrayBuffer.isView(value))
      out.push(words(packedTagOf(value), value.length), bytesOf(value), new Uint8Array(-value.byteLength & 3));
    else if (Array.isArray(value)) {
      out.push(words(TAGS.Array, value.length));
      for (const item of value) this.#write(item, out);
    } else {
      const entries = value instanceof Map ? [...value] : givenIn(value as Properties);
      out.push(words(TAGS.Dictionary, entries.length));
      for (const entry of entries) for (const half of entry) this.#write(half, out);
    }
  }
}

function compressed(plain: Uint8Array): Uint8Array {
  const blocks = listOf(Math.floor(plain.length / BLOCK_BYTES) + 1, (i) =>
    zlibSync(plain.subarray(i * BLOCK_BYTES, (i + 1) * BLOCK_BYTES), { level: 1 }),
  );
  const [mark, sizes] = [encoder.encode('RSCC'), bytesOf(Uint32Array.from(blocks, ({ length }) => length))];
  return joined([mark, words(DEFLATE, BLOCK_BYTES, plain.length), sizes, ...blocks, mark]);
}

/** `folder` is the `res://` path of the build folder, with its last slash. Godot misreads relative paths in binary files. */
export function resourceFile(folder: string, type: string, properties: Properties): Uint8Array {
  const contents = new Contents();
  contents.add(new Resource(type, 'main', properties));
  const { names, links, resources } = contents;
  const head = [
    ...[words(0, 0, ...VERSIONS), text(type), words(0, 0, NAMED_IDS, -1, -1), new Uint8Array(4 * RESERVED_WORDS)],
    ...[words(names.length), ...names.map(text), words(links.length)],
    ...links.flatMap((link) => [
      text(link.type),
      text(link.path.startsWith('res://') ? link.path : folder + link.path),
    ]),
    words(resources.length),
  ];
  const ids = resources.map(({ id }) => text(`local://${id.replaceAll('-', '__')}`));
  let offset = lengthOf(head) + lengthOf(ids) + BigUint64Array.BYTES_PER_ELEMENT * ids.length;
  for (const [i, { bytes }] of resources.entries()) {
    head.push(ids[i], bytesOf(BigUint64Array.of(BigInt(offset))));
    offset += bytes.length;
  }
  return compressed(joined([...head, ...resources.map(({ bytes }) => bytes), encoder.encode('RSRC')]));
}
