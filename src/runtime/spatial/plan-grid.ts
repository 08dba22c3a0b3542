import { boxOfPositions } from '../../core/geometry/loops.ts';
import { clamp } from '../../core/geometry/vector.ts';

/** Convex shapes of `corners` corners each, as x, y, z, grown in plan by a margin. */
interface ConvexShapes {
  points: Float64Array;
  corners: number;
  marginM: number;
}

/** A rectangle of square cells. */
interface CellGrid {
  x: number;
  z: number;
  sizeM: number;
  columns: number;
  rows: number;
}

/** The shapes of cell `c` are `items[starts[c]]` up to `items[starts[c + 1]]`, in the order given. */
interface CellLists {
  starts: Uint32Array;
  items: Uint32Array;
}

/** Lists each shape in the cells that it touches, row by row, so that a long thin diagonal does not fill its box. */
function listByCell(shapes: ConvexShapes, chosen: Uint32Array, cells: CellGrid): CellLists {
  const starts = new Uint32Array(cells.columns * cells.rows + 1);
  const spans: number[] = [];
  for (const item of chosen) addSpans(shapes, item, cells, spans);
  for (let i = 0; i < spans.length; i += 3) {
    for (let cell = spans[i + 1]; cell <= spans[i + 2]; cell++) starts[cell + 1]++;
  }
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const items = new Uint32Array(starts[starts.length - 1]);
  const next = starts.slice();
  for (let i = 0; i < spans.length; i += 3) {
    for (let cell = spans[i + 1]; cell <= spans[i + 2]; cell++) items[next[cell]++] = spans[i];
  }
  return { starts, items };
}

/** For each row that the shape touches, adds the shape, its first cell and its last. */
function addSpans({ points, corners, marginM }: ConvexShapes, item: number, cells: CellGrid, spans: number[]): void {
  const first = item * corners * 3;
  const end = first + corners * 3;
  const perM = 1 / cells.sizeM;
  let minZ = points[first + 2];
  let maxZ = minZ;
  for (let a = first + 3; a < end; a += 3) {
    minZ = Math.min(minZ, points[a + 2]);
    maxZ = Math.max(maxZ, points[a + 2]);
  }
  const lastRow = Math.min(cells.rows - 1, Math.floor((maxZ + marginM - cells.z) * perM));
  for (let row = Math.max(0, Math.floor((minZ - marginM - cells.z) * perM)); row <= lastRow; row++) {
    const top = cells.z + row * cells.sizeM - marginM;
    const bottom = top + cells.sizeM + 2 * marginM;
    let minX = Number.POSITIVE_INFINITY;
    let maxX = Number.NEGATIVE_INFINITY;
    for (let a = first, b = end - 3; a < end; b = a, a += 3) {
      const fromZ = Math.max(top, Math.min(points[a + 2], points[b + 2]));
      const toZ = Math.min(bottom, Math.max(points[a + 2], points[b + 2]));
      if (fromZ > toZ) continue;
      const level = points[a + 2] === points[b + 2];
      const slope = (points[b] - points[a]) / (points[b + 2] - points[a + 2]);
      const fromX = level ? points[a] : points[a] + slope * (fromZ - points[a + 2]);
      const toX = level ? points[b] : points[a] + slope * (toZ - points[a + 2]);
      minX = Math.min(minX, fromX, toX);
      maxX = Math.max(maxX, fromX, toX);
    }
    const from = Math.max(0, Math.floor((minX - marginM - cells.x) * perM));
    const to = Math.min(cells.columns - 1, Math.floor((maxX + marginM - cells.x) * perM));
    if (from <= to) spans.push(item, (row * cells.columns + from) | 0, (row * cells.columns + to) | 0);
  }
}

const SHAPES_PER_TILE = 32;
const MOST_TILES_A_SIDE = 1024;
const MOST_CELLS_A_SIDE = 96;
const SMALLEST_CELL_M = 0.5;
/** Covers rounding, so that a shape on the border between two cells is in both. */
const SLACK_M = 1e-6;
/** A ray is searched in pieces that are this long in plan, so that a long one can stop at its first hit. */
const RAY_PIECE_M = 4;

