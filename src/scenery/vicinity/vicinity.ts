import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { inBox } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { hasGround } from '../../roads/roadside/roadside.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { Triangles } from '../../world/built/mesh.ts';
import type { Area, BuildingStyle } from '../../world/document/schema/land-use.ts';
import { type FinishedGround, type GroundTile, groundOn, topOf } from '../terrain/ground-tiles.ts';
import { boxOfRegion, Claims, firstCovering } from './regions.ts';
import { type ClearwayGroup, RoadSpace } from './road-space.ts';
import { styleOf } from './styles.ts';

/** All that meets a box, as plain data for a job. */
export interface Nearby {
  box: Box;
  /** In plan. */
  rings: { points: Loop }[];
  clearways: ClearwayGroup[];
  ground: GroundTile[];
  /** Smallest first. */
  areas: Area[];
  places: PavedGround[];
}

/** A paved place, as the buildings and plants round it see it. */
export interface PavedGround extends Triangles {
  region: Region;
  /** Whether it is a place that a front door may open onto. */
  isPublic: boolean;
}

/** How far walls reach below the lowest ground beside them. */
const FOOTING_M = 0.6;
/** Where a world has only banks, walls reach at least this far below the road. */
const BANK_FOOTING_M = 3;

/** A tile's buildings and its gardens are given the same object. */
const roadSpaceOf = weaklyMemoized(({ rings, clearways }: Nearby) => new RoadSpace(rings, clearways));

/** The land round one tile, as the roads and the terrain leave it. Buildings and plants see the world only through it. */
export class Vicinity {
  readonly settings: Settings;
  /** Beyond this it knows at most the nearest road. */
  readonly box: Box;
  readonly roads: RoadSpace;
  readonly style: BuildingStyle;
  /** Buildings and paths. */
  readonly built: Claims;
  readonly hasGround: boolean;
  /** The smallest of the world's areas that covers a point. */
  readonly areaAt: (point: Point) => Area | undefined;
  readonly #ground: FinishedGround | undefined;
  readonly #places: readonly PavedGround[];

  constructor(nearby: Nearby, settings: Settings, built: readonly Region[] = []) {
    const { box, ground, areas } = nearby;
    this.settings = settings;
    this.box = box;
    this.roads = roadSpaceOf(nearby);
    this.style = styleOf(settings);
    this.built = new Claims(built);
    this.hasGround = hasGround(settings);
    this.areaAt = firstCovering(areas);
    this.#places = nearby.places;
    this.#ground = this.hasGround ? groundOn(ground) : undefined;
  }

  get hasPlaces(): boolean {
    return this.#places.length > 0;
  }

  placeAt(point: Point): PavedGround | undefined {
    return this.#places.find(
      (place) => inBox(boxOfRegion(place.region), point) && topOf(place, point.x, point.z) !== undefined,
    );
  }

  /** The height of the ground or of a paved place, or of the nearest road where there is neither. */
  heightAt(point: Point): number {
    const groundY = this.#ground?.heightAt(point.x, point.z);
    if (groundY !== undefined) return groundY;
    const place = this.placeAt(point);
    return (place && topOf(place, point.x, point.z)) ?? this.roads.nearest(point)?.y ?? 0;
  }

  /** The height of ground that is there and out of the water. */
  dryHeightAt(point: Point): number | undefined {
    const { terrain } = this.settings;
    if (!this.#ground) return terrain?.kind === 'banks' && !this.placeAt(point) ? terrain.groundY : undefined;
    const y = this.#ground.heightAt(point.x, point.z);
    return y !== undefined && y > (this.#ground.waterAt(point.x, point.z) ?? -Infinity) ? y : undefined;
  }

  /** The level of the water, where there is some. */
  waterAt(point: Point): number | undefined {
    return this.#ground?.waterAt(point.x, point.z);
  }

  /** Where a wall ends below ground of this height. */
  footingY(groundY: number): number {
    const { terrain } = this.settings;
    if (this.hasGround || terrain?.kind === 'none') return groundY - FOOTING_M;
    const banks = terrain?.kind === 'banks' ? terrain : undefined;
    return Math.min(groundY, banks?.groundY ?? groundY - (banks?.depthM ?? BANK_FOOTING_M)) - FOOTING_M;
  }
}
