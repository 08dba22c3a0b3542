import type { NormalPattern } from './pattern.ts';
import type { SparseRows } from './rows.ts';

/** A pivot under this share of its diagonal entry is rounding error: nothing determines that unknown. */
const NOISE = 8 * Number.EPSILON;
/** An entry whose square is under this share of the two diagonal entries' product is lost in rounding, and is left out. */
const NEGLIGIBLE = 1e-36;
/** The equation itself has changed, or only some that are eliminated before it. */
const [STALE, TOUCHED] = [1, 2];

/**
 * L D Lᵀ of the normal equations of some rows, and their solution. The pattern is fixed, and the targets and weights change.
 * A row of L needs only those below it in the elimination tree, so a change costs only the paths from it to the root.
 */
export class NormalFactor {
  readonly pattern: NormalPattern;
  readonly #system: SparseRows;
  /** The normal equations, with their entries where L has its own, by rows. This and all that follow are by rank. */
  readonly #lower: Float64Array;
  readonly #diagonal: Float64Array;
  readonly #rightSide: Float64Array;
  /** L by columns. */
  readonly #values: Float64Array;
  readonly #inversePivots: Float64Array;
  /** The share of its diagonal entry that each pivot kept. */
  readonly #pivotShares: Float64Array;
  /** The right-hand side, after substitution in L. */
  readonly #forward: Float64Array;
  readonly #x: Float64Array;
  readonly #isStale: Uint8Array;
  /** One row of the matrix. It is all zeros between uses. */
  readonly #work: Float64Array;

  constructor(system: SparseRows, pattern: NormalPattern) {
    const size = pattern.order.length;
    this.pattern = pattern;
    this.#system = system;
    this.#lower = new Float64Array(pattern.places.length);
    this.#diagonal = new Float64Array(size);
    this.#rightSide = new Float64Array(size);
    this.#values = new Float64Array(pattern.places.length);
    this.#inversePivots = new Float64Array(size);
    this.#pivotShares = new Float64Array(size);
    this.#forward = new Float64Array(size);
    this.#x = new Float64Array(size).fill(NaN);
    this.#isStale = new Uint8Array(size).fill(TOUCHED);
    this.#work = new Float64Array(size);
  }

