import type { Cells } from '../island.ts';
import type { CellDrainage } from './drainage.ts';

const ROUNDS = 7;
/** In each round a cell sinks toward the next as if it lay this far upstream, times the root of its flow. */
const CUTTING = 520;
/** A bed's slope is never cut below this divided by the root of its flow, nor below the least slope. */
const GRADED_SLOPE = 0.0011;
const LEAST_SLOPE = 0.002;
/** Loose rock stands no steeper. */
const STEEPEST_SLOPE = 0.95;
/** In each round soil creeps about this far, which rounds the lowland hills and widens their valleys. */
const CREEP_M = 15;

/** Stream power, solved from the sea upward, which is stable at any strength: Braun and Willett's implicit scheme. */
function cut({ order, downstream, runM, flowM3ps }: CellDrainage, y: Float32Array): void {
  for (let at = order.length - 1; at >= 0; at--) {
    const cell = order[at];
    const belowY = y[downstream[cell]];
    const root = Math.sqrt(flowM3ps[cell]);
    const power = (CUTTING * root) / runM[cell];
    const gradedY = Math.min(y[cell], belowY + (runM[cell] * GRADED_SLOPE) / root);
    const cutY = Math.min((y[cell] + power * gradedY) / (1 + power), belowY + STEEPEST_SLOPE * runM[cell]);
    y[cell] = Math.max(cutY, belowY + LEAST_SLOPE * runM[cell]);
  }
}

/** Soil creep: moves each cell toward the mean round it, less where it is steep, and never below the cell downstream. */
function creep(cells: Cells, isSea: Uint8Array, drainage: CellDrainage, y: Float32Array, meanY: Float32Array): void {
  const { firstEdge, neighbour, spacingM } = cells;
  const { order, downstream, runM, landCells } = drainage;
  const share = Math.min(1, (CREEP_M * CREEP_M) / (spacingM * spacingM));
  for (let at = 0; at < landCells.length; at++) {
    const cell = landCells[at];
    let sumM = 0;
    let roughM = 0;
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const riseM = isSea[neighbour[edge]] ? 0 : y[neighbour[edge]] - y[cell];
      sumM += riseM;
      roughM += Math.abs(riseM);
    }
    const sides = firstEdge[cell + 1] - firstEdge[cell];
    const slope = roughM / sides / spacingM;
    meanY[cell] = y[cell] + (share * sumM) / sides / (1 + 40 * slope * slope);
  }
  for (let at = order.length - 1; at >= 0; at--) {
    const cell = order[at];
    y[cell] = Math.max(meanY[cell], y[downstream[cell]] + LEAST_SLOPE * runM[cell]);
  }
}

/** Carves valleys into a surface that has no hollows and is 0 at sea, the deeper the more water runs in them. */
export function erode(cells: Cells, isSea: Uint8Array, drainage: CellDrainage, y: Float32Array): void {
  const meanY = new Float32Array(cells.count);
  for (let round = 0; round < ROUNDS; round++) {
    // Drainage is routed only every other round, since water seldom leaves valleys once they have formed.
    if (round % 2 === 0) drainage.route(y);
    cut(drainage, y);
    creep(cells, isSea, drainage, y, meanY);
  }
}
