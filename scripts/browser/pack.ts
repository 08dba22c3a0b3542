/** Carries plain data with typed arrays and maps in it from Node to a page, many times faster than JSON alone. */

const ARRAYS = { Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
const ALIGNMENT = 8;
const aligned = (bytes: number) => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** The layout is the length of the JSON, the JSON, and then the arrays. */
export function pack(value: unknown): Uint8Array {
  const arrays: [offset: number, bytes: Uint8Array][] = [];
  let size = 0;
  // The holder is asked, since a Buffer has turned itself into JSON by the time a replacer sees it.
  function replace(this: Record<string, unknown>, key: string, replaced: unknown) {
    const item = this[key];
    if (item instanceof Map) return { $map: [...item] };
    if (!ArrayBuffer.isView(item)) return replaced;
    const $array = Object.entries(ARRAYS).find(([, type]) => item instanceof type)?.[0];
    const offset = size;
    arrays.push([offset, new Uint8Array(item.buffer, item.byteOffset, item.byteLength)]);
    size += aligned(item.byteLength);
    return { $array, offset, bytes: item.byteLength };
  }
  const json = new TextEncoder().encode(JSON.stringify(value, replace));
  const start = ALIGNMENT + aligned(json.length);
  const packed = new Uint8Array(start + size);
  new DataView(packed.buffer).setUint32(0, json.length);
  packed.set(json, ALIGNMENT);
  for (const [offset, bytes] of arrays) packed.set(bytes, start + offset);
  return packed;
}

export function unpack(packed: ArrayBuffer): unknown {
  const jsonLength = new DataView(packed).getUint32(0);
  const start = ALIGNMENT + aligned(jsonLength);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(packed, ALIGNMENT, jsonLength)), (_, item) => {
    if (item?.$map) return new Map(item.$map);
    if (!item?.$array) return item;
    const type = ARRAYS[item.$array as keyof typeof ARRAYS];
    return new type(packed, start + item.offset, item.bytes / type.BYTES_PER_ELEMENT);
  });
}
