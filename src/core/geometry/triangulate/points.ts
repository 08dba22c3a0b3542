import { orient2d } from 'robust-predicates';

/** Cells are this many merge distances wide, so that nearly every look-up reads one cell. */
const CELL = 64;
/** Keeps round coordinates off the borders of cells. */
const CELL_SHIFT = 0.371;

/** Plan points of which no two that are kept lie within `mergeM` of each other. */
export class DistinctPoints {
  /** x, z pairs of every point added, merged ones included. */
  readonly coords: number[] = [];
  /** The indices of the points that were not merged onto another. */
  readonly kept: number[] = [];
  readonly #mergeM: number;
  readonly #heads: Int32Array;
  readonly #chain: number[] = [];

  constructor(mergeM: number, expected: number) {
    this.#mergeM = mergeM;
    this.#heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * expected + 64))).fill(-1);
  }

  /** The first kept point within the merge distance, or -1. */
  find(x: number, z: number): number {
    const reach = this.#mergeM;
    let found = -1;
    for (let column = this.#cell(x - reach), right = this.#cell(x + reach); column <= right; column++) {
      for (let row = this.#cell(z - reach), bottom = this.#cell(z + reach); row <= bottom; row++) {
        for (let i = this.#heads[this.#slot(column, row)]; i >= 0; i = this.#chain[i]) {
          const near = (this.coords[2 * i] - x) ** 2 + (this.coords[2 * i + 1] - z) ** 2 <= reach * reach;
          if (near && (found < 0 || i < found)) found = i;
        }
      }
    }
    return found;
  }

  /** Appends a point, and returns the index that stands for it: -1 if it is not finite. */
  add(x: number, z: number): number {
    const index = this.coords.push(x, z) / 2 - 1;
    this.#chain.push(-1);
    if (!Number.isFinite(x + z)) return -1;
    const twin = this.find(x, z);
    if (twin >= 0) return twin;
    const slot = this.#slot(this.#cell(x), this.#cell(z));
    this.#chain[index] = this.#heads[slot];
    this.#heads[slot] = index;
    this.kept.push(index);
    return index;
  }

  /** Positive where a, b, c run counter-clockwise seen from above. Exact. */
  turn(a: number, b: number, c: number): number {
    const p = this.coords;
    return orient2d(p[2 * a], p[2 * a + 1], p[2 * b], p[2 * b + 1], p[2 * c], p[2 * c + 1]);
  }

  /** The corners of the convex hull, counter-clockwise seen from above. */
  hull(): number[] {
    const p = this.coords;
    const sorted = this.kept.toSorted((a, b) => p[2 * a] - p[2 * b] || p[2 * a + 1] - p[2 * b + 1]);
    const half = (order: number[]) => {
      const chain: number[] = [];
      for (const i of order) {
        while (chain.length > 1 && this.turn(chain[chain.length - 2], chain[chain.length - 1], i) <= 0) chain.pop();
        chain.push(i);
      }
      return chain.slice(0, -1);
    };
    return half(sorted).concat(half(sorted.reverse()));
  }

  #cell(coordinate: number): number {
    return Math.floor(coordinate / (this.#mergeM * CELL) + CELL_SHIFT);
  }

  #slot(column: number, row: number): number {
    const hash = Math.imul(Math.imul(column | 0, 0x9e3779b1) ^ (row | 0), 0x85ebca6b);
    return (hash ^ (hash >>> 15)) & (this.#heads.length - 1);
  }
}
