import { type NormalPattern, normalPattern } from './least-squares/pattern.ts';

/**
 * A pivot that keeps less than this share of its diagonal entry has lost digits, so the solution is refined
 * iteratively.
 */
const ILL_CONDITIONED = 1e-5;
const MAX_REFINEMENTS = 6;
const SETTLED = 1e-9;

/**
 * Minimises the sum of `weight * (a · x - target)²` over sparse rows `a`, by the normal equations.
 * Where the rows leave a choice, one unknown for each degree of freedom comes out 0.
 */
export class LeastSquares {
  readonly #unknowns: number;
  readonly #rowStarts = [0];
  readonly #terms: number[] = [];
  readonly #coefficients: number[] = [];
  readonly #targets: number[] = [];
  readonly #weights: number[] = [];
  #pattern: NormalPattern | undefined;
  /** Unset while the factor is out of date. */
  #leastPivotShare: number | undefined;
  /** The rows whose weight has changed since the factor was made. */
  readonly #reweighted: number[] = [];

  constructor(unknowns: number) {
    this.#unknowns = unknowns;
  }

  /** Adds a row and returns its id. The coefficients of a repeated index add up. */
  add(indices: ArrayLike<number>, coefficients: ArrayLike<number>, target: number, weight: number): number {
    const terms = this.#terms;
    const start = terms.length;
    for (let i = 0; i < indices.length; i++) {
      if (!(indices[i] >= 0 && indices[i] < this.#unknowns)) {
        throw new RangeError(`Unknown ${indices[i]} is not among the ${this.#unknowns} of this system`);
      }
    }
    for (let i = 0; i < indices.length; i++) {
      let at = start;
      while (at < terms.length && terms[at] !== indices[i]) at++;
      if (at < terms.length) this.#coefficients[at] += coefficients[i];
      else {
        terms.push(indices[i]);
        this.#coefficients.push(coefficients[i]);
      }
    }
    this.#rowStarts.push(terms.length);
    this.#targets.push(target);
    this.#pattern = undefined;
    this.#leastPivotShare = undefined;
    return this.#weights.push(weight) - 1;
  }

  /** Changes a row. The next `solve` keeps the ordering, and all of the factor that no changed weight reaches. */
  setRow(row: number, target: number, weight: number): void {
    if (weight !== this.#weights[row]) {
      this.#leastPivotShare = undefined;
      this.#reweighted.push(row);
    }
    this.#targets[row] = target;
    this.#weights[row] = weight;
  }

  solve(): Float64Array {
    const isNew = !this.#pattern;
    this.#pattern ??= normalPattern(this.#unknowns, this.#rowStarts, this.#terms);
    const pattern = this.#pattern;
    this.#leastPivotShare ??= this.#factor(pattern, this.#staleUnknowns(pattern, isNew));
    const x = this.#correction(pattern, new Float64Array(this.#unknowns));
    // Residuals come from the rows themselves, so they still hold the weak rows that rounding drops from the matrix.
    let lastSize = largest(x);
    const settled = SETTLED * lastSize;
    for (let i = 0; i < MAX_REFINEMENTS && this.#leastPivotShare < ILL_CONDITIONED && lastSize > settled; i++) {
      const step = this.#correction(pattern, x);
      const size = largest(step);
      if (!(size < lastSize)) break;
      for (let k = 0; k < x.length; k++) x[k] += step[k];
      lastSize = size;
    }
    const solution = new Float64Array(x.length);
    for (let i = 0; i < x.length; i++) solution[i] = x[pattern.rank[i]];
    return solution;
  }

  /** The unknowns that the reweighted rows touch, in the order of elimination. */
  #staleUnknowns({ termRanks }: NormalPattern, isNew: boolean): Uint8Array {
    const isStale = new Uint8Array(this.#unknowns).fill(isNew ? 1 : 0);
    for (const row of this.#reweighted.splice(0)) {
      for (let a = this.#rowStarts[row]; a < this.#rowStarts[row + 1]; a++) isStale[termRanks[a]] = 1;
    }
    return isStale;
  }

  #factor({ termRanks, pairEntries, entryCount, factor }: NormalPattern, isStale: Uint8Array): number {
    const starts = this.#rowStarts;
    const coefficients = this.#coefficients;
    const diagonal = new Float64Array(this.#unknowns);
    const lower = new Float64Array(entryCount);
    for (let row = 0, pair = 0; row < this.#weights.length; row++) {
      const [first, end] = [starts[row], starts[row + 1]];
      if (this.#weights[row] === 0) {
        pair += ((end - first) * (end - first - 1)) / 2;
        continue;
      }
      for (let a = first; a < end; a++) {
        const weighted = this.#weights[row] * coefficients[a];
        diagonal[termRanks[a]] += weighted * coefficients[a];
        for (let b = first; b < a; b++) lower[pairEntries[pair++]] += weighted * coefficients[b];
      }
    }
    return factor.update(diagonal, lower, isStale);
  }

  /** What to add to `x` to reach the minimum; both are in the order of elimination. */
  #correction({ termRanks, factor }: NormalPattern, x: Float64Array): Float64Array {
    const starts = this.#rowStarts;
    const coefficients = this.#coefficients;
    const step = new Float64Array(x.length);
    for (let row = 0; row < this.#weights.length; row++) {
      if (this.#weights[row] === 0) continue;
      const end = starts[row + 1];
      let residual = this.#targets[row];
      for (let a = starts[row]; a < end; a++) residual -= coefficients[a] * x[termRanks[a]];
      residual *= this.#weights[row];
      for (let a = starts[row]; a < end; a++) step[termRanks[a]] += coefficients[a] * residual;
    }
    factor.solveInPlace(step);
    return step;
  }
}

function largest(values: Float64Array): number {
  let size = 0;
  for (let i = 0; i < values.length; i++) size = Math.max(size, Math.abs(values[i]));
  return size;
}
