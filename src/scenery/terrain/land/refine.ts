import { boxOf } from '../../../core/geometry/loops.ts';
import type { Pin } from './pins.ts';
import { SparseGrid } from './sparse-grid.ts';
import { type HeightFunction, SplineGrid } from './spline-grid.ts';

const MET_M = 0.02;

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
  const { minX, minZ, maxX } = boxOf(pins);
  const missesM = Float64Array.from(pins, ({ x, y, z }) => y - base(x, z));
  const levels: SplineGrid[] = [];
  const finestM = Math.max(fineM, SplineGrid.finestCellM(maxX - minX));
  for (let cellM = Math.max(coarseM, finestM); cellM >= finestM; cellM /= 2) {
    if (missesM.every((missM) => Math.abs(missM) < MET_M)) break;
    const grid = new SplineGrid(cellM, minX, minZ);
    fitLevel(grid, pins, missesM);
    pins.forEach(({ x, z }, i) => {
      missesM[i] -= grid.heightAt(x, z);
    });
    levels.push(grid);
  }
  const reach = { min: minX - 2 * Math.max(coarseM, finestM), max: maxX + 2 * Math.max(coarseM, finestM) };
  return (x, z) => {
    let y = base(x, z);
    if (x > reach.min && x < reach.max) for (const level of levels) y += level.heightAt(x, z);
    return y;
  };
}

/** Each pin asks of its controls the least that would meet it, and each control takes a weighted mean of what is asked. */
function fitLevel(grid: SplineGrid, pins: readonly Pin[], missesM: Float64Array): void {
  const votes = new SparseGrid();
  pins.forEach(({ x, z }, i) => {
    let squares = 0;
    grid.eachControl(x, z, (_column, _row, weight) => {
      squares += weight * weight;
    });
    grid.eachControl(x, z, (column, row, weight) => {
      grid.controls.add(column, row, (weight ** 3 * missesM[i]) / squares);
      votes.add(column, row, weight * weight);
    });
  });
  grid.controls.divideBy(votes);
}
