// Smooth surfaces as quadratic B-splines. Each control lies in the middle of a cell of a grid that is fixed to the
// world's origin, and shapes only that cell and the eight round it. So two parts of a surface can be made apart and agree.

import type { Box } from '../../../core/geometry/loops.ts';
import { clamp } from '../../../core/geometry/vector.ts';
import type { Pin } from './pins.ts';

/** A height as a function of the plan. */
export type HeightFunction = (x: number, z: number) => number;

/** The weights of the three controls round a place that lies `f` cells, from -0.5 to 0.5, off the middle one. */
export const splineWeight = (f: number, control: number) =>
  control === 0 ? 0.75 - f * f : 0.5 * (0.5 + control * f) ** 2;

/** Their rates of change, per cell. */
export const splineRate = (f: number, control: number) => (control === 0 ? -2 * f : control * (0.5 + control * f));

const BLOCK_BITS = 4;
const BLOCK_SIZE = 1 << BLOCK_BITS;
const IN_BLOCK = BLOCK_SIZE - 1;
/** Rows of blocks are this far apart in the key, which is more blocks than any world is wide. */
const ROW_STRIDE = 2 ** 22;

const indexOf = (column: number, row: number) => (row & IN_BLOCK) * BLOCK_SIZE + (column & IN_BLOCK);

/** Most places have all nine controls in one block. */
const isInner = (column: number, row: number) => ((column + 1) & IN_BLOCK) > 1 && ((row + 1) & IN_BLOCK) > 1;
const raised = (weight: number, power: number) => weight * (power > 1 ? weight : 1) * (power > 2 ? weight : 1);

/** A spline without bounds. Its controls lie in square blocks, so that neighbours cost one lookup. */
export class SparseSpline {
  readonly cellM: number;
  readonly #controlAt: ((column: number, row: number) => number) | undefined;
  readonly #blocks = new Map<number, Float64Array>();
  #lastKey = 0;
  #lastBlock: Float64Array | undefined;

  /** `controlAt` is asked once for each control that is needed. Without it, controls are 0 until added to. */
  constructor(cellM: number, controlAt?: (column: number, row: number) => number) {
    this.cellM = cellM;
    this.#controlAt = controlAt;
  }

