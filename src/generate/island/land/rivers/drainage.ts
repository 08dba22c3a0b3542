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
