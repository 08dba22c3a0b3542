import { BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { type Segment, segmentBox, segmentsOf } from '../../../core/geometry/segments.ts';
import { islandGround } from '../../../generate/island/land/ground/island-ground.ts';
import { BEACH_TOP_Y, shoreLines } from '../../../generate/island/land/ground/shore-lines.ts';
import { islandOfTerrain } from '../../../generate/island/land/recipe.ts';
import type { IslandTerrain } from '../../../world/document/schema/terrain.ts';
import type { Field } from '../land/field.ts';
import type { LocalColors } from '../painter.ts';
import { islandColors, paintWater } from './island-colors.ts';

/** An embankment may rise from the top of a river's bank at this slope. */
const EMBANKMENT_SLOPE = 1.2;
const BANK_TOP_M = 2;

export function islandField(terrain: IslandTerrain): Field {
  const island = islandOfTerrain(terrain);
  const ground = islandGround(island.channels);
  const halfM = island.settings.sizeM / 2;
  // Roads ask only for heights, so the lines and the colours are made when they are first needed.
  let lines: BoxIndex<Segment> | undefined;
  let colors: LocalColors | undefined;
  const shoresIn = (box: Box) => {
    lines ??= new BoxIndex(shoreLines(island.channels).flatMap(segmentsOf), segmentBox);
    return lines.within(box);
  };
  return {
    heightAt: ground.heightAt,
    shores: {
      box: { minX: -halfM, minZ: -halfM, maxX: halfM, maxZ: halfM },
      dryHeightAt: ground.dryHeightAt,
      waterToCrossAt: ground.waterToCrossAt,
      landIn: (box) => ({
        waterAt: ground.waterLevelAt,
        ceilingAt(x, z) {
          const riverM = ground.riverDistanceAt(x, z);
          return riverM === Infinity
            ? riverM
            : ground.heightAt(x, z) + EMBANKMENT_SLOPE * Math.max(0, riverM - BANK_TOP_M);
        },
        coverAt: (x, z) => (ground.bankAt(x, z) === 1 || ground.heightAt(x, z) < BEACH_TOP_Y ? 'sand' : undefined),
        breakLines: shoresIn(grown(box, 1)),
      }),
      colors() {
        colors ??= islandColors(island);
        return colors;
      },
      paintWater,
    },
  };
}
