// A thin plate under tension, as a B-spline that is fitted to pins by least squares (a smoothing spline).

import { Scratch } from '../../../core/collections/scratch.ts';
import type { Pin } from './pins.ts';
import { type ControlGrid, type HeightFunction, splineRate, splineWeight, surfaceOf } from './splines.ts';

export interface PlateStiffness {
  /** It ignores wiggles of the pins that are shorter than about this. */
  stiffnessM: number;
  /** It carries a slope on past the pins for about this far. */
  carryM: number;
  /** It returns to its first shape within about this distance of the pins. */
  returnM: number;
  /** How firmly it takes the pins' slopes: an error of slope counts as that of height this far away. */
  slopeReachM: number;
}

const RATE_STEP_M = 0.5;

const lowerScratch = /* @__PURE__ */ new Scratch(Float64Array);

/**
 * Normal equations whose entries lie within a band of the diagonal, solved by Cholesky's method. A build solves hundreds
 * of small grids, for which a general sparse solver would spend most of its time on finding an order.
 */
class BandedSystem {
  readonly #band: number;
  /** The entry in row `i` and column `j`, which is at most `i`, lies at `(i + 1) * band + j`. */
  readonly #lower: Float64Array;
  readonly #targets: Float64Array;

  constructor(unknowns: number, band: number) {
    this.#band = band;
    this.#lower = lowerScratch.filled(unknowns * (band + 1), 0);
    this.#targets = new Float64Array(unknowns);
  }

  /** Adds `weight * (coefficients · x - target)²` to what is minimised. The indices must rise. */
  add(indices: readonly number[], coefficients: readonly number[], target: number, weight: number): void {
    for (let a = 0; a < indices.length; a++) {
      const weighted = weight * coefficients[a];
      const start = (indices[a] + 1) * this.#band;
      this.#targets[indices[a]] += weighted * target;
      for (let b = 0; b <= a; b++) this.#lower[start + indices[b]] += weighted * coefficients[b];
    }
  }

  /** Call it once. */
  solve(): Float64Array {
    const [band, lower, x] = [this.#band, this.#lower, this.#targets];
    for (let j = 0; j < x.length; j++) {
      const other = (j + 1) * band;
      let diagonal = lower[other + j];
      for (let k = Math.max(0, j - band); k < j; k++) {
        diagonal -= lower[other + k] * lower[other + k];
        x[j] -= lower[other + k] * x[k];
      }
      lower[other + j] = Math.sqrt(diagonal);
      x[j] /= lower[other + j];
      this.#finishColumn(j);
    }
    for (let i = x.length - 1; i >= 0; i--) {
      const own = (i + 1) * band;
      x[i] /= lower[own + i];
      for (let j = Math.max(0, i - band); j < i; j++) x[j] -= lower[own + j] * x[i];
    }
    return x;
  }

  /** Two rows are summed at once, so that neither sum waits for its own last step. */
  #finishColumn(j: number): void {
    const band = this.#band;
    const lower = this.#lower;
    const other = (j + 1) * band;
    const last = Math.min(this.#targets.length - 1, j + band);
    const scale = 1 / lower[other + j];
    for (let i = j + 1; i <= last; i += 2) {
      const own = (i + 1) * band;
      const next = i < last ? own + band : own;
      let sum = lower[own + j];
      let nextSum = lower[next + j];
      let k = Math.max(0, i - band);
      if (i >= band && k < j) sum -= lower[own + k] * lower[other + k++];
      for (; k < j; k++) {
        const factor = lower[other + k];
        sum -= lower[own + k] * factor;
        nextSum -= lower[next + k] * factor;
      }
      lower[next + j] = nextSum * scale;
      lower[own + j] = sum * scale;
    }
  }
}

/** The grid, bent as little as will bring it to the pins once `detail` is added. The pins must lie within it. */
export function bentToPins(
  grid: ControlGrid,
  detail: HeightFunction,
  pins: readonly Pin[],
  plate: PlateStiffness,
): ControlGrid {
  const system = new BandedSystem(grid.heights.length, 2 * grid.columns + 2);
  const unbent = surfaceOf(grid);
  const base: HeightFunction = (x, z) => unbent(x, z) + detail(x, z);
  addBending(system, grid, plate);
  for (const pin of pins) addPin(system, grid, base, pin, plate);
  return { ...grid, heights: system.solve().map((riseM, i) => grid.heights[i] + riseM) };
}

const [VALUE, SLOPE, BEND, TWIST] = [[1], [-1, 1], [1, -2, 1], [1, -1, -1, 1]];

/** The energy of the plate: ∫ hxx² + 2 hxz² + hzz² + |∇h|² / carry² + h² / return⁴. */
function addBending(system: BandedSystem, { cellM, columns, rows }: ControlGrid, plate: PlateStiffness): void {
  const rigidity = plate.stiffnessM ** 3;
  const bending = rigidity / cellM ** 2;
  const tension = rigidity / plate.carryM ** 2;
  const spring = (rigidity * cellM ** 2) / plate.returnM ** 4;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const i = row * columns + column;
      const below = i + columns;
      system.add([i], VALUE, 0, spring);
      if (column + 1 < columns) system.add([i, i + 1], SLOPE, 0, tension);
      if (row + 1 < rows) system.add([i, below], SLOPE, 0, tension);
      if (column + 2 < columns) system.add([i, i + 1, i + 2], BEND, 0, bending);
      if (row + 2 < rows) system.add([i, below, below + columns], BEND, 0, bending);
      if (column + 1 < columns && row + 1 < rows) system.add([i, i + 1, below, below + 1], TWIST, 0, 2 * bending);
    }
  }
}

/** The nine controls that shape a pin's place, their weights, and the weights' rates of change along its slope. */
const controls: number[] = [];
const weights: number[] = [];
const rates: number[] = [];

function addPin(system: BandedSystem, grid: ControlGrid, base: HeightFunction, pin: Pin, plate: PlateStiffness): void {
  const { x, y, z, weightM, slope } = pin;
  const { cellM } = grid;
  const column = Math.floor(x / cellM);
  const row = Math.floor(z / cellM);
  const u = x / cellM - column - 0.5;
  const v = z / cellM - row - 0.5;
  for (let j = -1, k = 0; j <= 1; j++) {
    for (let i = -1; i <= 1; i++, k++) {
      const across = splineWeight(u, i);
      const down = splineWeight(v, j);
      controls[k] = (row + j - grid.row) * grid.columns + column + i - grid.column;
      weights[k] = across * down;
      if (slope)
        rates[k] = (splineRate(u, i) * down * slope.eastward + across * splineRate(v, j) * slope.southward) / cellM;
    }
  }
  const baseY = base(x, z);
  system.add(controls, weights, y - baseY, weightM);
  if (!slope || plate.slopeReachM === 0) return;
  const baseRise = (base(x + slope.eastward * RATE_STEP_M, z + slope.southward * RATE_STEP_M) - baseY) / RATE_STEP_M;
  system.add(controls, rates, slope.rise - baseRise, weightM * plate.slopeReachM ** 2);
}
