// Where the ground lies, how fine it is, and how it is cut into tiles. Every figure here holds for a whole world, so
// each moves only in coarse steps.

import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxLoop, boxOf } from '../../core/geometry/loops.ts';
import { clamp, type Point } from '../../core/geometry/vector.ts';
import type { Corridor, Footprint, Ring } from '../../world/built/footprint.ts';
import type { Job } from '../../world/built/jobs.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import { ROOT_CELLS } from './mesher/lattice.ts';
import { edgeLengthM, type Grading, reachOf } from './mesher/site.ts';

/** The side of a tile that a road is near, in metres, and of one in open land, in cells. */
const ROAD_TILE_M = 256;
const OPEN_TILE_CELLS = 128;
/**
 * Each cell serves until the number of roads times the ground's square kilometres is this much. That product grows as
 * the square of the length of road, which sets the cost, but a drag within the bounds does not move it.
 */
const CELLS = [
  { cellM: 2, mostRoadKm2: 600 },
  { cellM: 4, mostRoadKm2: 2400 },
];
const USUAL_CELL_M = 8;
const MOST_TILES = 1500;
/** Even a cell that the world file asks for gives way at this many. */
const TILE_LIMIT = 40_000;

const MARGIN = { share: 0.15, leastM: 80, mostM: 400 };
const BOUNDS_STEP_M = 32;

/** A box with the range of its heights. It is inside out if there is no finite corner. */
export interface Extent extends Box {
  lowY: number;
  highY: number;
}

const extents = new WeakMap<Ring | Corridor, Extent>();

export function extentOf(part: Ring | Corridor): Extent {
  const known = extents.get(part);
  if (known) return known;
  const all =
    'points' in part
      ? part.points
      : part.sections.flatMap(({ left, right }) => [left, right]).map(([x, y, z]) => ({ x, y, z }));
  const corners = all.filter(({ x, y, z }) => Number.isFinite(x + y + z));
  const lowY = corners.reduce((least, { y }) => Math.min(least, y), Infinity);
  const highY = corners.reduce((most, { y }) => Math.max(most, y), -Infinity);
  const { minX, minZ, maxX, maxZ } = boxOf(corners);
  const extent = { minX, minZ, maxX, maxZ, lowY, highY };
  extents.set(part, extent);
  return extent;
}

/** The extent of many rings or corridors together. */
export function extentOfAll(parts: readonly (Ring | Corridor)[]): Extent {
  const all = { lowY: Infinity, highY: -Infinity, ...boxOf([]) };
  for (const part of parts) {
    const { minX, minZ, maxX, maxZ, lowY, highY } = extentOf(part);
    all.minX = Math.min(all.minX, minX);
    all.minZ = Math.min(all.minZ, minZ);
    all.maxX = Math.max(all.maxX, maxX);
    all.maxZ = Math.max(all.maxZ, maxZ);
    all.lowY = Math.min(all.lowY, lowY);
    all.highY = Math.max(all.highY, highY);
  }
  return all;
}

const isPlaced = (part: Ring | Corridor) => extentOf(part).minX < Infinity;

/** Finds the roads near a place, in the footprint's own order. */
export class FootprintIndex {
  readonly rings: BoxIndex<Ring>;
  readonly corridors: BoxIndex<Corridor>;

  constructor({ rings, corridors }: Footprint) {
    this.rings = new BoxIndex(rings.filter(isPlaced), extentOf);
    this.corridors = new BoxIndex(corridors.filter(isPlaced), extentOf);
  }

  within(box: Box): Footprint {
    return { rings: this.rings.within(box), corridors: this.corridors.within(box) };
  }

  /** All that the mesher needs for a tile, and the rings `furtherM` beyond. */
  round(tile: Box, grading: Grading, furtherM = 0): Footprint {
    const reachM = reachOf(grading) + grading.cellM;
    return {
      rings: this.rings.within(grown(tile, reachM + furtherM)),
      // A tunnel changes the last span of a deck that runs into it.
      corridors: this.corridors.within(grown(tile, reachM + 2 * edgeLengthM(grading.cellM))),
    };
  }
}

export const isEmpty = ({ rings, corridors }: Footprint) => rings.length + corridors.length === 0;

