import { segmentsOf } from '../../../core/geometry/segments.ts';
import { islandGround } from '../../../generate/island/land/ground/island-ground.ts';
import { BEACH_TOP_Y, shoreLines } from '../../../generate/island/land/ground/shore-lines.ts';
import { islandOfTerrain } from '../../../generate/island/land/recipe.ts';
import type { IslandTerrain } from '../../../world/document/schema/terrain.ts';
import type { Field } from '../land/fields.ts';
import { islandColors, paintWater } from './island-colors.ts';

/** An embankment may rise from the top of a river's bank at this slope. */
const EMBANKMENT_SLOPE = 1.2;
const BANK_TOP_M = 2;

export function islandField(terrain: IslandTerrain): Field {
  const island = islandOfTerrain(terrain);
  const ground = islandGround(island.channels);
  const halfM = island.settings.sizeM / 2;
  return {
    heightAt: ground.heightAt,
    shores: {
      box: { minX: -halfM, minZ: -halfM, maxX: halfM, maxZ: halfM },
      dryHeightAt: ground.dryHeightAt,
      waterToCrossAt: ground.waterToCrossAt,
      land: () => ({
        waterAt: ground.waterLevelAt,
        ceilingAt(x, z) {
          const riverM = ground.riverDistanceAt(x, z);
          return riverM === Infinity
            ? riverM
            : ground.heightAt(x, z) + EMBANKMENT_SLOPE * Math.max(0, riverM - BANK_TOP_M);
        },
        coverAt: (x, z) => (ground.bankAt(x, z) === 1 || ground.heightAt(x, z) < BEACH_TOP_Y ? 'sand' : undefined),
        breakLines: shoreLines(island.channels).flatMap(segmentsOf),
      }),
      colors: () => islandColors(island),
      paintWater,
    },
  };
}
