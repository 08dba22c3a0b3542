// A thin plate under tension, as a B-spline that is fitted to pins by least squares (a smoothing spline).

import type { Pin } from './pins.ts';
import { type ControlGrid, eachControl, type HeightFunction, surfaceOf } from './splines.ts';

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
    this.#lower = new Float64Array(unknowns * (band + 1));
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
    for (let i = 0; i < x.length; i++) {
      const first = Math.max(0, i - band);
      const own = (i + 1) * band;
      for (let j = first; j <= i; j++) {
        const other = (j + 1) * band;
        let sum = lower[own + j];
        for (let k = first; k < j; k++) sum -= lower[own + k] * lower[other + k];
        lower[own + j] = j < i ? sum / lower[other + j] : Math.sqrt(sum);
        x[i] = j < i ? x[i] - lower[own + j] * x[j] : x[i] / lower[own + i];
      }
    }
    for (let i = x.length - 1; i >= 0; i--) {
      const own = (i + 1) * band;
      x[i] /= lower[own + i];
      for (let j = Math.max(0, i - band); j < i; j++) x[j] -= lower[own + j] * x[i];
    }
    return x;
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

function addPin(system: BandedSystem, grid: ControlGrid, base: HeightFunction, pin: Pin, plate: PlateStiffness): void {
  const { x, y, z, weightM, slope } = pin;
  const controls: number[] = [];
  const weights: number[] = [];
  const rates: number[] = [];
  eachControl(grid.cellM, x, z, (column, row, weight, east, south) => {
    controls.push((row - grid.row) * grid.columns + column - grid.column);
    weights.push(weight);
    if (slope) rates.push(east * slope.eastward + south * slope.southward);
  });
  const baseY = base(x, z);
  system.add(controls, weights, y - baseY, weightM);
  if (!slope || plate.slopeReachM === 0) return;
  const baseRise = (base(x + slope.eastward * RATE_STEP_M, z + slope.southward * RATE_STEP_M) - baseY) / RATE_STEP_M;
  system.add(controls, rates, slope.rise - baseRise, weightM * plate.slopeReachM ** 2);
}
