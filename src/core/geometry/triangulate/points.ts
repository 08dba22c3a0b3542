import { orient2d } from 'robust-predicates';
import { Scratch } from '../../collections/scratch.ts';

/** Cells are this many merge distances wide, so that nearly every look-up reads one cell. */
const CELL = 64;
/** Keeps round coordinates off the borders of cells. */
const CELL_SHIFT = 0.371;

const headsScratch = /* @__PURE__ */ new Scratch(Int32Array);

/** Plan points of which no two that are kept lie within `mergeM` of each other. Only the latest set can be added to. */
export class DistinctPoints {
  /** x, z pairs of every point added, merged ones included. */
  readonly coords: number[] = [];
  /** The indices of the points that were not merged onto another. */
  readonly kept: number[] = [];
  /** The box round them. */
  minX = Infinity;
  minZ = Infinity;
  maxX = -Infinity;
  maxZ = -Infinity;
  readonly #mergeM: number;
  readonly #cellsPerM: number;
  readonly #heads: Int32Array;
  readonly #slotMask: number;
  readonly #chain: number[] = [];

  constructor(mergeM: number, expected: number) {
    const slots = 1 << (32 - Math.clz32(2 * expected + 64));
    this.#mergeM = mergeM;
    this.#cellsPerM = 1 / (mergeM * CELL);
    this.#heads = headsScratch.filled(slots, -1);
    this.#slotMask = slots - 1;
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
    if (x < this.minX) this.minX = x;
    if (x > this.maxX) this.maxX = x;
    if (z < this.minZ) this.minZ = z;
    if (z > this.maxZ) this.maxZ = z;
    return index;
  }

  /** Positive where a, b, c run counter-clockwise seen from above. Exact. */
  turn(a: number, b: number, c: number): number {
    const p = this.coords;
    return orient2d(p[2 * a], p[2 * a + 1], p[2 * b], p[2 * b + 1], p[2 * c], p[2 * c + 1]);
  }

  /** The points on the convex hull, counter-clockwise seen from above. There are none if all lie on one line. */
  hull(): number[] {
    const p = this.coords;
    const sorted = this.#outermost().sort((a, b) => p[2 * a] - p[2 * b] || p[2 * a + 1] - p[2 * b + 1]);
    if (sorted.every((i) => this.turn(sorted[0], sorted[sorted.length - 1], i) === 0)) return [];
    const half = (order: number[]) => {
      const chain: number[] = [];
      for (const i of order) {
        while (chain.length > 1 && this.turn(chain[chain.length - 2], chain[chain.length - 1], i) < 0) chain.pop();
        chain.push(i);
      }
      return chain.slice(0, -1);
    };
    return half(sorted).concat(half(sorted.reverse()));
  }

  /** Leaves out the points between the four that lie furthest along the diagonals (Akl and Toussaint). */
  #outermost(): number[] {
    const { coords: p, kept } = this;
    const furthest = (eastward: number, southward: number) => {
      let best = kept[0];
      for (const i of kept) {
        if ((p[2 * i] - p[2 * best]) * eastward + (p[2 * i + 1] - p[2 * best + 1]) * southward > 0) best = i;
      }
      return best;
    };
    const [a, b, c, d] = [furthest(-1, -1), furthest(-1, 1), furthest(1, 1), furthest(1, -1)];
    return kept.filter(
      (i) => this.turn(a, b, i) <= 0 || this.turn(b, c, i) <= 0 || this.turn(c, d, i) <= 0 || this.turn(d, a, i) <= 0,
    );
  }

  #cell(coordinate: number): number {
    return Math.floor(coordinate * this.#cellsPerM + CELL_SHIFT);
  }

  #slot(column: number, row: number): number {
    const hash = Math.imul(Math.imul(column | 0, 0x9e3779b1) ^ (row | 0), 0x85ebca6b);
    return (hash ^ (hash >>> 15)) & this.#slotMask;
  }
}
