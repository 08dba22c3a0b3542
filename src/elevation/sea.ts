import type { Point } from '../geometry/vector.ts';
import type { HeightGrid } from './height-grid.ts';

/** Surveys from space give the sea as exactly 0. It takes this share of a grid to be sure that it is the sea. */
const LEAST_SEA_SHARE = 0.02;
const SEA_BED_Y = -4;
/** Harbours and reclaimed land are often 0 too; where a road stands, it is land. */
const QUAY_Y = 2;
const QUAY_M = 30;

/** Sinks the samples that stand for the sea, in place, and says whether there were any. */
export function sinkSea({ x, z, cellM, columns, rows, heights }: HeightGrid, onLand: readonly Point[]): boolean {
  const seaSamples = heights.reduce((count, y) => count + Number(y === 0), 0);
  if (seaSamples < LEAST_SEA_SHARE * heights.length || seaSamples === heights.length) return false;
  const reach = Math.ceil(QUAY_M / cellM);
  for (const point of onLand) {
    const [ownColumn, ownRow] = [Math.round((point.x - x) / cellM), Math.round((point.z - z) / cellM)];
    for (let row = Math.max(0, ownRow - reach); row <= Math.min(rows - 1, ownRow + reach); row++) {
      for (let column = Math.max(0, ownColumn - reach); column <= Math.min(columns - 1, ownColumn + reach); column++) {
        heights[row * columns + column] = Math.max(heights[row * columns + column], QUAY_Y);
      }
    }
  }
  heights.forEach((y, i) => {
    if (y <= 0) heights[i] = Math.min(y, SEA_BED_Y);
  });
  return true;
}
