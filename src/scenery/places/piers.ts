// A pier belongs near its water. Where the land behind it lies high, as it often does in coarse elevation data, it is paved
// by itself, and a wall parts the two.

import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { Site } from './pave.ts';

/** How far over the water a pier lies, and how far it may lie for the sake of the land that it joins. */
const OVER_WATER_M = { usual: 1.2, most: 3 };
const LEAST_WET_SHARE = 0.6;

/** The height that a site should have, if it is a pier with no road on it that has been paved too high. */
export function lowerPierY(
  site: Site,
  points: readonly SurfacePoint[],
  ground: Ground | undefined,
): number | undefined {
  const { place, aisles, entrances } = site;
  if (place.kind !== 'quay' || place.y !== undefined || aisles.length + entrances.length > 0) return undefined;
  const levels = points.flatMap(({ x, z }) => ground?.waterAt?.(x, z) ?? []);
  if (levels.length <= LEAST_WET_SHARE * points.length) return undefined;
  return points.some(({ y }) => y > levels[0] + OVER_WATER_M.most) ? levels[0] + OVER_WATER_M.usual : undefined;
}
