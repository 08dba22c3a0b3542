import { cellsWhere } from '../cells/walks.ts';
import type { Cells } from '../island.ts';

/** Where water goes on a surface, and how much of it. Erosion routes it again and again, in the same arrays. */
export class CellDrainage {
  readonly downstream: Int32Array;
  /** The distance to the cell downstream. */
  readonly runM: Float32Array;
  /** The land cells, each before the one that it drains into. */
  readonly order: Uint32Array;
  readonly flowM3ps: Float64Array;
  readonly landCells: Uint32Array;
  readonly #cells: Cells;
  readonly #isSea: Uint8Array;
  readonly #rainM3ps: Float64Array;
  readonly #inflows: Uint16Array;

  /** Water with no lower neighbour goes where it went before, which at first is `downstream`. */
  constructor(cells: Cells, isSea: Uint8Array, rainM3ps: Float64Array, downstream: Int32Array) {
    this.#cells = cells;
    this.#isSea = isSea;
    this.#rainM3ps = rainM3ps;
    this.#inflows = new Uint16Array(cells.count);
    this.landCells = cellsWhere(cells, (cell) => !isSea[cell]);
    this.downstream = downstream;
    this.runM = new Float32Array(cells.count).fill(cells.spacingM);
    this.order = new Uint32Array(this.landCells.length);
    this.flowM3ps = new Float64Array(cells.count);
  }

  route(levelY: Float32Array): void {
    const { firstEdge, neighbour, distanceM } = this.#cells;
    const { downstream, runM, order, flowM3ps, landCells } = this;
    const inflows = this.#inflows.fill(0);
    for (let at = 0; at < landCells.length; at++) {
      const cell = landCells[at];
      let steepest = 0;
      for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
        const fallM = levelY[cell] - levelY[neighbour[edge]];
        if (fallM <= steepest * distanceM[edge]) continue;
        steepest = fallM / distanceM[edge];
        downstream[cell] = neighbour[edge];
        runM[cell] = distanceM[edge];
      }
      inflows[downstream[cell]]++;
    }
    flowM3ps.set(this.#rainM3ps);
    let end = 0;
    for (let at = 0; at < landCells.length; at++) if (inflows[landCells[at]] === 0) order[end++] = landCells[at];
    for (let at = 0; at < end; at++) {
      const next = downstream[order[at]];
      flowM3ps[next] += flowM3ps[order[at]];
      if (--inflows[next] === 0 && !this.#isSea[next]) order[end++] = next;
    }
  }
}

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
