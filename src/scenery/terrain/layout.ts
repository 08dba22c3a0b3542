// How far the ground runs past its content, how fine it is, and how it is cut into tiles. Every figure here holds for a whole world, so
// each moves only in coarse steps.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxArea, boxOf, overlapOf } from '../../core/geometry/loops.ts';
import { clamp } from '../../core/geometry/vector.ts';
import type { Corridor, Footprint, Ring } from '../../world/built/footprint.ts';
import type { Job } from '../../world/built/jobs.ts';
import { roadsByUse } from '../../world/document/resolve-profile.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Patch } from './extent/patches.ts';
import { meetsBand } from './extent/rim.ts';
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

/** Most of a band's box is empty, and is passed over in squares of this many tiles. */
const BAND_ROOT_TILES = 32;

const MARGIN = { share: 0.15, leastM: 80, mostM: 400 };
const BOUNDS_STEP_M = 32;

/** A box with the range of its heights. It is inside out if there is no finite corner. */
export interface Extent extends Box {
  lowY: number;
  highY: number;
}

/** Makes the box hold a point. */
export function widen(box: Box, x: number, z: number): void {
  if (x < box.minX) box.minX = x;
  if (x > box.maxX) box.maxX = x;
  if (z < box.minZ) box.minZ = z;
  if (z > box.maxZ) box.maxZ = z;
}

export const extentOf = weaklyMemoized((part: Ring | Corridor): Extent => {
  const corners =
    'points' in part
      ? part.points
      : part.sections.flatMap(({ left, right }) => [left, right]).map(([x, y, z]) => ({ x, y, z }));
  const extent = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity, lowY: Infinity, highY: -Infinity };
  for (const { x, y, z } of corners) {
    if (!Number.isFinite(x + y + z)) continue;
    widen(extent, x, z);
    extent.lowY = Math.min(extent.lowY, y);
    extent.highY = Math.max(extent.highY, y);
  }
  return extent;
});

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

export function outlineBox({ outline }: Pick<Area, 'outline'>): Box {
  const box = boxOf([]);
  for (const corner of outline) widen(box, corner[0], corner[1]);
  return box;
}

/** The box, grown to whole steps from the origin. It is at least one step wide. */
export function onGrid(box: Box, stepM: number): Box {
  const [minX, minZ] = [box.minX, box.minZ].map((value) => Math.floor(value / stepM) * stepM + 0);
  const up = (value: number, from: number) => Math.max(Math.ceil(value / stepM) * stepM + 0, from + stepM);
  return { minX, minZ, maxX: up(box.maxX, minX), maxZ: up(box.maxZ, minZ) };
}

/** The margin that suits a box's size, or `leastM` if that is more, and the box with it. */
export function withUsualMargin(box: Box, leastM = 0): { bounds: Box; marginM: number } {
  const stepped = onGrid(box, BOUNDS_STEP_M);
  const sizeM = Math.max(stepped.maxX - stepped.minX, stepped.maxZ - stepped.minZ);
  const wantedM = Math.max(leastM, clamp(MARGIN.share * sizeM, MARGIN.leastM, MARGIN.mostM));
  const marginM = Math.ceil(wantedM / (BOUNDS_STEP_M / 2)) * (BOUNDS_STEP_M / 2);
  return { bounds: grown(stepped, marginM), marginM };
}

function tileCount({ bounds: { minX, minZ, maxX, maxZ }, areaM2, band }: Patch, tileM: number): number {
  return band ? areaM2 / tileM ** 2 : Math.ceil((maxX - minX) / tileM) * Math.ceil((maxZ - minZ) / tileM);
}

/** A village gets finer ground than a city or a province, so that each builds in seconds. */
export function cellFor(world: World, patches: readonly Patch[], wantedM?: number): number {
  const summed = (of: (patch: Patch) => number) => patches.reduce((sum, patch) => sum + of(patch), 0);
  const roadKm2 = (Object.keys(roadsByUse(world).forCars).length * summed(({ areaM2 }) => areaM2)) / 1e6;
  let cellM = wantedM ?? CELLS.find(({ mostRoadKm2 }) => roadKm2 <= mostRoadKm2)?.cellM ?? USUAL_CELL_M;
  const mostTiles = (wantedM ? TILE_LIMIT : MOST_TILES) + patches.length - 1;
  while (summed((patch) => tileCount(patch, cellM * OPEN_TILE_CELLS)) > mostTiles) cellM *= 2;
  return cellM;
}

/** The side of the smallest tile that the bounds do not cut. */
export const leastTileM = (cellM: number) => Math.max(ROAD_TILE_M, ROOT_CELLS * cellM);

/**
 * A job for each tile of a quadtree that is fixed to the origin and cut off at a patch's bounds. A square is divided while
 * a road is near it. Every tile is a whole number of the lattice's largest squares, so tiles of any two sizes meet.
 */
export function tileJobs<Input>(
  patch: Patch,
  grading: Grading,
  roads: FootprintIndex,
  inputFor: (tile: Box) => Input,
): Job<Input>[] {
  const { bounds, band } = patch;
  const leastM = leastTileM(grading.cellM);
  let mostM = Math.max(leastM, OPEN_TILE_CELLS * grading.cellM);
  while (tileCount(patch, mostM) > TILE_LIMIT) mostM *= 2;
  const jobs: Job<Input>[] = [];
  function divide(x: number, z: number, sizeM: number): void {
    const box = overlapOf({ minX: x, minZ: z, maxX: x + sizeM, maxZ: z + sizeM }, bounds);
    if (boxArea(box) === 0 || (band && !meetsBand(band, box))) return;
    const halfM = sizeM / 2;
    if (sizeM <= leastM || (sizeM <= mostM && isEmpty(roads.round(box, grading))))
      jobs.push({ id: `${box.minX},${box.minZ}`, box, input: inputFor(box) });
    else for (const southM of [0, halfM]) for (const eastM of [0, halfM]) divide(x + eastM, z + southM, halfM);
  }
  const rootM = band ? BAND_ROOT_TILES * mostM : mostM;
  const roots = onGrid(bounds, rootM);
  for (let z = roots.minZ; z < roots.maxZ; z += rootM) {
    for (let x = roots.minX; x < roots.maxX; x += rootM) divide(x, z, rootM);
  }
  return jobs;
}
