import { LeastSquares } from '../../../core/geometry/least-squares.ts';
import { type Box, inBox } from '../../../core/geometry/loops.ts';
import type { Pin } from './pins.ts';
import { type HeightFunction, SplineGrid } from './spline-grid.ts';

export interface Plate {
  cellM: number;
  /** It ignores wiggles of the pins that are shorter than about this. */
  stiffnessM: number;
  /** It carries a slope on past the pins for about this far. */
  carryM: number;
  /** How firmly it takes the pins' slopes: an error of slope counts as that of height this far away. */
  slopeReachM: number;
  /** The height that it should settle to at the border of its box. */
  borderY?: number;
}

const RATE_STEP_M = 0.5;
const BORDER_WEIGHT = 1000;
const BORDER_CONTROLS = 2;

/** `base` plus the surface of least bending that brings it to the pins, and that is level at the border of the box. */
export function bentToPins(base: HeightFunction, pins: readonly Pin[], box: Box, plate: Plate): HeightFunction {
  const { cellM } = plate;
  const grid = new SplineGrid(cellM, box.minX - cellM, box.minZ - cellM);
  const columns = Math.ceil((box.maxX - box.minX) / cellM) + 3;
  const rows = Math.ceil((box.maxZ - box.minZ) / cellM) + 3;
  const system = new LeastSquares(columns * rows);
  addBending(system, columns, rows, plate);
  for (const pin of pins) {
    if (inBox(box, pin)) addPin(system, grid, columns, base, pin, plate);
  }
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (Math.min(column, row, columns - 1 - column, rows - 1 - row) >= BORDER_CONTROLS) continue;
      const [x, z] = [grid.originX + column * cellM, grid.originZ + row * cellM];
      const targetY = plate.borderY === undefined ? 0 : plate.borderY - base(x, z);
      system.add([row * columns + column], [1], targetY, BORDER_WEIGHT * cellM);
    }
  }
  system.solve().forEach((y, i) => {
    grid.controls.add(i % columns, Math.floor(i / columns), y);
  });
  return (x, z) => base(x, z) + grid.heightAt(x, z);
}

/** The energy of a plate under tension: ∫ hxx² + 2 hxz² + hzz² + |∇h|² / carry². */
function addBending(system: LeastSquares, columns: number, rows: number, { cellM, stiffnessM, carryM }: Plate): void {
  const bending = stiffnessM ** 3 / cellM ** 2;
  const tension = stiffnessM ** 3 / carryM ** 2;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const i = row * columns + column;
      const below = i + columns;
      if (column + 1 < columns) system.add([i, i + 1], [-1, 1], 0, tension);
      if (row + 1 < rows) system.add([i, below], [-1, 1], 0, tension);
      if (column + 2 < columns) system.add([i, i + 1, i + 2], [1, -2, 1], 0, bending);
      if (row + 2 < rows) system.add([i, below, below + columns], [1, -2, 1], 0, bending);
      if (column + 1 < columns && row + 1 < rows) {
        system.add([i, i + 1, below, below + 1], [1, -1, -1, 1], 0, 2 * bending);
      }
    }
  }
}

function addPin(system: LeastSquares, grid: SplineGrid, columns: number, base: HeightFunction, pin: Pin, plate: Plate) {
  const { x, y, z, weightM, slope } = pin;
  const controls: number[] = [];
  const weights: number[] = [];
  const rates: number[] = [];
  grid.eachControl(x, z, (column, row, weight, east, south) => {
    controls.push(row * columns + column);
    weights.push(weight);
    if (slope) rates.push(east * slope.eastward + south * slope.southward);
  });
  const baseY = base(x, z);
  system.add(controls, weights, y - baseY, weightM);
  if (!slope || plate.slopeReachM === 0) return;
  const baseRise = (base(x + slope.eastward * RATE_STEP_M, z + slope.southward * RATE_STEP_M) - baseY) / RATE_STEP_M;
  system.add(controls, rates, slope.rise - baseRise, weightM * plate.slopeReachM ** 2);
}
