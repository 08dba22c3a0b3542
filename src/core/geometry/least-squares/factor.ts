/** A pivot under this share of its diagonal entry is rounding error: nothing determines that unknown. */
const NOISE = 8 * Number.EPSILON;

/** L D Lᵀ of a sparse positive semi-definite matrix whose pattern is fixed and whose values change. */
export class SparseFactor {
  readonly #size: number;
  /** Row k of the matrix, left of its diagonal. */
  readonly #starts: Int32Array;
  readonly #columns: Int32Array;
  /** L by rows, with each row in an order in which it can be solved for. */
  readonly #rowStarts: Int32Array;
  readonly #rowColumns: Int32Array;
  /** Where each of those entries lies among the columns. */
  readonly #rowPlaces: Int32Array;
  readonly #parent: Int32Array;
  /** L by columns. */
  readonly #columnStarts: Int32Array;
  readonly #columnRows: Int32Array;
  readonly #values: Float64Array;
  readonly #inversePivots: Float64Array;
  /** The share of its diagonal entry that each pivot kept. */
  readonly #pivotShares: Float64Array;

  constructor(starts: Int32Array, columns: Int32Array) {
    const size = starts.length - 1;
    this.#size = size;
    this.#starts = starts;
    this.#columns = columns;
    // Row k of L holds the paths up the elimination tree from each entry of row k of the matrix.
    const parent = new Int32Array(size).fill(-1);
    const visited = new Int32Array(size).fill(-1);
    const rowStarts = new Int32Array(size + 1);
    const columnStarts = new Int32Array(size + 1);
    for (let k = 0; k < size; k++) {
      visited[k] = k;
      rowStarts[k + 1] = rowStarts[k];
      for (let entry = starts[k]; entry < starts[k + 1]; entry++) {
        for (let j = columns[entry]; visited[j] !== k; j = parent[j]) {
          if (parent[j] < 0) parent[j] = k;
          visited[j] = k;
          rowStarts[k + 1]++;
          columnStarts[j + 1]++;
        }
      }
    }
    for (let j = 0; j < size; j++) columnStarts[j + 1] += columnStarts[j];

    const columnRows = new Int32Array(rowStarts[size]);
    const columnEnds = columnStarts.slice();
    visited.fill(-1);
    for (let k = 0; k < size; k++) {
      visited[k] = k;
      for (let entry = starts[k]; entry < starts[k + 1]; entry++) {
        for (let j = columns[entry]; visited[j] !== k; j = parent[j]) {
          visited[j] = k;
          columnRows[columnEnds[j]++] = k;
        }
      }
    }
    const rowColumns = new Int32Array(columnRows.length);
    const rowPlaces = new Int32Array(columnRows.length);
    const rowEnds = rowStarts.slice();
    for (let j = 0; j < size; j++) {
      for (let at = columnStarts[j]; at < columnStarts[j + 1]; at++) {
        const entry = rowEnds[columnRows[at]]++;
        rowColumns[entry] = j;
        rowPlaces[entry] = at;
      }
    }
    this.#parent = parent;
    this.#rowPlaces = rowPlaces;
    this.#pivotShares = new Float64Array(size);
    this.#rowStarts = rowStarts;
    this.#rowColumns = rowColumns;
    this.#columnStarts = columnStarts;
    this.#columnRows = columnRows;
    this.#values = new Float64Array(columnRows.length);
    this.#inversePivots = new Float64Array(size);
  }

  /**
   * Factors the matrix with these values, of which only the rows marked in `isStale` differ from the last. A row of L
   * needs only those below it in the elimination tree, so the rest stay. Returns the least share of its diagonal entry
   * that any pivot kept.
   */
  update(diagonal: Float64Array, lower: Float64Array, isStale: Uint8Array): number {
    const columnStarts = this.#columnStarts;
    const columnRows = this.#columnRows;
    const values = this.#values;
    const inversePivots = this.#inversePivots;
    const row = new Float64Array(this.#size);
    let leastShare = 1;
    for (let k = 0; k < this.#size; k++) {
      if (isStale[k]) {
        if (this.#parent[k] >= 0) isStale[this.#parent[k]] = 1;
        for (let at = this.#starts[k]; at < this.#starts[k + 1]; at++) row[this.#columns[at]] = lower[at];
        let pivot = diagonal[k];
        for (let entry = this.#rowStarts[k], last = this.#rowStarts[k + 1]; entry < last; entry++) {
          const j = this.#rowColumns[entry];
          const value = row[j];
          const end = this.#rowPlaces[entry];
          row[j] = 0;
          for (let at = columnStarts[j]; at < end; at++) row[columnRows[at]] -= values[at] * value;
          values[end] = value * inversePivots[j];
          pivot -= values[end] * value;
        }
        const determined = pivot > NOISE * diagonal[k];
        inversePivots[k] = determined ? 1 / pivot : 0;
        this.#pivotShares[k] = determined ? pivot / diagonal[k] : 1;
      }
      leastShare = Math.min(leastShare, this.#pivotShares[k]);
    }
    return leastShare;
  }

  /** Replaces a right-hand side by its solution. */
  solveInPlace(x: Float64Array): void {
    const starts = this.#columnStarts;
    const rows = this.#columnRows;
    const values = this.#values;
    for (let j = 0; j < this.#size; j++) {
      const value = x[j];
      for (let at = starts[j], end = starts[j + 1]; at < end; at++) x[rows[at]] -= values[at] * value;
    }
    for (let j = this.#size - 1; j >= 0; j--) {
      let value = x[j] * this.#inversePivots[j];
      for (let at = starts[j], end = starts[j + 1]; at < end; at++) value -= values[at] * x[rows[at]];
      x[j] = value;
    }
  }
}
