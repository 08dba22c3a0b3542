import { haveSameBytes } from '../snapshot.ts';

/** The output of one job. */
export interface Cached {
  key: string;
  /** The stage and id of the job that made it. */
  place: string;
  output: unknown;
  holders: number;
  /** Measured when it is first let go. */
  bytes?: number;
}

/**
 * The outputs of jobs, by the hash of what they were made from. One that somebody holds is always kept. The others
 * are kept within a budget, and the least recently used is dropped first.
 */
export class JobCache {
  readonly #budgetBytes: number;
  readonly #byKey = new Map<string, Cached>();
  readonly #latestByPlace = new Map<string, Cached>();
  /** Those that nobody holds, the least recently used first. */
  readonly #spare = new Set<Cached>();
  #spareBytes = 0;

  constructor(budgetBytes: number) {
    if (!(budgetBytes >= 0)) throw new RangeError(`A budget is a number of bytes from 0 up, not ${budgetBytes}.`);
    this.#budgetBytes = budgetBytes;
  }

  get(key: string): Cached | undefined {
    return this.#byKey.get(key);
  }

  /** Stores an output, which the caller then holds. What is equal to the last output at its place keeps its identity. */
  add(key: string, place: string, fresh: unknown): Cached {
    const last = this.#latestByPlace.get(place);
    const cached = { key, place, output: last ? withOldObjects(fresh, last.output) : fresh, holders: 1 };
    this.#byKey.set(key, cached);
    this.#latestByPlace.set(place, cached);
    return cached;
  }

  hold(cached: Cached): void {
    if (cached.holders++ > 0) return;
    this.#spare.delete(cached);
    this.#spareBytes -= cached.bytes ?? 0;
    this.#latestByPlace.set(cached.place, cached);
  }

  release(held: Iterable<Cached>): void {
    for (const cached of held) {
      if (--cached.holders > 0) continue;
      cached.bytes ??= bytesOf(cached);
      this.#spare.add(cached);
      this.#spareBytes += cached.bytes;
    }
    for (const oldest of this.#spare) {
      if (this.#spareBytes <= this.#budgetBytes) break;
      this.#spare.delete(oldest);
      this.#spareBytes -= oldest.bytes ?? 0;
      this.#byKey.delete(oldest.key);
      if (this.#latestByPlace.get(oldest.place) === oldest) this.#latestByPlace.delete(oldest.place);
    }
  }
}

const BYTES = { word: 8, object: 32, typedArray: 160 };
/** A longer list is judged by this many of its items. */
const MOST_SAMPLES = 16;

/** About what plain data takes in V8. What is shared counts each time it is met, which errs on the safe side. */
function bytesOf(value: unknown): number {
  if (typeof value === 'string') return BYTES.word + value.length;
  if (typeof value !== 'object' || value === null) return BYTES.word;
  if (ArrayBuffer.isView(value)) return BYTES.typedArray + value.byteLength;
  let bytes = BYTES.object;
  if (Array.isArray(value)) {
    const stride = Math.ceil(value.length / MOST_SAMPLES);
    for (let i = 0; i < value.length; i += stride) bytes += Math.min(stride, value.length - i) * bytesOf(value[i]);
  } else if (Symbol.iterator in value) for (const item of value as Iterable<unknown>) bytes += bytesOf(item);
  else for (const item of Object.values(value)) bytes += BYTES.word + bytesOf(item);
  return bytes;
}

/** This reaches a part or a lane in a list of a record within an output. */
const SHARED_DEPTH = 3;

type Plain = Record<string, unknown>;

const isRecord = (value: unknown): value is Plain => typeof value === 'object' && value?.constructor === Object;

/** It compares directly and stops at the first difference, which costs much less than hashing both sides. */
function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === b || !a || !b) return Object.is(a, b);
  if (a.constructor !== b.constructor) return false;
  if (ArrayBuffer.isView(a)) return haveSameBytes(a, b as ArrayBufferView);
  if (Array.isArray(a))
    return a.length === (b as unknown[]).length && a.every((item, i) => isSame(item, (b as unknown[])[i]));
  if (a instanceof Map || a instanceof Set) return isSame([...a], [...(b as Set<unknown>)]);
  if (!isRecord(a)) return false;
  const others = Object.keys(b);
  let count = 0;
  for (const key in a) if (key !== others[count++] || !isSame(a[key], (b as Plain)[key])) return false;
  return count === others.length;
}

/**
 * Structural sharing: the same content as `fresh`, made of the objects of `old` wherever they are equal. An item of a
 * list is compared with those at its place from the start and from the end, so one gap or insertion does no harm.
 */
function withOldObjects(fresh: unknown, old: unknown, depth = 0): unknown {
  if (isSame(fresh, old)) return old;
  if (depth === SHARED_DEPTH) return fresh;
  if (Array.isArray(fresh) && Array.isArray(old)) {
    const shift = old.length - fresh.length;
    const items = fresh.map((item, i) =>
      shift !== 0 && isSame(item, old[i + shift]) ? old[i + shift] : withOldObjects(item, old[i], depth + 1),
    );
    return items.every((item, i) => item === fresh[i]) ? fresh : items;
  }
  if (!isRecord(fresh) || !isRecord(old)) return fresh;
  const entries = Object.entries(fresh).map(([key, item]) => [key, withOldObjects(item, old[key], depth + 1)] as const);
  return entries.every(([key, item]) => item === fresh[key]) ? fresh : Object.fromEntries(entries);
}
