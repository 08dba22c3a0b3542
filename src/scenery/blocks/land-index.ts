// What the steps of the blocks stage share while they list their jobs: the grid of tiles, and what lies near each.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { type Box, boxOf, boxOfBoxes, EVERYWHERE, inBox, overlapOf } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { hasGround } from '../../roads/roadside/roadside.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { GroundTile } from '../terrain/ground-tiles.ts';
import { boxOfLoop, boxOfRegion, RoadCover, tractOf } from '../vicinity/regions.ts';
import { type ClearwayGroup, clearwaysOf } from '../vicinity/road-space.ts';
import type { PavedGround } from '../vicinity/vicinity.ts';
import { type Nearby, Vicinity } from '../vicinity/vicinity.ts';
import { type FlatRing, flatRingOf } from './lots/kerbs.ts';

export interface BlocksInput {
  world: World;
  files?: WorldFiles;
  footprint: Footprint;
  lanes: readonly Lane[];
  places?: readonly PavedGround[];
  /** The land that objects, fences and ribbons take. */
  standing?: readonly Region[];
  /** Ground without `bounds` has no edge, and must be built a box at a time. */
  terrain: { tilesIn(box: Box): GroundTile[]; bounds?: Box; covered?: Box[] };
  /** For a caller that has given only some of the lanes and the ground: it hears each box in which they are sought. */
  onAsk?(box: Box): void;
}

/** A square of a grid that is fixed to the origin. */
export interface GridTile {
  id: string;
  box: Box;
}

/** Buildings are merged into one part for each material and tile. */
export const TILE_M = 128;
/** How far land that no roads enclose reaches past them, where the ground has no edge. It moves in steps. */
const OUTSIDE = { reachM: 60, stepM: 32 };

function tileOf(column: number, row: number, sideM: number): GridTile {
  const [minX, minZ] = [column * sideM, row * sideM];
  return { id: `${column},${row}`, box: { minX, minZ, maxX: minX + sideM, maxZ: minZ + sideM } };
}

export const tileAt = ({ x, z }: Point) => tileOf(Math.floor(x / TILE_M), Math.floor(z / TILE_M), TILE_M);

/** The tiles that share some land with a box. */
export function tilesOver(box: Box, sideM = TILE_M): GridTile[] {
  const tiles: GridTile[] = [];
  if (!(box.minX < box.maxX && box.minZ < box.maxZ)) return tiles;
  for (let row = Math.floor(box.minZ / sideM); row * sideM < box.maxZ; row++) {
    for (let column = Math.floor(box.minX / sideM); column * sideM < box.maxX; column++)
      tiles.push(tileOf(column, row, sideM));
  }
  return tiles;
}

/** Gathers things by tile, in the order in which tiles are first asked for. */
export class ByTile<Contents> {
  readonly #entries = new Map<string, GridTile & { contents: Contents }>();
  readonly #empty: () => Contents;

  constructor(empty: () => Contents) {
    this.#empty = empty;
  }

