import { createHash } from 'node:crypto';

const known = new WeakMap<object, string>();
const sha1 = (data: string | Uint8Array) => createHash('sha1').update(data).digest('base64');

/** A name for plain data that is the same for equal content. Objects are hashed once, so none may be changed in place. */
export function contentHash(value: object): string {
  let hash = known.get(value);
  hash ??= ArrayBuffer.isView(value)
    ? sha1(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
    : sha1(textOf(value));
  known.set(value, hash);
  return hash;
}

function textOf(value: object): string {
  const plain = value instanceof Map || value instanceof Set ? [...value] : value;
  return JSON.stringify(plain, (_, item) => {
    if (typeof item === 'function') throw new TypeError('A function is not plain data.');
    const isRemembered = ArrayBuffer.isView(item) || item instanceof Map || item instanceof Set || item?.length > 8;
    if (item !== plain && typeof item === 'object' && isRemembered) return contentHash(item);
    return item === Infinity || item === -Infinity ? `${item}` : item;
  });
}