/** What the grid needs to know of a ray. */
interface PlanRay {
  x: number;
  z: number;
  directionX: number;
  directionZ: number;
  lengthM: number;
}

/**
 * Finds shapes by their place in plan. Roads are dense lines across empty land, so the plan is cut into tiles, and each
 * tile into as many cells as its shapes call for.
 */
export class PlanGrid {
  /** The shapes of cell `c` are `items[starts[c]]` up to `items[starts[c + 1]]`, in rising order. */
  readonly starts: Uint32Array;
  readonly items: Uint32Array;
  /** What `gatherAround` and `gatherNext` found, each shape once. */
  readonly found: Uint32Array;
  /** How far along the ray `gatherNext` has come. */
  reachedM = 0;
  readonly #tiles: CellGrid;
  /** For each tile, its first cell and its cells to a side. */
  readonly #layout: Uint32Array;
  readonly #seenIn: Uint32Array;
  #search = 0;
  readonly #box = { minX: 0.5, minZ: 0.5, maxX: 0.5, maxZ: 0.5 };
  #endM = 0;

  /** A tile has about as many cells as shapes, times the square of `fineness`. */
  constructor(points: Float64Array, corners: number, marginM = 0, fineness = 1) {
    const count = points.length / (corners * 3);
    const shapes = { points, corners, marginM: marginM + SLACK_M };
    const tiles = tilesOver(shapes, count);
    const all = new Uint32Array(count).map((_, i) => i);
    const byTile = listByCell(shapes, all, tiles);
    const mostAcross = clamp(Math.floor(tiles.sizeM / Math.max(SMALLEST_CELL_M, marginM / 2)), 1, MOST_CELLS_A_SIDE);
    const layout = new Uint32Array(tiles.columns * tiles.rows * 2);
    const lists: CellLists[] = [];
    // Cell 0 is empty, and stands for every empty tile and all that lies outside.
    let cellCount = 1;
    for (let tile = 0; tile < layout.length / 2; tile++) {
      layout[tile * 2 + 1] = 1;
      if (byTile.starts[tile] === byTile.starts[tile + 1]) continue;
      const chosen = byTile.items.subarray(byTile.starts[tile], byTile.starts[tile + 1]);
      const across = Math.min(mostAcross, Math.ceil(fineness * Math.sqrt(chosen.length)));
      const x = tiles.x + (tile % tiles.columns) * tiles.sizeM;
      const z = tiles.z + Math.floor(tile / tiles.columns) * tiles.sizeM;
      lists.push(listByCell(shapes, chosen, { x, z, sizeM: tiles.sizeM / across, columns: across, rows: across }));
      layout.set([cellCount, across], tile * 2);
      cellCount += across * across;
    }
    ({ starts: this.starts, items: this.items } = joinLists(lists, cellCount));
    this.#tiles = tiles;
    this.#layout = layout;
    this.found = all;
    this.#seenIn = new Uint32Array(count);
  }

  cellAt(x: number, z: number): number {
    const tiles = this.#tiles;
    const u = (x - tiles.x) / tiles.sizeM;
    const v = (z - tiles.z) / tiles.sizeM;
    if (!(u >= 0 && v >= 0 && u < tiles.columns && v < tiles.rows)) return 0;
    const tile = ((v | 0) * tiles.columns + (u | 0)) * 2;
    const across = this.#layout[tile + 1];
    return this.#layout[tile] + (((v - (v | 0)) * across) | 0) * across + (((u - (u | 0)) * across) | 0);
  }

  /** Puts the shapes that may touch a square in `found`, and returns how many. */
  gatherAround(x: number, z: number, reachM: number): number {
    const box = this.#box;
    box.minX = x - reachM;
    box.maxX = x + reachM;
    box.minZ = z - reachM;
    box.maxZ = z + reachM;
    this.#beginSearch();
    return this.#gather();
  }

