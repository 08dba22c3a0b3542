import { cubic } from '../../import/elevation/height-grid.ts';
import type { NodeContext } from './define-node.ts';
import type { Grid } from './grid.ts';
import { checkGrid } from './limits.ts';
import type { Field, FieldMaker } from './ports.ts';

const TILE_BITS = 5;
const TILE = 1 << TILE_BITS;
const LAST = TILE - 1;
/** Up to this size, a window that only one node reads is made as asked and not kept. */
const MOST_UNKEPT = 3 * TILE * TILE;
/** `at` keeps the tiles of a square this wide at hand. A power of two. */
const HAND = 8;

const bytesOf = (values: Float32Array) => values.byteLength;

/** One output of a node, made a tile at a time and kept in the cache. */
export class TiledField implements Field {
  readonly #make: FieldMaker;
  readonly #port: string;
  readonly #context: NodeContext;
  readonly #isMask: boolean;
  readonly #perM: number;
  readonly #atHand: ({ column: number; row: number; values: Float32Array } | undefined)[] = Array(HAND * HAND);

  constructor(make: FieldMaker, port: string, isMask: boolean, context: NodeContext) {
    this.#make = make;
    this.#port = port;
    this.#isMask = isMask;
    this.#context = context;
    this.#perM = 1 / context.cellM;
  }

  /** The same field for its only reader, which keeps its own results. */
  passingThrough(): Field {
    return {
      sample: (grid) => (grid.columns * grid.rows <= MOST_UNKEPT ? this.#made(grid) : this.sample(grid)),
      at: (x, z) => this.at(x, z),
    };
  }

  sample(grid: Grid): Float32Array {
    checkGrid(grid, this.#context.refuse);
    const { column, row, columns, rows, cellM } = grid;
    const values = new Float32Array(columns * rows);
    for (let top = Math.floor(row / TILE) * TILE; top < row + rows; top += TILE) {
      for (let left = Math.floor(column / TILE) * TILE; left < column + columns; left += TILE) {
        const tile = this.#tile(left, top, cellM);
        const first = Math.max(left, column);
        const count = Math.min(left + TILE, column + columns) - first;
        for (let j = Math.max(top, row); j < Math.min(top + TILE, row + rows); j++) {
          const from = (j - top) * TILE + first - left;
          const to = (j - row) * columns + first - column;
          if (count === TILE) values.set(tile.subarray(from, from + TILE), to);
          else for (let i = 0; i < count; i++) values[to + i] = tile[from + i];
        }
      }
    }
    return values;
  }

  at(x: number, z: number): number {
    const column = Math.floor(x * this.#perM);
    const row = Math.floor(z * this.#perM);
    if ((column | 0) !== column || (row | 0) !== row) {
      this.#context.refuse(`It was asked for its value at ${x}, ${z}.`, 'Ask for a place within the world.');
    }
    const u = x * this.#perM - column;
    const v = z * this.#perM - row;
    if (this.#isMask) {
      const north = this.#value(column, row) * (1 - u) + this.#value(column + 1, row) * u;
      return north * (1 - v) + (this.#value(column, row + 1) * (1 - u) + this.#value(column + 1, row + 1) * u) * v;
    }
    const a = this.#cubicInRow(column, row - 1, u);
    const b = this.#cubicInRow(column, row, u);
    return cubic(a, b, this.#cubicInRow(column, row + 1, u), this.#cubicInRow(column, row + 2, u), v);
  }

  #cubicInRow(column: number, row: number, t: number): number {
    const i = column & LAST;
    if (i === 0 || i >= LAST - 1) {
      const west = this.#value(column - 1, row);
      return cubic(west, this.#value(column, row), this.#value(column + 1, row), this.#value(column + 2, row), t);
    }
    const values = this.#tileAround(column, row);
    const at = ((row & LAST) << TILE_BITS) + i;
    return cubic(values[at - 1], values[at], values[at + 1], values[at + 2], t);
  }

  #value(column: number, row: number): number {
    return this.#tileAround(column, row)[((row & LAST) << TILE_BITS) + (column & LAST)];
  }

  #tileAround(atColumn: number, atRow: number): Float32Array {
    const column = atColumn >> TILE_BITS;
    const row = atRow >> TILE_BITS;
    const slot = (row & (HAND - 1)) * HAND + (column & (HAND - 1));
    const held = this.#atHand[slot];
    if (held?.column === column && held.row === row) return held.values;
    const values = this.#tile(column * TILE, row * TILE, this.#context.cellM);
    this.#atHand[slot] = { column, row, values };
    return values;
  }

  #tile(column: number, row: number, cellM: number): Float32Array {
    const make = () => this.#finite({ column, row, columns: TILE, rows: TILE, cellM });
    return this.#context.memo(`.${this.#port} ${cellM} ${column} ${row}`, make, bytesOf);
  }

  #finite(grid: Grid): Float32Array {
    const values = this.#made(grid);
    for (let i = 0; i < values.length; i++) {
      if (Number.isFinite(values[i])) continue;
      const place = `${(grid.column + (i % TILE)) * grid.cellM}, ${(grid.row + (i >> TILE_BITS)) * grid.cellM}`;
      this.#context.refuse(`It gave ${values[i]} at ${place}.`, 'Check its settings, and the nodes that feed it.');
    }
    return values;
  }

  #made(grid: Grid): Float32Array {
    const values = this.#make(grid);
    if (values instanceof Float32Array && values.length === grid.columns * grid.rows) return values;
    const cause = `Its output "${this.#port}" is not a Float32Array with a value for each sample of the grid.`;
    return this.#context.refuse(cause, 'Make it with fillGrid.');
  }
}