  /** Adds to each of the nine controls round a place the amount, times a power of the control's weight there. */
  spread(x: number, z: number, amount: number, power: 1 | 2 | 3 = 1): void {
    const column = Math.floor(x / this.cellM);
    const row = Math.floor(z / this.cellM);
    const u = x / this.cellM - column - 0.5;
    const v = z / this.cellM - row - 0.5;
    const west = raised(splineWeight(u, -1), power);
    const middle = raised(splineWeight(u, 0), power);
    const east = raised(splineWeight(u, 1), power);
    const block = isInner(column, row) ? this.#madeBlockAt(column, row) : undefined;
    for (let j = -1; j <= 1; j++) {
      const rowAmount = amount * raised(splineWeight(v, j), power);
      (block ?? this.#madeBlockAt(column - 1, row + j))[indexOf(column - 1, row + j)] += west * rowAmount;
      (block ?? this.#madeBlockAt(column, row + j))[indexOf(column, row + j)] += middle * rowAmount;
      (block ?? this.#madeBlockAt(column + 1, row + j))[indexOf(column + 1, row + j)] += east * rowAmount;
    }
  }

  /** Divides each control by its twin in `divisors`, which must have been added to at the same cells. 0 / 0 is 0. */
  divideBy(divisors: SparseSpline): void {
    for (const [key, block] of this.#blocks) {
      const own = divisors.#blocks.get(key) as Float64Array;
      for (let i = 0; i < block.length; i++) block[i] = own[i] === 0 ? 0 : block[i] / own[i];
    }
  }

  heightAt(x: number, z: number): number {
    const column = Math.floor(x / this.cellM);
    const row = Math.floor(z / this.cellM);
    const u = x / this.cellM - column - 0.5;
    const v = z / this.cellM - row - 0.5;
    const west = splineWeight(u, -1);
    const middle = splineWeight(u, 0);
    const east = splineWeight(u, 1);
    const isInOne = isInner(column, row);
    const block = isInOne ? this.#blockAt(column, row) : undefined;
    if (isInOne && !block && !this.#controlAt) return 0;
    let y = 0;
    for (let j = -1; j <= 1; j++) {
      const at = indexOf(column, row + j);
      let rowY = block ? west * block[at - 1] + middle * block[at] + east * block[at + 1] : Number.NaN;
      if (Number.isNaN(rowY)) {
        rowY =
          west * this.control(column - 1, row + j) +
          middle * this.control(column, row + j) +
          east * this.control(column + 1, row + j);
      }
      y += splineWeight(v, j) * rowY;
    }
    return y;
  }

  /** False where nothing has been added near the box. */
  mayRiseIn({ minX, minZ, maxX, maxZ }: Box): boolean {
    const blockOf = (metres: number, more: number) => (Math.floor(metres / this.cellM) + more) >> BLOCK_BITS;
    for (let row = blockOf(minZ, -1); row <= blockOf(maxZ, 1); row++) {
      for (let column = blockOf(minX, -1); column <= blockOf(maxX, 1); column++)
        if (this.#blocks.has(row * ROW_STRIDE + column)) return true;
    }
    return false;
  }

  control(column: number, row: number): number {
    const found = this.#blockAt(column, row);
    const index = indexOf(column, row);
    if (!this.#controlAt) return found ? found[index] : 0;
    const block = found ?? this.#newBlock(Number.NaN);
    if (Number.isNaN(block[index])) block[index] = this.#controlAt(column, row);
    return block[index];
  }

  #blockAt(column: number, row: number): Float64Array | undefined {
    const key = (row >> BLOCK_BITS) * ROW_STRIDE + (column >> BLOCK_BITS);
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#lastBlock = this.#blocks.get(key);
    }
    return this.#lastBlock;
  }

  #madeBlockAt(column: number, row: number): Float64Array {
    return this.#blockAt(column, row) ?? this.#newBlock(0);
  }

  /** Makes the block that was last looked for. */
  #newBlock(value: number): Float64Array {
    this.#lastBlock = new Float64Array(BLOCK_SIZE * BLOCK_SIZE).fill(value);
    this.#blocks.set(this.#lastKey, this.#lastBlock);
    return this.#lastBlock;
  }
}

/** A rectangle of a spline's controls as plain data, in rows from the north-west one at `column` and `row`. */
export interface ControlGrid {
  cellM: number;
  column: number;
  row: number;
  columns: number;
  rows: number;
  heights: Float64Array;
}

/** The controls that shape the places in a box. */
export function controlsOver(box: Box, cellM: number, controlAt: (column: number, row: number) => number): ControlGrid {
  const [column, row] = [Math.floor(box.minX / cellM) - 1, Math.floor(box.minZ / cellM) - 1];
  const [columns, rows] = [Math.ceil(box.maxX / cellM) + 1 - column, Math.ceil(box.maxZ / cellM) + 1 - row];
  const heights = new Float64Array(columns * rows);
  for (let i = 0; i < heights.length; i++)
    heights[i] = controlAt(column + (i % columns), row + Math.floor(i / columns));
  return { cellM, column, row, columns, rows, heights };
}

/** The outermost controls are repeated beyond the grid. */
export const controlOf = (grid: ControlGrid, column: number, row: number) =>
  grid.heights[
    clamp(row - grid.row, 0, grid.rows - 1) * grid.columns + clamp(column - grid.column, 0, grid.columns - 1)
  ];

export const partOf = (grid: ControlGrid, box: Box) =>
  controlsOver(box, grid.cellM, (column, row) => controlOf(grid, column, row));

export const surfaceOf =
  (grid: ControlGrid): HeightFunction =>
  (x, z) => {
    const column = Math.floor(x / grid.cellM);
    const row = Math.floor(z / grid.cellM);
    const u = x / grid.cellM - column - 0.5;
    const v = z / grid.cellM - row - 0.5;
    let y = 0;
    for (let j = -1; j <= 1; j++) {
      let rowY = 0;
      for (let i = -1; i <= 1; i++) rowY += splineWeight(u, i) * controlOf(grid, column + i, row + j);
      y += splineWeight(v, j) * rowY;
    }
    return y;
  };

/**
 * `base`, bent to the pins' heights by ever finer splines that exist only near the pins. Its cost grows with the pins
 * and not with the area (multilevel B-spline approximation: Lee, Wolberg and Shin, 1997).
 */
export function refinedToPins(
  base: HeightFunction,
  pins: readonly Pin[],
  coarseM: number,
  fineM: number,
): HeightFunction {
  if (pins.length === 0) return base;
  const missesM = pins.map(({ x, y, z }) => y - base(x, z));
  const levels: SparseSpline[] = [];
  for (let cellM = coarseM; cellM >= fineM; cellM /= 2) {
    const coarser = levels.at(-1);
    if (coarser) for (let i = 0; i < pins.length; i++) missesM[i] -= coarser.heightAt(pins[i].x, pins[i].z);
    levels.push(fittedLevel(cellM, pins, missesM));
  }
  return (x, z) => {
    let y = base(x, z);
    for (const level of levels) y += level.heightAt(x, z);
    return y;
  };
}

/** The sum of the squares of the three weights along one axis, at a place that is given in cells. */
function squaredWeights(cells: number): number {
  const f = cells - Math.floor(cells) - 0.5;
  return splineWeight(f, -1) ** 2 + splineWeight(f, 0) ** 2 + splineWeight(f, 1) ** 2;
}

/** Each pin asks of its controls the least that would meet it, and each control takes a weighted mean of what is asked. */
function fittedLevel(cellM: number, pins: readonly Pin[], missesM: readonly number[]): SparseSpline {
  const [level, votes] = [new SparseSpline(cellM), new SparseSpline(cellM)];
  for (let i = 0; i < pins.length; i++) {
    const { x, z } = pins[i];
    const askedM = missesM[i] / (squaredWeights(x / cellM) * squaredWeights(z / cellM));
    level.spread(x, z, askedM, 3);
    votes.spread(x, z, 1, 2);
  }
  level.divideBy(votes);
  return level;
}
