export const OPERATIONS = ['add', 'subtract', 'multiply', 'divide', 'min', 'max', 'difference'] as const;
export const SHAPES = ['linear', 'clamped', 'smooth'] as const;
export const CELL_MEASURES = ['distance', 'edge', 'value'] as const;

/** A step along each axis of a noise lattice adds one of these to the number that is hashed. */
export const STEP_U = 501125321;
export const STEP_V = 1136930381;

/**
 * A place on a lattice is the sum of a term for its column and one for its row. Each octave has tables of those: u and v
 * by column, then u and v by row. `cells` holds their whole parts times the step, and `parts` the rest, so float32 is as
 * exact far from the origin as near it. `columns` is a multiple of four. Each octave has two `weights`: of its value,
 * and of its magnitude.
 */
export type NoiseArguments = [
  out: Float32Array,
  columns: number,
  rows: number,
  octaves: number,
  cells: Int32Array,
  parts: Float32Array,
  weights: Float32Array,
];

/** The loops over samples. Each changes only its first array. A choice is an index into one of the lists above. */
export interface KernelSet {
  /** Perlin noise, whose octaves are not rotated. `scratch` has four values for each column. */
  perlinNoise(...args: [...NoiseArguments, scratch: Float32Array]): void;
  simplexNoise(...args: NoiseArguments): void;
  cellNoise(...args: [...NoiseArguments, measure: number]): void;
  /** Dividing by 0 gives 0. */
  combine(out: Float32Array, other: Float32Array, count: number, operation: number): void;
  blend(out: Float32Array, other: Float32Array, mask: Float32Array, count: number): void;
  /** From `low` to `high` as `(value - from) * scale` goes from 0 to 1. */
  remap(out: Float32Array, count: number, from: number, scale: number, low: number, high: number, shape: number): void;
  terrace(out: Float32Array, count: number, step: number, steepness: number, strength: number): void;
  /** Looks `(value - from) * scale`, from 0 to 1, up in a table of `spans + 2` values. */
  curve(out: Float32Array, count: number, table: Float32Array, spans: number, from: number, scale: number): void;
  /** Weighted sums of `taps` samples that lie `stride` apart. */
  convolve(
    out: Float32Array,
    columns: number,
    rows: number,
    source: Float32Array,
    sourceColumns: number,
    weights: Float32Array,
    taps: number,
    stride: number,
  ): void;
  /** `scale` times the length of the central difference. `source` has a margin of one sample. */
  slope(out: Float32Array, columns: number, rows: number, source: Float32Array, scale: number): void;
  /** Reads `source` bicubically, shifted by `east` and `south` cells. `origin` is the index there of the first sample. */
  warp(
    out: Float32Array,
    columns: number,
    rows: number,
    source: Float32Array,
    width: number,
    origin: number,
    east: Float32Array,
    south: Float32Array,
  ): void;
}
