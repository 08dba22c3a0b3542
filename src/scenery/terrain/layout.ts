import type { Box } from '../../core/geometry/loops.ts';
import { clamp, distance, type Point } from '../../core/geometry/vector.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { World } from '../../world/document/schema/world.ts';

const TILE_CELLS = 128;
const CELLS_M = [2, 4, 8];
/** Each cell size serves until the roads' edges are this many cells long, or the ground has this many tiles. */
const MOST_EDGE_CELLS = 25_000;
const MOST_TILES = 1500;
/** Even a cell that the world file asks for gives way at this many. */
const TILE_LIMIT = 40_000;

const MARGIN = { share: 0.15, leastM: 80, mostM: 400 };

/** The corners of all that the ground must lie under. */
export function* thingsOnGround(world: World, { rings, corridors }: Footprint): Generator<Point> {
  for (const { points } of rings) yield* points.filter(({ x, z }) => Number.isFinite(x + z));
  for (const { sections } of corridors) {
    for (const [x, , z] of sections.flatMap(({ left, right }) => [left, right]))
      if (Number.isFinite(x + z)) yield { x, z };
  }
  for (const { outline } of Object.values(world.buildings ?? {})) yield* outline.map(([x, z]) => ({ x, z }));
  for (const { points } of Object.values(world.ribbons ?? {})) yield* points;
}

export const defaultMarginM = ({ minX, minZ, maxX, maxZ }: Box) =>
  clamp(MARGIN.share * Math.max(maxX - minX, maxZ - minZ), MARGIN.leastM, MARGIN.mostM);

/** A village gets finer ground than a province, so that either builds in seconds. */
export function cellFor({ rings }: Footprint, { minX, minZ, maxX, maxZ }: Box, wantedM: number | undefined): number {
  let edgesM = 0;
  for (const { points } of rings) for (let i = 1; i < points.length; i++) edgesM += distance(points[i - 1], points[i]);
  let cellM = wantedM ?? CELLS_M.find((sizeM) => edgesM / sizeM <= MOST_EDGE_CELLS) ?? Math.max(...CELLS_M);
  const tilesAt = (tileM: number) => Math.ceil((maxX - minX) / tileM) * Math.ceil((maxZ - minZ) / tileM);
  while (tilesAt(cellM * TILE_CELLS) > (wantedM ? TILE_LIMIT : MOST_TILES)) cellM *= 2;
  return cellM;
}

/** The tiles that cover a box, which is first grown to whole cells. */
export class Tiling {
  readonly bounds: Box;
  readonly tiles: Box[] = [];
  readonly #tileM: number;
  readonly #columns: number;

  constructor(box: Box, cellM: number) {
    const down = (value: number) => Math.floor(value / cellM) * cellM;
    const up = (value: number, from: number) => Math.max(Math.ceil(value / cellM) * cellM, down(from) + cellM);
    const bounds = {
      minX: down(box.minX),
      minZ: down(box.minZ),
      maxX: up(box.maxX, box.minX),
      maxZ: up(box.maxZ, box.minZ),
    };
    const tileM = cellM * TILE_CELLS;
    const strips = (min: number, max: number) =>
      Array.from({ length: Math.ceil(max / tileM) - Math.floor(min / tileM) }, (_, i) => {
        const start = (Math.floor(min / tileM) + i) * tileM;
        return [Math.max(min, start), Math.min(max, start + tileM)];
      });
    const columns = strips(bounds.minX, bounds.maxX);
    for (const [minZ, maxZ] of strips(bounds.minZ, bounds.maxZ)) {
      for (const [minX, maxX] of columns) this.tiles.push({ minX, minZ, maxX, maxZ });
    }
    this.bounds = bounds;
    this.#tileM = tileM;
    this.#columns = columns.length;
  }

  /** The index of the tile at a place, or -1 outside the bounds. */
  indexAt(x: number, z: number): number {
    const { minX, minZ, maxX, maxZ } = this.bounds;
    if (!(x >= minX && x <= maxX && z >= minZ && z <= maxZ)) return -1;
    const column = Math.floor(x / this.#tileM) - Math.floor(minX / this.#tileM);
    const row = Math.floor(z / this.#tileM) - Math.floor(minZ / this.#tileM);
    return Math.min(row, this.tiles.length / this.#columns - 1) * this.#columns + Math.min(column, this.#columns - 1);
  }
}
