import { length2, lerp } from '../geometry/vector.ts';
import type { Lane } from '../model/lanes.ts';
import { DRIVABLE } from './drivable.ts';

const CELL_M = 2;
/** Cells along the side of a tile, as a power of two. */
const TILE_BITS = 4;
const TILE_CELLS = 1 << TILE_BITS;
const TILE_MASK = TILE_CELLS - 1;
const TILE_ROW = 2 ** 24;
const MARK_EVERY_M = 1;
const MARK_REACH_M = DRIVABLE.halfTrackM + MARK_EVERY_M / 2 + DRIVABLE.maxGapM;
/** A triangle counts in every cell that it comes this near. */
const MARGIN_M = 0.01;

export const NO_CELL = -1;

interface Tile {
  column: number;
  row: number;
  cells: Int32Array;
}

const cellOf = (metres: number) => Math.floor(metres / CELL_M);

/** Numbers the cells of a plan grid that a wheel can touch. The rest of a world, however large, costs nothing. */
export class LaneCells {
  count = 0;
  readonly #tiles = new Map<number, Tile>();
  #lastKey = Number.NaN;
  #lastTile: Tile | undefined;

  constructor(lanes: readonly Lane[]) {
    for (const { points } of lanes) {
      for (let i = 1; i < points.length; i++) {
        const [a, b] = [points[i - 1], points[i]];
        const marks = Math.ceil(length2(b[0] - a[0], b[2] - a[2]) / MARK_EVERY_M) || 1;
        for (let n = 0; n <= marks; n++) this.#mark(lerp(a[0], b[0], n / marks), lerp(a[2], b[2], n / marks));
      }
    }
  }

  at(x: number, z: number): number {
    const column = cellOf(x);
    const row = cellOf(z);
    const tile = this.#tile(column >> TILE_BITS, row >> TILE_BITS);
    return tile ? tile.cells[(row & TILE_MASK) * TILE_CELLS + (column & TILE_MASK)] : NO_CELL;
  }

  /** Whether any cell lies within the square round a point. */
  isNear(x: number, z: number, reachM: number): boolean {
    for (let row = cellOf(z - reachM); row <= cellOf(z + reachM); row++) {
      for (let column = cellOf(x - reachM); column <= cellOf(x + reachM); column++) {
        if (this.at(column * CELL_M, row * CELL_M) !== NO_CELL) return true;
      }
    }
    return false;
  }

  /** Visits the cells that a triangle covers in plan. `corners` holds x, y, z three times. */
  forEachUnder(corners: Float64Array, visit: (cell: number) => void): void {
    const west = cellOf(Math.min(corners[0], corners[3], corners[6]) - MARGIN_M) >> TILE_BITS;
    const east = cellOf(Math.max(corners[0], corners[3], corners[6]) + MARGIN_M) >> TILE_BITS;
    const firstRow = cellOf(Math.min(corners[2], corners[5], corners[8]) - MARGIN_M);
    const lastRow = cellOf(Math.max(corners[2], corners[5], corners[8]) + MARGIN_M);
    const north = firstRow >> TILE_BITS;
    const south = lastRow >> TILE_BITS;
    if ((east - west + 1) * (south - north + 1) > this.#tiles.size) {
      for (const tile of this.#tiles.values()) scanTile(tile, corners, firstRow, lastRow, visit);
      return;
    }
    for (let row = north; row <= south; row++) {
      for (let column = west; column <= east; column++) {
        const tile = this.#tile(column, row);
        if (tile) scanTile(tile, corners, firstRow, lastRow, visit);
      }
    }
  }

  #tile(column: number, row: number): Tile | undefined {
    const key = row * TILE_ROW + column;
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#lastTile = this.#tiles.get(key);
    }
    return this.#lastTile;
  }

  #mark(x: number, z: number): void {
    for (let row = cellOf(z - MARK_REACH_M); row <= cellOf(z + MARK_REACH_M); row++) {
      for (let column = cellOf(x - MARK_REACH_M); column <= cellOf(x + MARK_REACH_M); column++) {
        const { cells } =
          this.#tile(column >> TILE_BITS, row >> TILE_BITS) ?? this.#addTile(column >> TILE_BITS, row >> TILE_BITS);
        const at = (row & TILE_MASK) * TILE_CELLS + (column & TILE_MASK);
        if (cells[at] === NO_CELL) cells[at] = this.count++;
      }
    }
  }

  #addTile(column: number, row: number): Tile {
    const tile = { column, row, cells: new Int32Array(TILE_CELLS * TILE_CELLS).fill(NO_CELL) };
    this.#tiles.set(row * TILE_ROW + column, tile);
    this.#lastKey = Number.NaN;
    return tile;
  }
}

/** Row by row, so that a long thin triangle on the diagonal does not count in all of its bounding box. */
function scanTile(
  tile: Tile,
  corners: Float64Array,
  firstRow: number,
  lastRow: number,
  visit: (cell: number) => void,
): void {
  const tileRow = tile.row * TILE_CELLS;
  const tileColumn = tile.column * TILE_CELLS;
  const endRow = Math.min(lastRow, tileRow + TILE_MASK);
  for (let row = Math.max(firstRow, tileRow); row <= endRow; row++) {
    const top = row * CELL_M - MARGIN_M;
    const bottom = (row + 1) * CELL_M + MARGIN_M;
    let minX = Infinity;
    let maxX = -Infinity;
    for (let a = 0, b = 6; a < 9; b = a, a += 3) {
      const northZ = Math.max(top, Math.min(corners[a + 2], corners[b + 2]));
      const southZ = Math.min(bottom, Math.max(corners[a + 2], corners[b + 2]));
      if (northZ > southZ) continue;
      // The ends of an edge that runs due east are also ends of the other two.
      const dz = corners[b + 2] - corners[a + 2];
      const slant = dz === 0 ? 0 : (corners[b] - corners[a]) / dz;
      const northX = corners[a] + (northZ - corners[a + 2]) * slant;
      const southX = corners[a] + (southZ - corners[a + 2]) * slant;
      minX = Math.min(minX, northX, southX);
      maxX = Math.max(maxX, northX, southX);
    }
    const endColumn = Math.min(cellOf(maxX + MARGIN_M) - tileColumn, TILE_MASK);
    for (let column = Math.max(cellOf(minX - MARGIN_M) - tileColumn, 0); column <= endColumn; column++) {
      const cell = tile.cells[(row - tileRow) * TILE_CELLS + column];
      if (cell !== NO_CELL) visit(cell);
    }
  }
}
