import { contentHash } from '../../core/collections/content-hash.ts';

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

/** About what plain data takes in V8. What is shared counts each time it is met, which errs on the safe side. */
function bytesOf(value: unknown): number {
  if (typeof value === 'string') return BYTES.word + value.length;
  if (typeof value !== 'object' || value === null) return BYTES.word;
  if (ArrayBuffer.isView(value)) return BYTES.typedArray + value.byteLength;
  let bytes = BYTES.object;
  if (Symbol.iterator in value) for (const item of value as Iterable<unknown>) bytes += bytesOf(item);
  else for (const item of Object.values(value)) bytes += BYTES.word + bytesOf(item);
  return bytes;
}

/** This reaches a part or a lane in a list of a record within an output. */
const SHARED_DEPTH = 3;

const isListOrRecord = (value: unknown): value is object =>
  Array.isArray(value) || (typeof value === 'object' && value?.constructor === Object);

/** Structural sharing: the same content as `fresh`, made of the objects of `old` wherever they are equal. */
function withOldObjects(fresh: unknown, old: unknown): unknown {
  if (!isListOrRecord(fresh) || !isListOrRecord(old)) return fresh;
  if (contentHash(fresh) === contentHash(old)) return old;
  const byHash = new Map<string, object>();
  const index = (value: unknown, depth: number) => {
    if (!isListOrRecord(value)) return;
    byHash.set(contentHash(value), value);
    if (depth < SHARED_DEPTH) for (const item of Object.values(value)) index(item, depth + 1);
  };
  const share = (value: unknown, depth: number): unknown => {
    if (!isListOrRecord(value)) return value;
    const hash = contentHash(value);
    const known = byHash.get(hash);
    if (known || depth === SHARED_DEPTH) return known ?? value;
    let copy: object | undefined;
    for (const [key, item] of Object.entries(value)) {
      const shared = share(item, depth + 1);
      if (Object.is(shared, item)) continue;
      copy ??= Array.isArray(value) ? [...value] : { ...value };
      Reflect.set(copy, key, shared);
    }
    byHash.set(hash, copy ?? value);
    return copy ?? value;
  };
  index(old, 0);
  return share(fresh, 0);
}
