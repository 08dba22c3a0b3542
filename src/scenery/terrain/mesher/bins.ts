import type { Box } from '../../../core/geometry/loops.ts';
import { clamp, length2 } from '../../../core/geometry/vector.ts';

export interface Bin<T> {
  items: T[];
  westX: number;
  northZ: number;
  minY: number;
  maxY: number;
  /** From the point of the last `gather`. */
  distanceM: number;
}

/** Bins are this fraction of the reach wide. */
const BINS_IN_REACH = 3;
/** The huge tiles of a very wide world have more, nearly all empty. Their lists start empty and stay sparse. */
const MOST_DENSE_BINS = 2 ** 18;
const AROUND = Array.from({ length: (2 * BINS_IN_REACH + 1) ** 2 }, (_, i) => ({
  column: (i % (2 * BINS_IN_REACH + 1)) - BINS_IN_REACH,
  row: Math.floor(i / (2 * BINS_IN_REACH + 1)) - BINS_IN_REACH,
})).sort((a, b) => length2(a.column, a.row) - length2(b.column, b.row));

/**
 * Things with heights, in squares that know their range of height, so that most squares need no closer look.
 * The squares are fixed in the world: two tiles meet the same things in the same order, and so agree on their border.
 */
export class Bins<T extends { ay: number; by: number }> {
  /** What the last `gather` found, the nearer first. */
  gathered: Bin<T>[] = [];
  readonly #sizeM: number;
  readonly #firstColumn: number;
  readonly #firstRow: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #bins: (Bin<T> | undefined)[];
  readonly #neighbours: (Bin<T>[] | undefined)[];

  constructor(items: readonly T[], boxFor: (item: T) => Box, area: Box, reachM: number) {
    this.#sizeM = reachM / BINS_IN_REACH;
    this.#firstColumn = Math.floor(area.minX / this.#sizeM);
    this.#firstRow = Math.floor(area.minZ / this.#sizeM);
    this.#columns = Math.floor(area.maxX / this.#sizeM) - this.#firstColumn + 1;
    this.#rows = Math.floor(area.maxZ / this.#sizeM) - this.#firstRow + 1;
    const count = this.#columns * this.#rows;
    this.#bins = new Array(items.length > 0 && count <= MOST_DENSE_BINS ? count : 0).fill(undefined);
    this.#neighbours = new Array(this.#bins.length).fill(undefined);
    for (const item of items) {
      const { minX, minZ, maxX, maxZ } = boxFor(item);
      for (let row = this.row(minZ); row <= this.row(maxZ); row++) {
        for (let column = this.column(minX); column <= this.column(maxX); column++) this.#put(item, column, row);
      }
    }
  }

  column(x: number): number {
    return clamp(Math.floor(x / this.#sizeM) - this.#firstColumn, 0, this.#columns - 1);
  }

  row(z: number): number {
    return clamp(Math.floor(z / this.#sizeM) - this.#firstRow, 0, this.#rows - 1);
  }

  at(column: number, row: number): Bin<T> | undefined {
    return this.#bins.length > 0 ? this.#bins[row * this.#columns + column] : undefined;
  }

  /** Collects the bins within reach of the point. */
  gather(x: number, z: number): void {
    if (this.#bins.length === 0) return;
    const column = this.column(x);
    const row = this.row(z);
    this.#neighbours[row * this.#columns + column] ??= this.#around(column, row);
    this.gathered = this.#neighbours[row * this.#columns + column] as Bin<T>[];
    for (const bin of this.gathered) {
      const dx = Math.max(0, bin.westX - x, x - bin.westX - this.#sizeM);
      bin.distanceM = length2(dx, Math.max(0, bin.northZ - z, z - bin.northZ - this.#sizeM));
    }
  }

  #around(ownColumn: number, ownRow: number): Bin<T>[] {
    const found: Bin<T>[] = [];
    for (const step of AROUND) {
      const column = ownColumn + step.column;
      const row = ownRow + step.row;
      const bin = column >= 0 && row >= 0 && column < this.#columns && row < this.#rows && this.at(column, row);
      if (bin) found.push(bin);
    }
    return found;
  }

  #put(item: T, column: number, row: number): void {
    const [westX, northZ] = [(column + this.#firstColumn) * this.#sizeM, (row + this.#firstRow) * this.#sizeM];
    this.#bins[row * this.#columns + column] ??= {
      items: [],
      westX,
      northZ,
      minY: Infinity,
      maxY: -Infinity,
      distanceM: 0,
    };
    const bin = this.#bins[row * this.#columns + column] as Bin<T>;
    bin.items.push(item);
    bin.minY = Math.min(bin.minY, item.ay, item.by);
    bin.maxY = Math.max(bin.maxY, item.ay, item.by);
  }
}
