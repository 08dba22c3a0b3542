import type { NormalPattern } from './pattern.ts';
import type { SparseRows } from './rows.ts';

/** A pivot under this share of its diagonal entry is rounding error: nothing determines that unknown. */
const NOISE = 8 * Number.EPSILON;

/**
 * L D Lᵀ of the normal equations of some rows, and their solution. The pattern is fixed, and the targets and weights change.
 * A row of L needs only those below it in the elimination tree, so a change costs only the paths from it to the root.
 */
export class NormalFactor {
  readonly pattern: NormalPattern;
  readonly #system: SparseRows;
  /** L by columns. This and all that follow are by rank. */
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
    this.#values = new Float64Array(pattern.places.length);
    this.#inversePivots = new Float64Array(size);
    this.#pivotShares = new Float64Array(size);
    this.#forward = new Float64Array(size);
    this.#x = new Float64Array(size).fill(NaN);
    this.#isStale = new Uint8Array(size).fill(1);
    this.#work = new Float64Array(size);
  }

  /** Notes that a row's target or weight has changed. */
  touch(row: number): void {
    const { starts, unknowns } = this.#system;
    const { rank, parent } = this.pattern;
    for (let a = starts[row]; a < starts[row + 1]; a++) {
      for (let k = rank[unknowns[a]]; k >= 0 && !this.#isStale[k]; k = parent[k]) this.#isStale[k] = 1;
    }
  }

  /** Brings the factor and the solution up to date. A change of no more than `resolution` is not passed on. */
  update(resolution: number): void {
    const isStale = this.#isStale;
    for (let k = 0; k < isStale.length; k++) if (isStale[k]) this.#eliminate(k);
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
      for (let a = starts[row], end = starts[row + 1]; a < end; a++) step[rank[unknowns[a]]] += coefficients[a] * residual;
    }
    const [values, items] = [this.#values, columns.items];
    for (let j = 0, at = 0; j < step.length; j++) {
      for (const end = columns.starts[j + 1]; at < end; at++) step[items[at]] -= values[at] * step[j];
    }
    for (let j = step.length - 1; j >= 0; j--) step[j] = this.#solvedFor(j, step, step);
    return step;
  }

  /** Sums row k of the normal equations, and makes row k of the factor from it. */
  #eliminate(k: number): void {
    const { starts, unknowns, coefficients, weights, targets } = this.#system;
    const { order, rank, holders, rows, columns, places } = this.pattern;
    const work = this.#work;
    const unknown = order[k];
    let diagonal = 0;
    let forward = 0;
    for (let at = holders.starts[unknown], last = holders.starts[unknown + 1]; at < last; at++) {
      const row = holders.items[at];
      if (weights[row] === 0) continue;
      let own = starts[row];
      while (unknowns[own] !== unknown) own++;
      const weighted = weights[row] * coefficients[own];
      diagonal += weighted * coefficients[own];
      forward += weighted * targets[row];
      for (let b = starts[row], end = starts[row + 1]; b < end; b++) {
        const j = rank[unknowns[b]];
        if (j < k) work[j] += weighted * coefficients[b];
      }
    }
    const values = this.#values;
    const below = columns.items;
    let pivot = diagonal;
    for (let entry = rows.starts[k], last = rows.starts[k + 1]; entry < last; entry++) {
      const j = rows.items[entry];
      const value = work[j];
      const end = places[entry];
      work[j] = 0;
      for (let at = columns.starts[j]; at < end; at++) work[below[at]] -= values[at] * value;
      values[end] = value * this.#inversePivots[j];
      pivot -= values[end] * value;
      forward -= values[end] * this.#forward[j];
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
    for (let at = starts[k], end = starts[k + 1]; at < end; at++) isStale[items[at]] = 1;
  }

  #solvedFor(k: number, forward: Float64Array, x: Float64Array): number {
    const { starts, items } = this.pattern.columns;
    const values = this.#values;
    let value = forward[k] * this.#inversePivots[k];
    for (let at = starts[k], end = starts[k + 1]; at < end; at++) value -= values[at] * x[items[at]];
    return value + 0;
  }
}
