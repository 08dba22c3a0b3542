import type { Loop } from '../../../core/geometry/polygons.ts';
import { distance } from '../../../core/geometry/vector.ts';
import type { Random } from '../../../core/random/random.ts';
import type { BlockSettings, District } from '../../../world/document/schema/land-use.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import type { Frontage, Station } from './frontages.ts';

/** A length of frontage, between two of its stations. */
export interface Lot {
  frontage: Frontage;
  from: number;
  to: number;
  seed: number;
}

/** Drawn from evenly. */
const USUAL_LEVELS: Record<District, number[]> = {
  homes: [1, 2, 2, 2],
  town: [2, 3, 3, 3, 4, 4, 5],
  centre: [4, 5, 5, 6, 6, 7, 8, 11, 14],
  industry: [2, 2, 3],
};
const STEEPEST = 0.6;

export function levelsFor(district: District, { minLevels, maxLevels }: BlockSettings, random: Random): number {
  if (minLevels !== undefined && maxLevels !== undefined) {
    return Math.min(minLevels, maxLevels) + random.int(Math.abs(maxLevels - minLevels) + 1);
  }
  return Math.min(Math.max(random.pick(USUAL_LEVELS[district]), minLevels ?? 1), maxLevels ?? Infinity);
}

/** Dry ground that is not open land, and that can be walked onto from the street. */
export function isBuildable(vicinity: Vicinity, corners: Loop, street: Station): boolean {
  return corners.every((corner) => {
    if ((vicinity.areaAt(corner)?.kind ?? 'paved') !== 'paved') return false;
    if (!vicinity.hasGround || vicinity.roads.onGround.contains(corner)) return true;
    const y = vicinity.dryHeightAt(corner);
    return y !== undefined && Math.abs(y - street.y) < 1 + STEEPEST * distance(corner, street);
  });
}