  /** Starts a walk along the part of a ray that is over the grid. */
  beginRay(ray: PlanRay): void {
    const { x, z, sizeM, columns, rows } = this.#tiles;
    // A ray along an axis divides by zero here, and the infinities that come of it compare as they should.
    const west = (x - ray.x) / ray.directionX;
    const east = (x + columns * sizeM - ray.x) / ray.directionX;
    const north = (z - ray.z) / ray.directionZ;
    const south = (z + rows * sizeM - ray.z) / ray.directionZ;
    this.reachedM = Math.max(0, Math.min(west, east), Math.min(north, south));
    this.#endM = Math.min(ray.lengthM, Math.max(west, east), Math.max(north, south), Number.MAX_VALUE);
    this.#beginSearch();
  }

  /** Puts the shapes that are new on the ray's next piece in `found`, and returns how many; -1 past its end. */
  gatherNext(ray: PlanRay): number {
    const { x, z, directionX, directionZ } = ray;
    const fromM = this.reachedM;
    const toM = Math.min(this.#endM, fromM + RAY_PIECE_M / Math.max(Math.abs(directionX), Math.abs(directionZ)));
    if (!(toM > fromM)) return -1;
    this.reachedM = toM;
    const box = this.#box;
    box.minX = x + Math.min(directionX * fromM, directionX * toM);
    box.maxX = x + Math.max(directionX * fromM, directionX * toM);
    box.minZ = z + Math.min(directionZ * fromM, directionZ * toM);
    box.maxZ = z + Math.max(directionZ * fromM, directionZ * toM);
    return this.#gather();
  }

  #beginSearch(): void {
    if (++this.#search < 2 ** 30) return;
    this.#seenIn.fill(0);
    this.#search = 1;
  }

  #gather(): number {
    const { x, z, sizeM, columns, rows } = this.#tiles;
    const { starts, items, found } = this;
    const left = (this.#box.minX - x) / sizeM;
    const right = (this.#box.maxX - x) / sizeM;
    const top = (this.#box.minZ - z) / sizeM;
    const bottom = (this.#box.maxZ - z) / sizeM;
    let count = 0;
    for (let v = Math.max(0, Math.floor(top)); v <= bottom && v < rows; v++) {
      for (let u = Math.max(0, Math.floor(left)); u <= right && u < columns; u++) {
        const first = this.#layout[(v * columns + u) * 2];
        const across = this.#layout[(v * columns + u) * 2 + 1];
        const from = Math.max(0, (left - u) * across) | 0;
        const to = Math.min(across - 1, (right - u) * across) | 0;
        const lastRow = Math.min(across - 1, (bottom - v) * across) | 0;
        for (let row = Math.max(0, (top - v) * across) | 0; row <= lastRow; row++) {
          const end = starts[first + row * across + to + 1];
          for (let i = starts[first + row * across + from]; i < end; i++) {
            if (this.#seenIn[items[i]] === this.#search) continue;
            this.#seenIn[items[i]] = this.#search;
            found[count++] = items[i];
          }
        }
      }
    }
    return count;
  }
}

function tilesOver({ points, marginM }: ConvexShapes, count: number): CellGrid {
  const { minX, minZ, maxX, maxZ } = boxOfPositions(count > 0 ? points : [0, 0, 0]);
  const padM = marginM + SMALLEST_CELL_M;
  const widthM = maxX - minX + 2 * padM;
  const depthM = maxZ - minZ + 2 * padM;
  const evenM = Math.sqrt((widthM * depthM * SHAPES_PER_TILE) / (count + 1));
  const sizeM = Math.max(evenM, Math.max(widthM, depthM) / MOST_TILES_A_SIDE);
  return { x: minX - padM, z: minZ - padM, sizeM, columns: Math.ceil(widthM / sizeM), rows: Math.ceil(depthM / sizeM) };
}

function joinLists(lists: readonly CellLists[], cellCount: number): CellLists {
  const starts = new Uint32Array(cellCount + 1);
  const items = new Uint32Array(lists.reduce((sum, list) => sum + list.items.length, 0));
  let cell = 1;
  for (const list of lists) {
    const offset = starts[cell];
    items.set(list.items, offset);
    for (let i = 1; i < list.starts.length; i++) starts[++cell] = offset + list.starts[i];
  }
  return { starts, items };
}
