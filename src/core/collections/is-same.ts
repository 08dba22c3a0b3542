type Plain = Record<string, unknown>;

/**
 * Whether two pieces of plain data have the same content, keys in the same order. It skips the objects that both share and
 * stops at the first difference, which costs much less than hashing either.
 */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === b || !a || !b) return Object.is(a, b);
  if (Array.isArray(a)) return Array.isArray(b) && haveSameItems(a, b);
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (ArrayBuffer.isView(a)) return haveSameBytes(a, b as ArrayBufferView);
  if (a instanceof Map || a instanceof Set) return haveSameItems([...a], [...(b as Set<unknown>)]);
  const others = Object.keys(b);
  let count = 0;
  for (const key in a) if (key !== others[count++] || !isSame((a as Plain)[key], (b as Plain)[key])) return false;
  return count === others.length;
}

function haveSameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i]) && !isSame(a[i], b[i])) return false;
  return true;
}

function haveSameBytes(a: ArrayBufferView, b: ArrayBufferView): boolean {
  const count = a.byteLength;
  if (count !== b.byteLength) return false;
  const first = new DataView(a.buffer, a.byteOffset, count);
  const second = new DataView(b.buffer, b.byteOffset, count);
  let at = 0;
  while (at + 4 <= count && first.getInt32(at, true) === second.getInt32(at, true)) at += 4;
  while (at < count && first.getUint8(at) === second.getUint8(at)) at++;
  return at === count;
}
