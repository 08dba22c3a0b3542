/** The one source of randomness. Everything here is integer arithmetic, so every engine gives the same bits. */

const UINT32_RANGE = 2 ** 32;
const GOLDEN_RATIO_32 = 0x9e3779b9;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const MILLIMETRES_PER_M = 1000;

/** Spreads each bit of the input over all bits of the output (MurmurHash3's finaliser). */
function avalanche(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Folds a 32-bit whole number into a hash. */
export function hashInt(seed: number, value: number): number {
  return avalanche((Math.imul(seed, GOLDEN_RATIO_32) + avalanche(value + GOLDEN_RATIO_32)) | 0);
}

/** The hash of a grid cell. It does not allocate. */
export function hashCell(seed: number, column: number, row: number): number {
  return hashInt(hashInt(seed, column), row);
}

export function hashText(text: string, seed = 0): number {
  let bits = FNV_OFFSET;
  for (let i = 0; i < text.length; i++) bits = Math.imul(bits ^ text.charCodeAt(i), FNV_PRIME);
  return hashInt(seed, bits);
}

/** A seed from ids, seeds and coordinates, in order. Numbers count to the thousandth. */
export function hashOf(...parts: readonly (string | number)[]): number {
  let hash = 0;
  for (const part of parts) {
    if (typeof part === 'string') {
      hash = hashText(part, hash);
    } else {
      const whole = Math.round(part * MILLIMETRES_PER_M);
      hash = hashCell(hash, whole | 0, Math.floor(whole / UINT32_RANGE));
    }
  }
  return hash;
}

/** A hash as a number from 0 up to, but not including, 1. */
export function unitOf(hash: number): number {
  return (hash >>> 0) / UINT32_RANGE;
}

/** A seeded sequence. Its whole state is one number: `new Random(other.state)` goes on exactly as `other` would. */
export class Random {
  state: number;

  constructor(seed: number) {
    this.state = seed >>> 0;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + GOLDEN_RATIO_32) >>> 0;
    return unitOf(avalanche(avalanche(this.state)));
  }

  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  /** A whole number from 0 to `count - 1`. */
  int(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** One of the items, each as likely as the next. */
  pick<T>(items: readonly T[]): T {
    return items[this.int(items.length)];
  }

  /** Shuffles in place. */
  shuffle<T>(items: T[]): T[] {
    for (let i = items.length - 1; i > 0; i--) {
      const other = this.int(i + 1);
      [items[i], items[other]] = [items[other], items[i]];
    }
    return items;
  }
}
