import { isSame } from '../../core/collections/is-same.ts';

/** One job, and its output once it has been made. */
export interface Cached {
  /** The stage and id of the job. */
  place: string;
  /** All that the output depends on. */
  essence: unknown;
  context: unknown;
  isMade: boolean;
  output: unknown;
  holders: number;
  /** Measured when it is first let go. */
  bytes: number;
}

/**
 * The outputs of jobs, by their place and what they were made from. Inputs are compared and not hashed: after an edit they
 * are mostly the same objects as before, which need no look inside. An output that somebody holds is always kept. The
 * others are kept within a budget, and the least recently used is dropped first.
 */
export class JobCache {
  readonly #budgetBytes: number;
  /** At each place, the most recently used comes last. */
  readonly #byPlace = new Map<string, Cached[]>();
  /** Those that nobody holds, the least recently used first. */
  readonly #spare = new Set<Cached>();
  #spareBytes = 0;

  constructor(budgetBytes: number) {
    if (!(budgetBytes >= 0)) throw new RangeError(`A budget is a number of bytes from 0 up, not ${budgetBytes}.`);
    this.#budgetBytes = budgetBytes;
  }

  /** The entry of a job. A new one is held by the caller, who must `fill` and `release` it, or else `drop` it. */
  entryOf(place: string, essence: unknown, context: unknown): Cached {
    const known = this.#byPlace.get(place) ?? [];
    for (let i = known.length - 1; i >= 0; i--) {
      const cached = known[i];
      if (!isSame(cached.context, context) || !isSame(cached.essence, essence)) continue;
      // The newer objects are those that the next build will bring, and the older ones can then be collected.
      cached.essence = essence;
      cached.context = context;
      if (i < known.length - 1) known.push(...known.splice(i, 1));
      return cached;
    }
    const cached = { place, essence, context, isMade: false, output: undefined, holders: 1, bytes: 0 };
    this.#byPlace.set(place, known.concat(cached));
    return cached;
  }

  /** Stores an output. What is equal to the last output at its place keeps its identity. */
  fill(cached: Cached, fresh: unknown): void {
    const last = this.#byPlace.get(cached.place)?.findLast(({ isMade }) => isMade);
    cached.output = last ? withOldObjects(fresh, last.output) : fresh;
    cached.isMade = true;
  }

  drop(cached: Cached): void {
    const others = this.#byPlace.get(cached.place)?.filter((other) => other !== cached) ?? [];
    if (others.length > 0) this.#byPlace.set(cached.place, others);
    else this.#byPlace.delete(cached.place);
  }

  hold(cached: Cached): void {
    if (cached.holders++ > 0) return;
    this.#spare.delete(cached);
    this.#spareBytes -= cached.bytes;
  }

  release(held: Iterable<Cached>): void {
    for (const cached of held) {
      if (--cached.holders > 0) continue;
      cached.bytes ||= bytesOf(cached.output, Infinity) + bytesOf(cached.essence, OWN_INPUT_DEPTH);
      this.#spare.add(cached);
      this.#spareBytes += cached.bytes;
    }
    for (const oldest of this.#spare) {
      if (this.#spareBytes <= this.#budgetBytes) break;
      this.#spare.delete(oldest);
      this.#spareBytes -= oldest.bytes;
      this.drop(oldest);
    }
  }
}

/** What lies deeper in an input is the world's, or the output of another job, which is counted there. */
const OWN_INPUT_DEPTH = 3;
const BYTES = { word: 8, object: 32, typedArray: 160 };
/** A longer list is judged by this many of its items. */
const MOST_SAMPLES = 6;

/** About what plain data takes in V8. What is shared counts each time it is met, which errs on the safe side. */
function bytesOf(value: unknown, depth: number): number {
  if (typeof value === 'string') return BYTES.word + value.length;
  if (typeof value !== 'object' || value === null || depth === 0) return BYTES.word;
  if (ArrayBuffer.isView(value)) return BYTES.typedArray + value.byteLength;
  const items = Array.isArray(value) ? value : Symbol.iterator in value ? [...(value as Set<unknown>)] : undefined;
  let bytes = BYTES.object;
  if (items) {
    const stride = Math.ceil(items.length / MOST_SAMPLES);
    for (let i = 0; i < items.length; i += stride)
      bytes += Math.min(stride, items.length - i) * bytesOf(items[i], depth - 1);
  } else for (const item of Object.values(value)) bytes += BYTES.word + bytesOf(item, depth - 1);
  return bytes;
}

/** This reaches a part or a lane in a list of a record within an output. */
const SHARED_DEPTH = 3;

type Plain = Record<string, unknown>;

const isRecord = (value: unknown): value is Plain => typeof value === 'object' && value?.constructor === Object;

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
