// Plants on open land, by jittered sampling: each cell of a lattice that is fixed to the ground may hold one.

import { type Box, owns } from '../../core/geometry/loops.ts';
import { clamp, type Point } from '../../core/geometry/vector.ts';
import { gradientNoise } from '../../core/noise/point-noise.ts';
import { hashCell, hashOf, Random } from '../../core/random/random.ts';
import type { AreaKind } from '../../world/document/schema/land-use.ts';
import { STYLES, type Style } from '../vicinity/styles.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import type { Planter } from './planter.ts';

/** `yards` is what lies between made-up buildings, and `wild` is under a scatter. */
export type LandKind = AreaKind | 'yards' | 'wild';

/** What grows on some land. */
export interface Vegetation {
  kind: LandKind;
  /** In place of those that its kind has. */
  plants?: string[];
  spacingM?: number;
}

interface Growth {
  spacingM: number;
  /** The share of the land that is planted; the rest is clearings. */
  cover: number;
  models(style: Style): string[];
}

const GROWTHS: Partial<Record<LandKind, Growth>> = {
  forest: { spacingM: 7.5, cover: 0.95, models: (style) => style.forestTrees },
  park: { spacingM: 8.5, cover: 0.55, models: (style) => [...style.parkTrees, ...style.parkTrees, 'bush', 'bush'] },
  scrub: { spacingM: 5, cover: 0.6, models: () => ['bush', 'bush', 'bush', 'bush', 'bush', 'fruit-tree', 'rock'] },
  yards: { spacingM: 11, cover: 0.4, models: (style) => [...style.gardenTrees, 'bush'] },
  rock: { spacingM: 9, cover: 0.4, models: () => ['rock'] },
};

/** Past this many plants in all, they stand farther apart and grow somewhat larger. */
const MOST_PLANTS = 40_000;
/** They do so in steps of this ratio, so that an edit seldom changes all of them. */
const THINNING_STEP = 2 ** (1 / 8);
const MOST_ENLARGED = 1.35;
const CLEARING_M = 37;
const STEEPEST = 1.3;

/** Of land that has plants only because it names some. */
const SPARSE = { spacingM: 14, cover: 0.6 };

function growthOf({ kind, plants, spacingM }: Vegetation): Growth | undefined {
  const usual = GROWTHS[kind];
  if (!plants) return usual;
  const { cover, spacingM: usualM } = usual ?? SPARSE;
  return { cover, spacingM: spacingM ? spacingM * Math.sqrt(cover) : usualM, models: () => plants };
}

/** The side of a cell that may hold a plant, before any thinning. It is undefined where nothing grows. */
export const spacingOf = (vegetation: Vegetation) => growthOf(vegetation)?.spacingM;

/** How many times farther apart than usual the plants of a whole world stand. */
export function thinningOf(lands: readonly { vegetation: Vegetation; box: Box; areaM2: number }[]): number {
  const wanted = lands.reduce((sum, { vegetation, box, areaM2 }) => {
    const growth = growthOf(vegetation);
    const boxM2 = Math.max(0, box.maxX - box.minX) * Math.max(0, box.maxZ - box.minZ);
    // A sliver costs the time of its box, so it counts for a part of that.
    return growth ? sum + (clamp(areaM2, boxM2 / 50, boxM2) * growth.cover) / growth.spacingM ** 2 : sum;
  }, 0);
  return THINNING_STEP ** Math.max(0, Math.ceil(Math.log(wanted / MOST_PLANTS) / (2 * Math.log(THINNING_STEP))));
}

/** Scatters plants over a box, wherever `isOwn` says that the land is theirs. */
export function scatter(
  vicinity: Vicinity,
  planter: Planter,
  { vegetation, box, thinning }: { vegetation: Vegetation; box: Box; thinning: number },
  isOwn: (point: Point) => boolean,
): void {
  const growth = growthOf(vegetation);
  if (!growth) return;
  const models = growth.models(STYLES[vicinity.style]);
  const seed = hashOf(vegetation.kind, ...(vegetation.plants ?? []), vicinity.settings.blocks?.seed ?? 0);
  const cellM = growth.spacingM * thinning;
  for (let column = Math.floor(box.minX / cellM); column * cellM < box.maxX; column++) {
    for (let row = Math.floor(box.minZ / cellM); row * cellM < box.maxZ; row++) {
      const random = new Random(hashCell(seed, column, row));
      const point = { x: (column + random.range(0.1, 0.9)) * cellM, z: (row + random.range(0.1, 0.9)) * cellM };
      const patch = gradientNoise(point.x / CLEARING_M, point.z / CLEARING_M, seed);
      if (!random.chance(growth.cover + patch * 2 * (1 - growth.cover))) continue;
      if (!owns(box, point) || !isOwn(point) || isCliff(vicinity, point.x, point.z)) continue;
      planter.plant(random.pick(models), point, random.range(0.75, 1.25) * Math.min(thinning, MOST_ENLARGED));
    }
  }
}

function isCliff(vicinity: Vicinity, x: number, z: number): boolean {
  const y = vicinity.dryHeightAt({ x, z }) ?? 0;
  return (
    Math.hypot((vicinity.dryHeightAt({ x: x + 1, z }) ?? y) - y, (vicinity.dryHeightAt({ x, z: z + 1 }) ?? y) - y) >
    STEEPEST
  );
}