  of({ id, box }: GridTile): Contents {
    let entry = this.#entries.get(id);
    if (!entry) {
      entry = { id, box, contents: this.#empty() };
      this.#entries.set(id, entry);
    }
    return entry.contents;
  }

  get tiles() {
    return [...this.#entries.values()];
  }
}

export const isFiniteBox = ({ minX, minZ, maxX, maxZ }: Box) => Number.isFinite(minX + minZ + maxX + maxZ);

/** An index of those things that lie somewhere. One empty or broken box would spoil it for all. */
export const indexOf = <T>(things: readonly T[], boxFor: (thing: T) => Box) =>
  new BoxIndex(
    things.filter((thing) => isFiniteBox(boxFor(thing))),
    boxFor,
  );

function snapped({ minX, minZ, maxX, maxZ }: Box, stepM: number): Box {
  const snap = (metres: number) => stepM * Math.round(metres / stepM);
  return { minX: snap(minX), minZ: snap(minZ), maxX: snap(maxX), maxZ: snap(maxZ) };
}

// A split build asks for many boxes of one world, and these serve them all.
const ringsOf = weaklyMemoized(({ rings }: Footprint) => {
  const index = indexOf(rings.map(flatRingOf), ({ points }) => boxOfLoop(points));
  return { index, box: boxOfBoxes(index.items.map(({ points }) => boxOfLoop(points))) };
});
const areasOf = weaklyMemoized(({ areas = {} }: World) =>
  indexOf(
    Object.values(areas).sort((a, b) => tractOf(a).areaM2 - tractOf(b).areaM2),
    (area) => tractOf(area).box,
  ),
);

/** The roads, the ground and the areas of a world, by place. */
export class LandIndex {
  readonly input: BlocksInput;
  /** The tiles whose output is asked for. */
  readonly wanted: Box;
  readonly rings: BoxIndex<FlatRing>;
  /** Smallest first. */
  readonly areas: BoxIndex<Area>;
  /** Where there may be ground. */
  readonly ground: Box;
  /** All the land that blocks can fill. */
  readonly frame: Box;
  readonly #places: BoxIndex<PavedGround>;
  readonly #clearways: BoxIndex<ClearwayGroup>;

  constructor(input: BlocksInput, box = EVERYWHERE) {
    const { world, footprint, lanes, terrain } = input;
    this.input = input;
    this.wanted = snapped(box, TILE_M);
    this.rings = ringsOf(footprint).index;
    this.#clearways = indexOf(clearwaysOf(footprint, lanes), (group) => group.box);
    this.#places = indexOf(input.places ?? [], ({ region }) => boxOfRegion(region));
    this.areas = areasOf(world);
    const outside = snapped(grown(ringsOf(footprint).box, OUTSIDE.reachM + OUTSIDE.stepM / 2), OUTSIDE.stepM);
    this.ground = hasGround(world) ? (terrain.bounds ?? this.wanted) : EVERYWHERE;
    this.frame = hasGround(world) ? boxOfBoxes([outside, this.ground]) : outside;
  }

  /** The part of a box that is asked for, or that lies within a distance of what is. */
  wantedOf(box: Box, withinM = 0): Box {
    return overlapOf(box, grown(this.wanted, withinM));
  }

  /**
   * `streets` is where the nearest road is looked for. Without ground, things stand as high as that road, and
   * `needsRoad` then looks as far as it takes to find one. Without `isExact`, whatever was given will do.
   */
  nearby(box: Box, { streets = box, needsRoad = !hasGround(this.input.world), isExact = true } = {}): Nearby {
    let searched = streets;
    let clearways = this.#clearways.within(searched);
    const lacksRoad = () => needsRoad && clearways.every(({ ways }) => ways[0].inTunnel);
    for (let byM = TILE_M; lacksRoad() && clearways.length < this.#clearways.items.length; byM *= 2) {
      searched = grown(streets, byM);
      clearways = this.#clearways.within(searched);
    }
    if (isExact) this.input.onAsk?.(lacksRoad() ? EVERYWHERE : boxOfBoxes([box, searched]));
    return {
      box,
      rings: this.rings.within(box),
      clearways,
      ground: this.input.terrain.tilesIn(box),
      areas: this.areas.within(box),
      places: this.#places.within(box),
    };
  }

  /** Whether a point lies in some block. */
  isOnLand(point: Point): boolean {
    return inBox(this.frame, point) && !new RoadCover(this.rings.near(point.x, point.z)).contains(point);
  }

  /** The place of a diagnostic. */
  placeOf({ x, z }: Point): Vec3 {
    const vicinity = new Vicinity(
      this.nearby(boxOf([{ x, z }], OUTSIDE.reachM), { needsRoad: true, isExact: false }),
      this.input.world,
    );
    return [x, vicinity.heightAt({ x, z }), z];
  }
}
