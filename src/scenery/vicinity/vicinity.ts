import { BoxIndex } from '../../core/geometry/box-index.ts';
import { allCorners, type Box, boxOf } from '../../core/geometry/loops.ts';
import {
  areaOf,
  counterClockwise,
  difference,
  type Loop,
  type Region,
  signedArea,
} from '../../core/geometry/polygons.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { Area, AreaKind, BuildingStyle, Outline } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import { Claims } from './claims.ts';
import { Cover } from './cover.ts';
import { RoadSpace } from './road-space.ts';
import { styleOf } from './styles.ts';

/** What buildings and plants need to know of the finished ground. */
export interface BuiltGround {
  /** Undefined on roads, and where there is no ground. */
  heightAt(x: number, z: number): number | undefined;
  waterAt?(x: number, z: number): number | undefined;
  bounds?: Box;
}

/** `yards` is what lies between the buildings of a block, and `wild` is under a scatter. */
export type LandKind = AreaKind | 'yards' | 'wild';

export interface OpenLand {
  kind: LandKind;
  box: Box;
  areaM2: number;
  cover: Cover;
  /** Its entry in the world file, where it is an area. */
  area?: Area;
  /** In place of those that its kind has. */
  plants?: string[];
  spacingM?: number;
}

/** How far walls reach below the lowest ground beside them. */
const FOOTING_M = 0.6;
/** Where a world has only banks, walls reach at least this far below the road. */
const BANK_FOOTING_M = 3;
const MOST_CORNERS_COMPARED = 24;

/** An outline and its holes from the world file, in any winding and even crossing themselves. */
export function regionOf({ outline, holes = [] }: { outline: Outline; holes?: Outline[] }): Region {
  const loopOf = (corners: Outline) => counterClockwise(corners.map(([x, z]) => ({ x, z })));
  const loop = loopOf(outline);
  return holes.length === 0 && isPlain(loop) ? [loop] : difference([loop], holes.map(loopOf));
}

/** Short, with an area, and with no two edges that touch but neighbours: so nearly every building. */
function isPlain(loop: Loop): boolean {
  if (loop.length > MOST_CORNERS_COMPARED || !(signedArea(loop) > 0)) return false;
  for (let i = 0; i < loop.length - 2; i++) {
    for (let j = i + 2; j < loop.length - (i === 0 ? 1 : 0); j++) {
      if (crossing(loop[i], loop[i + 1], loop[j], loop[(j + 1) % loop.length])) return false;
    }
  }
  return true;
}

export const openLandOf = (kind: LandKind, region: Region): OpenLand => ({
  kind,
  box: boxOf(allCorners(region)),
  areaM2: areaOf(region),
  cover: new Cover(region),
});

/** The land as the roads and the terrain leave it. */
export class Vicinity {
  readonly world: World;
  readonly roads: RoadSpace;
  readonly style: BuildingStyle;
  /** Smallest first. */
  readonly areas: BoxIndex<OpenLand>;
  readonly bounds: Box | undefined;
  /** Buildings and paths. */
  readonly built = new Claims();
  /** False where the user brings the ground, and only banks or nothing are made here. */
  readonly hasGround: boolean;
  readonly #ground: BuiltGround | undefined;

  constructor(world: World, footprint: Footprint, lanes: readonly Lane[], ground: BuiltGround | undefined) {
    this.world = world;
    this.roads = new RoadSpace(footprint, lanes);
    this.style = styleOf(world);
    const areas = Object.values(world.areas ?? {})
      .map((area): OpenLand => ({ ...openLandOf(area.kind, regionOf(area)), area, plants: area.plants }))
      .sort((a, b) => a.areaM2 - b.areaM2);
    this.areas = new BoxIndex(areas, ({ box }) => box);
    this.hasGround = !['none', 'banks'].includes(world.terrain?.kind ?? 'banks');
    this.#ground = this.hasGround ? ground : undefined;
    this.bounds = this.#ground?.bounds;
  }

  /** The height of the ground, or of the nearest road where there is none. */
  heightAt(point: Point): number {
    return this.#ground?.heightAt(point.x, point.z) ?? this.roads.nearest(point)?.y ?? 0;
  }

  /** The height of ground that is there and out of the water. */
  dryHeightAt(point: Point): number | undefined {
    const { terrain } = this.world;
    if (!this.#ground) return terrain?.kind === 'banks' ? terrain.groundY : undefined;
    const y = this.#ground.heightAt(point.x, point.z);
    return y !== undefined && y > (this.#ground.waterAt?.(point.x, point.z) ?? -Infinity) ? y : undefined;
  }

  /** The level of the water, where there is some. */
  waterAt(point: Point): number | undefined {
    return this.#ground?.waterAt?.(point.x, point.z);
  }

  /** Where a wall ends below ground of this height. */
  footingY(groundY: number): number {
    const { terrain } = this.world;
    if (this.hasGround || terrain?.kind === 'none') return groundY - FOOTING_M;
    const banks = terrain?.kind === 'banks' ? terrain : undefined;
    return Math.min(groundY, banks?.groundY ?? groundY - (banks?.depthM ?? BANK_FOOTING_M)) - FOOTING_M;
  }

  areaAt(point: Point): OpenLand | undefined {
    return this.areas.near(point.x, point.z).find(({ cover }) => cover.contains(point));
  }
}
