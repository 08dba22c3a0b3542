import type { Box } from '../../core/geometry/loops.ts';
import { clamp } from '../../core/geometry/vector.ts';
import { gradientNoise } from '../../core/noise/point-noise.ts';
import { hashCell, hashOf, Random } from '../../core/random/random.ts';
import { STYLES, type Style } from '../vicinity/styles.ts';
import type { LandKind, OpenLand, Vicinity } from '../vicinity/vicinity.ts';
import type { Planter } from './planter.ts';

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
const MOST_ENLARGED = 1.35;
const CLEARING_M = 37;
const STEEPEST = 1.3;

/** Of land that has plants only because it names some. */
const SPARSE = { spacingM: 14, cover: 0.6 };

function growthOf({ kind, plants, spacingM }: OpenLand): Growth | undefined {
  const usual = GROWTHS[kind];
  if (!plants) return usual;
  const { cover, spacingM: usualM } = usual ?? SPARSE;
  return { cover, spacingM: spacingM ? spacingM * Math.sqrt(cover) : usualM, models: () => plants };
}

/** Scatters plants over parks, forests, scrub and rock. `blocks` give way to the world's own areas. */
export function plantOpenLand(vicinity: Vicinity, planter: Planter, blocks: OpenLand[]): void {
  const grown = [...vicinity.areas.items, ...blocks].flatMap((land) => {
    const growth = growthOf(land);
    return growth ? { land, growth, box: overlapOf(land.box, vicinity.bounds) } : [];
  });
  const wanted = grown.reduce((sum, { land, growth, box }) => {
    const boxM2 = Math.max(0, box.maxX - box.minX) * Math.max(0, box.maxZ - box.minZ);
    // A sliver costs the time of its box, so it counts for a part of that.
    return sum + (clamp(land.areaM2, boxM2 / 50, boxM2) * growth.cover) / growth.spacingM ** 2;
  }, 0);
  const thinning = Math.max(1, Math.sqrt(wanted / MOST_PLANTS));
  for (const { land, growth, box } of grown) {
    const models = growth.models(STYLES[vicinity.style]);
    const seed = hashOf(land.kind, ...(land.plants ?? []), vicinity.world.blocks?.seed ?? 0);
    const cellM = growth.spacingM * thinning;
    for (let column = Math.floor(box.minX / cellM); column * cellM < box.maxX; column++) {
      for (let row = Math.floor(box.minZ / cellM); row * cellM < box.maxZ; row++) {
        const random = new Random(hashCell(seed, column, row));
        const point = { x: (column + random.range(0.1, 0.9)) * cellM, z: (row + random.range(0.1, 0.9)) * cellM };
        const patch = gradientNoise(point.x / CLEARING_M, point.z / CLEARING_M, seed);
        if (!random.chance(growth.cover + patch * 2 * (1 - growth.cover))) continue;
        if (
          !land.cover.contains(point) ||
          (vicinity.areaAt(point) ?? land) !== land ||
          isCliff(vicinity, point.x, point.z)
        )
          continue;
        planter.plant(random.pick(models), point, random.range(0.75, 1.25) * Math.min(thinning, MOST_ENLARGED));
      }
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

const overlapOf = (a: Box, b = a): Box => ({
  minX: Math.max(a.minX, b.minX),
  minZ: Math.max(a.minZ, b.minZ),
  maxX: Math.min(a.maxX, b.maxX),
  maxZ: Math.min(a.maxZ, b.maxZ),
});
