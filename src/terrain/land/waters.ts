import { BoxIndex } from '../../geometry/box-index.ts';
import { lerp } from '../../geometry/vector.ts';
import { closed, lengthOf } from '../segments.ts';
import { type Patch, patchHolds } from './areas.ts';
import { walk } from './pins.ts';
import type { HeightFunction } from './spline-grid.ts';

/** Within this distance a shore shapes the land. */
const SHORE_M = 40;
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

interface Body {
  patch: Patch;
  levelAt: HeightFunction;
}

function levelOf(patch: Patch, land: HeightFunction): HeightFunction {
  const { y } = patch.area;
  if (y !== undefined) return () => y;
  const perimeterM = patch.segments.reduce((sum, segment) => sum + lengthOf(segment), 0);
  const shoreYs = [land(patch.outline[0].x, patch.outline[0].z)];
  walk(closed(patch.outline), perimeterM / SHORE_SAMPLES, (from, to, t) => {
    shoreYs.push(land(lerp(from.x, to.x, t), lerp(from.z, to.z, t)));
  });
  shoreYs.sort((a, b) => a - b);
  const [lowY, highY] = [LOW_SHORE, 1 - LOW_SHORE].map((share) => shoreYs[Math.floor(share * shoreYs.length)]);
  const isRiver = highY - lowY > RIVER_FALL_M && (2 * patch.areaM2) / perimeterM < RIVER_WIDTH_M;
  return isRiver ? (x, z) => land(x, z) - FREEBOARD_M : () => lowY - FREEBOARD_M;
}

/** Grows without bound toward the end of a shore's reach, so that its hold on the land lets go smoothly. */
const release = (distanceM: number) => Math.max(0, distanceM - SHORE_M / 2) ** 2 / (SHORE_M - distanceM);

/** Lakes, rivers and the sea: their levels, and the beds and banks that hold them. */
export class Waters {
  readonly #bodies: BoxIndex<Body>;
  readonly #openY: number | undefined;
  /** What `#measure` found for the last place asked about. */
  #x = Number.NaN;
  #z = Number.NaN;
  #floorY = 0;
  #ceilingY = 0;

  /** `openY` is the level below which all land is flooded. */
  constructor(patches: readonly Patch[], land: HeightFunction, openY: number | undefined) {
    const bodies = patches
      .filter(({ area }) => area.kind === 'water')
      .map((patch) => ({ patch, levelAt: levelOf(patch, land) }));
    this.#bodies = new BoxIndex(bodies, ({ patch }) => patch.box);
    this.#openY = openY;
  }

  get exist(): boolean {
    return this.#bodies.items.length > 0 || this.#openY !== undefined;
  }

  /** The level that water has here if the ground is lower. */
  levelAt(x: number, z: number): number | undefined {
    return this.#bodyAt(x, z)?.levelAt(x, z) ?? this.#openY;
  }

  /** The same, for a road: one that only grazes a shore needs no bridge. */
  levelToCross(x: number, z: number, landY: number): number | undefined {
    const body = this.#bodyAt(x, z);
    if (body && body.patch.outlines.distanceWithin(x, z, SKIRTING_M) >= SKIRTING_M) return body.levelAt(x, z);
    return this.#openY !== undefined && landY < this.#openY ? this.#openY : undefined;
  }

  ceilingAt(x: number, z: number): number {
    this.#measure(x, z);
    return this.#ceilingY;
  }

  /** The land's height, made to meet the water at its outline. */
  shaped(x: number, z: number, y: number): number {
    this.#measure(x, z);
    return Math.min(Math.max(y, this.#floorY), this.#ceilingY);
  }

  /** The land's height, but never so low beside the water that a road on it would be wet. */
  dry(x: number, z: number, y: number): number {
    let dryY = y;
    for (const { patch, levelAt } of this.#bodies.near(x, z, SHORE_M)) {
      if (y >= levelAt(x, z) + FREEBOARD_M) continue;
      const distanceM = patchHolds(patch, x, z) ? 0 : patch.outlines.distanceWithin(x, z, SHORE_M);
      dryY = Math.max(dryY, levelAt(x, z) + FREEBOARD_M - release(distanceM));
    }
    return dryY;
  }

  #bodyAt(x: number, z: number): Body | undefined {
    return this.#bodies.near(x, z).find(({ patch }) => patchHolds(patch, x, z));
  }

  #measure(x: number, z: number): void {
    if (x === this.#x && z === this.#z) return;
    [this.#x, this.#z, this.#floorY, this.#ceilingY] = [x, z, -Infinity, Infinity];
    let isWet = false;
    for (const { patch, levelAt } of this.#bodies.near(x, z, SHORE_M)) {
      const distanceM = patch.outlines.distanceWithin(x, z, SHORE_M);
      const shoreY = levelAt(x, z) - AWASH_M;
      if (patchHolds(patch, x, z)) {
        isWet = true;
        this.#ceilingY = Math.min(this.#ceilingY, shoreY - Math.min(DEPTH_M, BED_SLOPE * distanceM));
      } else {
        const bankM = Math.min(FREEBOARD_M, BED_SLOPE * distanceM);
        this.#ceilingY = Math.min(this.#ceilingY, shoreY + BANK_SLOPE * distanceM + release(distanceM));
        this.#floorY = Math.max(this.#floorY, shoreY + bankM - release(distanceM));
      }
    }
    if (isWet) this.#floorY = -Infinity;
  }
}