export const outlineBox = ({ outline }: Pick<Area, 'outline'>) => boxOf(outline.map(([x, z]) => ({ x, z })));

/** Corners whose box holds all that the ground must lie under. */
export function* thingsOnGround(world: World, { rings, corridors }: Footprint): Generator<Point> {
  const roads = extentOfAll([...rings, ...corridors]);
  if (roads.minX < Infinity) yield* boxLoop(roads);
  for (const building of Object.values(world.buildings ?? {})) yield* boxLoop(outlineBox(building));
  for (const { points } of Object.values(world.ribbons ?? {})) yield* points;
}

/** The box, grown to whole steps from the origin. It is at least one step wide. */
export function onGrid(box: Box, stepM: number): Box {
  const [minX, minZ] = [box.minX, box.minZ].map((value) => Math.floor(value / stepM) * stepM + 0);
  const up = (value: number, from: number) => Math.max(Math.ceil(value / stepM) * stepM + 0, from + stepM);
  return { minX, minZ, maxX: up(box.maxX, minX), maxZ: up(box.maxZ, minZ) };
}

/** The box with the margin that suits its size, or with `leastM` if that is more. */
export function withUsualMargin(box: Box, leastM = 0): Box {
  const stepped = onGrid(box, BOUNDS_STEP_M);
  const sizeM = Math.max(stepped.maxX - stepped.minX, stepped.maxZ - stepped.minZ);
  const marginM = Math.max(leastM, clamp(MARGIN.share * sizeM, MARGIN.leastM, MARGIN.mostM));
  return grown(stepped, Math.ceil(marginM / (BOUNDS_STEP_M / 2)) * (BOUNDS_STEP_M / 2));
}

const tileCount = ({ minX, minZ, maxX, maxZ }: Box, tileM: number) =>
  Math.ceil((maxX - minX) / tileM) * Math.ceil((maxZ - minZ) / tileM);

/** A village gets finer ground than a city or a province, so that each builds in seconds. */
export function cellFor({ roads }: World, box: Box, wantedM?: number): number {
  const [roadCount, km2] = [Object.keys(roads).length, ((box.maxX - box.minX) * (box.maxZ - box.minZ)) / 1e6];
  const fitting = CELLS.find(({ mostRoadKm2 }) => roadCount * km2 <= mostRoadKm2);
  let cellM = wantedM ?? fitting?.cellM ?? USUAL_CELL_M;
  while (tileCount(box, cellM * OPEN_TILE_CELLS) > (wantedM ? TILE_LIMIT : MOST_TILES)) cellM *= 2;
  return cellM;
}

/**
 * A job for each tile of a quadtree that is fixed to the origin and cut off at the bounds. A square is divided while a
 * road is near it. Every tile is a whole number of the lattice's largest squares, so tiles of any two sizes meet.
 */
export function tileJobs<Input>(
  bounds: Box,
  grading: Grading,
  roads: FootprintIndex,
  inputFor: (tile: Box) => Input,
): Job<Input>[] {
  const leastM = Math.max(ROAD_TILE_M, ROOT_CELLS * grading.cellM);
  const jobs: Job<Input>[] = [];
  function divide(x: number, z: number, sizeM: number): void {
    const [minX, minZ] = [Math.max(x, bounds.minX), Math.max(z, bounds.minZ)];
    const box = { minX, minZ, maxX: Math.min(x + sizeM, bounds.maxX), maxZ: Math.min(z + sizeM, bounds.maxZ) };
    if (minX >= box.maxX || minZ >= box.maxZ) return;
    const halfM = sizeM / 2;
    if (sizeM <= leastM || isEmpty(roads.round(box, grading)))
      jobs.push({ id: `${x},${z}`, box, input: inputFor(box) });
    else for (const southM of [0, halfM]) for (const eastM of [0, halfM]) divide(x + eastM, z + southM, halfM);
  }
  let rootM = Math.max(leastM, OPEN_TILE_CELLS * grading.cellM);
  while (tileCount(bounds, rootM) > TILE_LIMIT) rootM *= 2;
  const roots = onGrid(bounds, rootM);
  for (let z = roots.minZ; z < roots.maxZ; z += rootM) {
    for (let x = roots.minX; x < roots.maxX; x += rootM) divide(x, z, rootM);
  }
  return jobs;
}
