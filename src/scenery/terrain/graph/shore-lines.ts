import type { Box } from '../../../core/geometry/loops.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { type Segment, segmentBetween } from '../../../core/geometry/segments.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { fillGrid, gridOver } from '../../../generate/node-graph/grid.ts';
import type { HeightFunction } from '../land/splines.ts';

const STEP_M = 8;
/** Over the water: the top of the bank, the shallows, and the bed. The shore lies between the first two. */
const LEVELS_M = [1.1, -0.4, -1.7];
/** Crossings keep off the lattice's corners, where lines would meet in slivers. */
const CORNER_SHARE = 0.02;

/**
 * Contours along the shores in a box, without which a wide triangle could span a river.
 * Each piece depends on its own square of a fixed lattice, so any two boxes agree.
 */
export function shoreLinesIn(box: Box, aboveWaterAt: HeightFunction): Segment[] {
  const grid = gridOver(box, STEP_M);
  const { columns, rows } = grid;
  const aboveM = fillGrid(grid, aboveWaterAt);
  const placeOf = (i: number): Point => ({
    x: (grid.column + (i % columns)) * STEP_M,
    z: (grid.row + Math.floor(i / columns)) * STEP_M,
  });
  const lines: Segment[] = [];
  for (let i = 0; i < columns * (rows - 1); i++) {
    const south = i + columns;
    const lowestM = Math.min(aboveM[i], aboveM[i + 1], aboveM[south], aboveM[south + 1]);
    if (i % columns === columns - 1 || lowestM >= LEVELS_M[0]) continue;
    const sides = [i, i + 1, i + 1, south + 1, south, south + 1, i, south];
    for (const levelM of LEVELS_M) {
      const crossings: Point[] = [];
      for (let k = 0; k < sides.length; k += 2) {
        const [fromM, toM] = [aboveM[sides[k]] - levelM, aboveM[sides[k + 1]] - levelM];
        if (fromM < 0 === toM < 0) continue;
        const share = CORNER_SHARE + ((1 - 2 * CORNER_SHARE) * fromM) / (fromM - toM);
        crossings.push(between(placeOf(sides[k]), placeOf(sides[k + 1]), share));
      }
      for (let k = 0; k < crossings.length; k += 2) lines.push(segmentBetween(crossings[k], crossings[k + 1]));
    }
  }
  return lines;
}