  /** Notes that a row's target or weight has changed. */
  touch(row: number): void {
    const { starts, unknowns } = this.#system;
    const { rank, parent } = this.pattern;
    for (let a = starts[row]; a < starts[row + 1]; a++) {
      const touched = rank[unknowns[a]];
      for (let k = touched; k >= 0 && !this.#isStale[k]; k = parent[k]) this.#isStale[k] = STALE;
      this.#isStale[touched] = TOUCHED;
    }
  }

  /** Brings the factor and the solution up to date. A change of no more than `resolution` is not passed on. */
  update(resolution: number): void {
    const isStale = this.#isStale;
    for (let k = 0; k < isStale.length; k++) {
      if (isStale[k] === TOUCHED) this.#sum(k);
      if (isStale[k]) this.#eliminate(k);
    }
    for (let k = isStale.length - 1; k >= 0; k--) if (isStale[k]) this.#substitute(k, resolution);
  }

  /** Writes the solution by unknown, and returns its likely rounding error as a share of its size. */
  write(solution: Float64Array): number {
    const { order } = this.pattern;
    const [x, shares] = [this.#x, this.#pivotShares];
    let leastShare = 1;
    for (let k = 0; k < x.length; k++) {
      solution[order[k]] = x[k];
      if (shares[k] < leastShare) leastShare = shares[k];
    }
    return Number.EPSILON / leastShare;
  }

  /** What to add to a solution to reach the minimum, by rank. */
  correction(solution: Float64Array): Float64Array {
    const system = this.#system;
    const { starts, unknowns, coefficients, weights, targets } = system;
    const { rank, columns } = this.pattern;
    const step = new Float64Array(solution.length);
    for (let row = 0; row < system.count; row++) {
      if (weights[row] === 0) continue;
      const residual = weights[row] * (targets[row] - system.valueAt(row, solution));
      for (let a = starts[row], end = starts[row + 1]; a < end; a++)
        step[rank[unknowns[a]]] += coefficients[a] * residual;
    }
    const [values, items] = [this.#values, columns.items];
    for (let j = 0, at = 0; j < step.length; j++) {
      for (const end = columns.starts[j + 1]; at < end; at++) step[items[at]] -= values[at] * step[j];
    }
    for (let j = step.length - 1; j >= 0; j--) step[j] = this.#solvedFor(j, step, step);
    return step;
  }

  /** Sums row k of the normal equations. */
  #sum(k: number): void {
    const { starts, unknowns, coefficients, weights, targets } = this.#system;
    const { order, rank, holders, rows } = this.pattern;
    const work = this.#work;
    const unknown = order[k];
    let diagonal = 0;
    let rightSide = 0;
    for (let at = holders.starts[unknown], last = holders.starts[unknown + 1]; at < last; at++) {
      const row = holders.items[at];
      if (weights[row] === 0) continue;
      let own = starts[row];
      while (unknowns[own] !== unknown) own++;
      const weighted = weights[row] * coefficients[own];
      diagonal += weighted * coefficients[own];
      rightSide += weighted * targets[row];
      for (let b = starts[row], end = starts[row + 1]; b < end; b++) {
        const j = rank[unknowns[b]];
        if (j < k) work[j] += weighted * coefficients[b];
      }
    }
    for (let entry = rows.starts[k], last = rows.starts[k + 1]; entry < last; entry++) {
      this.#lower[entry] = work[rows.items[entry]];
      work[rows.items[entry]] = 0;
    }
    this.#diagonal[k] = diagonal;
    this.#rightSide[k] = rightSide;
  }

  /** Makes row k of the factor. */
  #eliminate(k: number): void {
    const { rows, columns, places } = this.pattern;
    const { items: below, starts } = columns;
    const left = rows.items;
    const work = this.#work;
    const values = this.#values;
    const lower = this.#lower;
    const inversePivots = this.#inversePivots;
    const diagonal = this.#diagonal[k];
    let pivot = diagonal;
    let forward = this.#rightSide[k];
    for (let entry = rows.starts[k], last = rows.starts[k + 1]; entry < last; entry++) {
      const j = left[entry];
      const value = lower[entry] + work[j];
      const factor = value * inversePivots[j];
      const end = places[entry];
      work[j] = 0;
      if (factor * value <= NEGLIGIBLE * diagonal) {
        values[end] = 0;
        continue;
      }
      for (let at = starts[j]; at < end; at++) work[below[at]] -= values[at] * value;
      values[end] = factor;
      pivot -= factor * value;
      forward -= factor * this.#forward[j];
    }
    const isDetermined = pivot > NOISE * diagonal;
    this.#inversePivots[k] = isDetermined ? 1 / pivot : 0;
    this.#pivotShares[k] = isDetermined ? pivot / diagonal : 1;
    this.#forward[k] = forward;
  }

  /** Solves for one unknown. If it has moved, those that hang on it must be solved for too. */
  #substitute(k: number, resolution: number): void {
    const value = this.#solvedFor(k, this.#forward, this.#x);
    const isStale = this.#isStale;
    isStale[k] = 0;
    if (Math.abs(value - this.#x[k]) <= resolution) return;
    this.#x[k] = value;
    const { starts, items } = this.pattern.rows;
    for (let at = starts[k], end = starts[k + 1]; at < end; at++) isStale[items[at]] = STALE;
  }

  #solvedFor(k: number, forward: Float64Array, x: Float64Array): number {
    const { starts, items } = this.pattern.columns;
    const values = this.#values;
    let value = forward[k] * this.#inversePivots[k];
    for (let at = starts[k], end = starts[k + 1]; at < end; at++) value -= values[at] * x[items[at]];
    return value + 0;
  }
}
