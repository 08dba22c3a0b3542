import { NormalFactor } from './least-squares/factor.ts';
import { normalPattern } from './least-squares/pattern.ts';
import { SparseRows } from './least-squares/rows.ts';

/** A solution whose rounding error may pass this share of its size is refined iteratively. */
const ILL_CONDITIONED = 1e5 * Number.EPSILON;
const MAX_REFINEMENTS = 6;
const SETTLED = 1e-9;
/** The order of elimination is kept until the rows have grown by this factor. */
const ORDER_LASTS = 1.01;
/** A change is followed until it is this share of the tolerance, since what is left out adds up. */
const RESOLUTION = 1e-4;

/**
 * Minimises the sum of `weight * (a · x - target)²` over sparse rows `a`, by the normal equations.
 * Where the rows leave a choice, one unknown for each degree of freedom comes out 0.
 */
export class LeastSquares {
  /** What the last `solve` found. */
  readonly solution: Float64Array;
  readonly #rows: SparseRows;
  readonly #tolerance: number;
  /** Unset while rows have been added since it was made. */
  #factor: NormalFactor | undefined;
  #ordered: { order: Int32Array; rows: number } | undefined;

  /** With a `tolerance`, a solve after a few rows have changed costs only as much as that moves. */
  constructor(unknowns: number, { tolerance = 0 } = {}) {
    this.solution = new Float64Array(unknowns);
    this.#rows = new SparseRows(4 * unknowns);
    this.#tolerance = tolerance;
  }

  get rowCount(): number {
    return this.#rows.count;
  }

  /** Adds a row and returns its id. The coefficients of a repeated index add up. */
  add(indices: ArrayLike<number>, coefficients: ArrayLike<number>, target: number, weight: number): number {
    const { length } = this.solution;
    for (let i = 0; i < indices.length; i++) {
      if (!(indices[i] >= 0 && indices[i] < length)) {
        throw new RangeError(`Unknown ${indices[i]} is not among the ${length} of this system`);
      }
    }
    this.#factor = undefined;
    return this.#rows.add(indices, coefficients, target, weight);
  }

  /** Changes a row. The next `solve` keeps all of the factor that no changed row reaches. */
  setRow(row: number, target: number, weight: number): void {
    const { targets, weights } = this.#rows;
    if (weight !== weights[row] || (weight !== 0 && target !== targets[row])) this.#factor?.touch(row);
    targets[row] = target;
    weights[row] = weight;
  }

  /** `a · x` for a row, at the last solution. */
  valueOf(row: number): number {
    return this.#rows.valueAt(row, this.solution);
  }

  /** Updates `solution`, and returns it. */
  solve(): Float64Array {
    const { solution } = this;
    this.#factor ??= this.#newFactor();
    this.#factor.update(RESOLUTION * this.#tolerance);
    const errorShare = this.#factor.write(solution);
    let lastSize = errorShare > ILL_CONDITIONED ? largest(solution) : 0;
    if (errorShare * lastSize <= this.#tolerance) return solution;
    // Residuals come from the rows themselves, so they still hold the weak rows that rounding drops from the matrix.
    const { order } = this.#factor.pattern;
    const settled = SETTLED * lastSize;
    for (let i = 0; i < MAX_REFINEMENTS && lastSize > settled; i++) {
      const step = this.#factor.correction(solution);
      const size = largest(step);
      if (!(size < lastSize)) break;
      for (let k = 0; k < step.length; k++) solution[order[k]] += step[k];
      lastSize = size;
    }
    return solution;
  }

  #newFactor(): NormalFactor {
    const rows = this.#rows;
    if (this.#ordered && rows.count > ORDER_LASTS * this.#ordered.rows) this.#ordered = undefined;
    const pattern = normalPattern(this.solution.length, rows, this.#ordered?.order);
    this.#ordered ??= { order: pattern.order, rows: rows.count };
    return new NormalFactor(rows, pattern);
  }
}

function largest(values: Float64Array): number {
  let size = 0;
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > size) size = Math.abs(values[i]);
  return size;
}
