import { groupBy } from '../../core/collections/group-by.ts';

/** Whether two values of plain data and typed arrays are equal, each number to within `tolerance`. */
export function isSame(a: unknown, b: unknown, tolerance = 0): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= tolerance;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (isList(a) && isList(b)) {
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !isSame(a[i], b[i], tolerance)) return false;
    return true;
  }
  const [first, second] = [a, b] as Record<string, unknown>[];
  for (const key in first) if (!isSame(first[key], second[key], tolerance)) return false;
  for (const key in second) if (first[key] === undefined && second[key] !== undefined) return false;
  return true;
}

const isList = (value: object): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/** `items`, with each that equals one of `old` replaced by that very object. Only those of one key are compared. */
export function reusing<T>(old: readonly T[], items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const spares = groupBy(old, keyOf);
  return items.map((item) => {
    const own = spares.get(keyOf(item)) ?? [];
    const index = own.findIndex((spare) => isSame(spare, item));
    return index < 0 ? item : own.splice(index, 1)[0];
  });
}
