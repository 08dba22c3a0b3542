import { closed, leastDistance, lengthOf } from '../../../core/geometry/segments.ts';
import { lerp } from '../../../core/geometry/vector.ts';
import { AreaIndex, holds, type IndexedArea } from './areas.ts';
import { walk } from './pins.ts';
import type { HeightFunction } from './splines.ts';

/** Within this distance a shore shapes the land. */
export const SHORE_M = 40;
const DEPTH_M = 4;
const BED_SLOPE = 0.5;
const BANK_SLOPE = 0.9;
/** Land by the water stands at least this high over it, and the outline itself just under it. */
const FREEBOARD_M = 0.8;
const AWASH_M = 0.05;
/** A lake lies as high as the low end of its shore, ignoring this share of it as noise. */
const LOW_SHORE = 0.15;
const SHORE_SAMPLES = 200;
/** Water this narrow, whose shore climbs this much, is a river, and runs down its valley. */
const RIVER_WIDTH_M = 40;
const RIVER_FALL_M = 8;
/** A road this near the outline skirts the water rather than crossing it. */
const SKIRTING_M = 3;

/** The level of a lake or a sea. A river has none: it runs down its valley. */
export function levelOf(indexed: IndexedArea, land: HeightFunction): number | undefined {
  const { y } = indexed.area;
  if (y !== undefined) return y;
  const perimeterM = indexed.segments.reduce((sum, segment) => sum + lengthOf(segment), 0);
  const shoreYs = [land(indexed.outline[0].x, indexed.outline[0].z)];
  walk(closed(indexed.outline), perimeterM / SHORE_SAMPLES, (from, to, t) => {
    shoreYs.push(land(lerp(from.x, to.x, t), lerp(from.z, to.z, t)));
  });
  shoreYs.sort((a, b) => a - b);
  const [lowY, highY] = [LOW_SHORE, 1 - LOW_SHORE].map((share) => shoreYs[Math.floor(share * shoreYs.length)]);
  const isRiver = highY - lowY > RIVER_FALL_M && (2 * indexed.areaM2) / perimeterM < RIVER_WIDTH_M;
  return isRiver ? undefined : lowY - FREEBOARD_M;
}

/** Grows without bound toward the end of a shore's reach, so that its hold on the land lets go smoothly. */
const release = (distanceM: number) => Math.max(0, distanceM - SHORE_M / 2) ** 2 / (SHORE_M - distanceM);

/** Lakes, rivers and the sea: their levels, and the beds and banks that hold them. */
export class Waters {
  readonly exist: boolean;
  readonly #bodies: AreaIndex<HeightFunction>;
  readonly #openY: number | undefined;

  /** `openY` is the level below which all land is flooded. `levelFor` gives levels that are known already. */
  constructor(
    areas: readonly IndexedArea[],
    land: HeightFunction,
    openY: number | undefined,
    levelFor = (body: IndexedArea) => levelOf(body, land),
  ) {
    const bodies = areas.filter(({ area }) => area.kind === 'water');
    this.exist = bodies.length > 0 || openY !== undefined;
    this.#bodies = new AreaIndex(
      bodies.map((indexed) => {
        const levelY = levelFor(indexed);
        return { indexed, item: (x: number, z: number) => levelY ?? land(x, z) - FREEBOARD_M };
      }),
      SHORE_M,
    );
    this.#openY = openY;
  }

  /** The level that water has here if the ground is lower. */
  levelAt(x: number, z: number): number | undefined {
    return this.#bodies.at(x, z)?.item(x, z) ?? this.#openY;
  }

  /** The same, for a road: one that only grazes a shore needs no bridge. */
  levelToCross(x: number, z: number, landY: number): number | undefined {
    const body = this.#bodies.at(x, z);
    if (body && leastDistance(body.segments, x, z) >= SKIRTING_M) return body.item(x, z);
    return this.#openY !== undefined && landY < this.#openY ? this.#openY : undefined;
  }

  /** The land's height, made to meet the water at its outline. From infinity, it gives the highest that is allowed. */
  shaped(x: number, z: number, y: number): number {
    let floorY = -Infinity;
    let ceilingY = Infinity;
    let isWet = false;
    for (const body of this.#bodies.near(x, z)) {
      const distanceM = leastDistance(body.segments, x, z, SHORE_M);
      const shoreY = body.item(x, z) - AWASH_M;
      if (holds(body, x, z)) {
        isWet = true;
        ceilingY = Math.min(ceilingY, shoreY - Math.min(DEPTH_M, BED_SLOPE * distanceM));
      } else {
        ceilingY = Math.min(ceilingY, shoreY + BANK_SLOPE * distanceM + release(distanceM));
        floorY = Math.max(floorY, shoreY + Math.min(FREEBOARD_M, BED_SLOPE * distanceM) - release(distanceM));
      }
    }
    return Math.min(isWet ? y : Math.max(y, floorY), ceilingY);
  }

  /** The land's height, but never so low beside the water that a road on it would be wet. */
  dry(x: number, z: number, y: number): number {
    let dryY = y;
    for (const body of this.#bodies.near(x, z)) {
      const bankY = body.item(x, z) + FREEBOARD_M;
      if (y >= bankY) continue;
      dryY = Math.max(dryY, bankY - (holds(body, x, z) ? 0 : release(leastDistance(body.segments, x, z, SHORE_M))));
    }
    return dryY;
  }
}
