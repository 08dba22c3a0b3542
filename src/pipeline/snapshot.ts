// Jobs know their inputs by identity, and a user may change a world in place. So a builder works on a copy of its own,
// which nobody changes. Each copy is compared with the last and keeps all its objects that are still equal (structural
// sharing). That also lets a world that was parsed anew reuse as much as one that was edited.

import { isSame } from '../core/collections/is-same.ts';
import type { WorldFiles } from '../world/built/built-world.ts';

/** A deep copy of JSON data. It is `old` itself if that is equal, keys in the same order, and else shares what it can. */
export function snapshotOf<Value>(value: Value, old: unknown): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return listSnapshot(value, Array.isArray(old) ? old : undefined) as Value;
  const isRecord = typeof old === 'object' && old !== null && !Array.isArray(old);
  return recordSnapshot(value as Plain, isRecord ? (old as Plain) : undefined) as Value;
}

type Plain = Record<string, unknown>;

function listSnapshot(list: readonly unknown[], old: readonly unknown[] | undefined): readonly unknown[] | undefined {
  let copy: unknown[] | undefined = old?.length === list.length ? undefined : [];
  for (let i = 0; i < list.length; i++) {
    const item = snapshotOf(list[i], old?.[i]);
    if (!copy && !Object.is(item, old?.[i])) copy = old?.slice(0, i);
    copy?.push(item);
  }
  return copy ?? old;
}

function recordSnapshot(record: Plain, old: Plain | undefined): Plain | undefined {
  const [keys, oldKeys] = [Object.keys(record), old ? Object.keys(old) : []];
  let entries: [string, unknown][] | undefined = old && oldKeys.length === keys.length ? undefined : [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const isInPlace = key === oldKeys[i];
    const before = old && (isInPlace || Object.hasOwn(old, key)) ? old[key] : undefined;
    const item = snapshotOf(record[key], before);
    if (!entries && !(isInPlace && Object.is(item, before))) entries = keys.slice(0, i).map((own) => [own, old?.[own]]);
    entries?.push([key, item]);
  }
  return entries ? Object.fromEntries(entries) : old;
}

/** A file may come as a subclass, such as Node's `Buffer`. */
const asBytes = ({ buffer, byteOffset, length }: Uint8Array) => new Uint8Array(buffer, byteOffset, length);

/** The same for files. */
export function filesSnapshot(files: WorldFiles, old: WorldFiles): WorldFiles {
  const copies = [...files].map(([name, bytes]) => {
    const before = old.get(name);
    return [name, before && isSame(before, asBytes(bytes)) ? before : new Uint8Array(bytes)] as const;
  });
  return files.size === old.size && copies.every(([name, bytes]) => old.get(name) === bytes) ? old : new Map(copies);
}
