/** The same values, in an array with room for at least `length`. */
export function withRoom<Values extends Int32Array | Float64Array>(values: Values, length: number): Values {
  if (length <= values.length) return values;
  const larger = new (values.constructor as new (length: number) => Values)(2 * length);
  larger.set(values);
  return larger;
}

/** Sparse rows in flat arrays. The terms of row r are `starts[r]` up to `starts[r + 1]`, each with an unknown of its own. */
export class SparseRows {
  count = 0;
  starts: Int32Array;
  targets: Float64Array;
  weights: Float64Array;
  unknowns: Int32Array;
  coefficients: Float64Array;

  constructor(expectedRows: number) {
    this.starts = new Int32Array(expectedRows + 1);
    this.targets = new Float64Array(expectedRows);
    this.weights = new Float64Array(expectedRows);
    this.unknowns = new Int32Array(4 * expectedRows);
    this.coefficients = new Float64Array(4 * expectedRows);
  }

  add(indices: ArrayLike<number>, factors: ArrayLike<number>, target: number, weight: number): number {
    const row = this.count++;
    const start = this.starts[row];
    if (row === this.targets.length || start + indices.length > this.unknowns.length)
      this.#grow(start + indices.length);
    const { unknowns, coefficients } = this;
    let end = start;
    for (let i = 0; i < indices.length; i++) {
      let at = start;
      while (at < end && unknowns[at] !== indices[i]) at++;
      if (at === end) unknowns[end++] = indices[i];
      coefficients[at] += factors[i];
    }
    this.starts[row + 1] = end;
    this.targets[row] = target;
    this.weights[row] = weight;
    return row;
  }

  valueAt(row: number, x: Float64Array): number {
    const { unknowns, coefficients } = this;
    let sum = 0;
    for (let a = this.starts[row], end = this.starts[row + 1]; a < end; a++) sum += coefficients[a] * x[unknowns[a]];
    return sum;
  }

  #grow(terms: number): void {
    this.targets = withRoom(this.targets, this.count);
    this.weights = withRoom(this.weights, this.count);
    this.starts = withRoom(this.starts, this.targets.length + 1);
    this.unknowns = withRoom(this.unknowns, terms);
    this.coefficients = withRoom(this.coefficients, terms);
  }
}
