import FlatQueue from 'flatqueue';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { length2 } from '../../core/geometry/vector.ts';

/** Steps to a cell's neighbours, as columns and rows. */
type Moves = readonly (readonly [columns: number, rows: number])[];

const turned = (across: number, down: number): Moves => [
  [across, down],
  [-down, across],
  [-across, -down],
  [down, -across],
];
export const KING_MOVES: Moves = [...turned(1, 0), ...turned(1, 1)];
export const KING_AND_KNIGHT_MOVES: Moves = [...KING_MOVES, ...turned(2, 1), ...turned(1, 2)];

interface SearchGrid {
  columns: number;
  rows: number;
  moves: Moves;
  /** The cost of a step whose `length` is in cells. `Infinity` bars the step. */
  stepCost(from: number, to: number, length: number): number;
  /** The A* heuristic: a lower bound on the cost from here to the target. */
  estimate(column: number, row: number): number;
}

const NONE = -1;

/** A* on a grid whose cells are numbered row by row. It stops when it knows what it was asked, and can go on later. */
export class GridSearch {
  readonly #grid: SearchGrid;
  readonly #costs: Float64Array;
  readonly #parents: Int32Array;
  readonly #isSettled: Uint8Array;
  readonly #open = new FlatQueue<number>();

  constructor(grid: SearchGrid) {
    const cells = grid.columns * grid.rows;
    this.#grid = grid;
    this.#costs = new Float64Array(cells).fill(Infinity);
    this.#parents = new Int32Array(cells);
    this.#isSettled = new Uint8Array(cells);
  }

  /** Adds a source, unless the cell is one already at less cost. */
  startAt(cell: number, cost = 0): boolean {
    if (cost >= this.#costs[cell]) return false;
    const { columns } = this.#grid;
    this.#costs[cell] = cost;
    this.#parents[cell] = NONE;
    this.#open.push(cell, cost + this.#grid.estimate(cell % columns, Math.floor(cell / columns)));
    return true;
  }

  /** The cost of the cheapest way from a source; `Infinity` if there is none. */
  costTo(cell: number): number {
    if (!this.#isSettled[cell]) this.#searchUntil(cell);
    return this.#costs[cell];
  }

  /** The cell before one whose cost is known; a source has none. */
  parentOf(cell: number): number | undefined {
    return this.#parents[cell] === NONE ? undefined : this.#parents[cell];
  }

  #searchUntil(wanted: number): void {
    const [grid, costs, parents, isSettled, open] = [
      this.#grid,
      this.#costs,
      this.#parents,
      this.#isSettled,
      this.#open,
    ];
    if (open.length === 0) return;
    const { columns, rows } = grid;
    const steps = stepsOf(grid.moves);
    for (let cell = open.pop(); cell !== undefined; cell = open.pop()) {
      if (isSettled[cell]) continue;
      isSettled[cell] = 1;
      const row = (cell / columns) | 0;
      const column = cell - row * columns;
      const costHere = costs[cell];
      for (let move = 0; move < steps.lengths.length; move++) {
        const nextColumn = column + steps.across[move];
        const nextRow = row + steps.down[move];
        if (nextColumn < 0 || nextRow < 0 || nextColumn >= columns || nextRow >= rows) continue;
        const next = nextRow * columns + nextColumn;
        if (isSettled[next]) continue;
        const cost = costHere + grid.stepCost(cell, next, steps.lengths[move]);
        if (!(cost < costs[next])) continue;
        costs[next] = cost;
        parents[next] = cell;
        open.push(next, cost + grid.estimate(nextColumn, nextRow));
      }
      if (cell === wanted) return;
    }
  }
}

const stepsOf = weaklyMemoized((moves: Moves) => ({
  across: Int32Array.from(moves, ([across]) => across),
  down: Int32Array.from(moves, ([, down]) => down),
  lengths: Float64Array.from(moves, ([across, down]) => length2(across, down)),
}));
