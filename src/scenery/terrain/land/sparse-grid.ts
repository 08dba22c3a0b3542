const BLOCK_BITS = 4;
const BLOCK_SIZE = 1 << BLOCK_BITS;
const IN_BLOCK = BLOCK_SIZE - 1;
/** Rows of blocks are this far apart in the key, which keeps keys small integers near the origin. */
const ROW_STRIDE = 2 ** 15;

const keyOf = (column: number, row: number) => (row >> BLOCK_BITS) * ROW_STRIDE + (column >> BLOCK_BITS);
const indexOf = (column: number, row: number) => (row & IN_BLOCK) * BLOCK_SIZE + (column & IN_BLOCK);

/** Numbers on an endless grid, 0 until added to. They lie in square blocks, so that neighbours cost one lookup. */
export class SparseGrid {
  /** Within this many columns, no two cells share a place. */
  static readonly MOST_COLUMNS = ROW_STRIDE;

  readonly #blocks = new Map<number, Float64Array>();
  #lastKey = 0;
  #lastBlock: Float64Array | undefined;

  at(column: number, row: number): number {
    const block = this.#blockAt(keyOf(column, row));
    return block === undefined ? 0 : block[indexOf(column, row)];
  }

  add(column: number, row: number, amount: number): void {
    const key = keyOf(column, row);
    let block = this.#blockAt(key);
    if (block === undefined) {
      block = this.#lastBlock = new Float64Array(BLOCK_SIZE * BLOCK_SIZE);
      this.#blocks.set(key, block);
    }
    block[indexOf(column, row)] += amount;
  }

  /** Divides each number by its twin in `divisors`, which must have been added to at the same cells. 0 / 0 is 0. */
  divideBy(divisors: SparseGrid): void {
    for (const [key, block] of this.#blocks) {
      const own = divisors.#blocks.get(key) as Float64Array;
      for (let i = 0; i < block.length; i++) block[i] = own[i] === 0 ? 0 : block[i] / own[i];
    }
  }

  #blockAt(key: number): Float64Array | undefined {
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#lastBlock = this.#blocks.get(key);
    }
    return this.#lastBlock;
  }
}
