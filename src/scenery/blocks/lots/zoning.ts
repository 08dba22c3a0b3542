// What is built where: by the street's profile, by a settlement's districts, and how tall.

import type { Random } from '../../../core/random/random.ts';
import type { Settings } from '../../../world/built/jobs.ts';
import type { Outlined } from '../../../world/document/outlined.ts';
import { DEFAULT_PROFILE } from '../../../world/document/resolve-profile.ts';
import type { BlockSettings, District } from '../../../world/document/schema/land-use.ts';
import type { DistrictKind, SettlementKind } from '../../../world/document/schema/settlement.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { Zoning } from './frontages.ts';

/** A district of a settlement. */
export interface SettlementZone extends Zoning {
  entry: Outlined;
}

const DISTRICTS_OF_PRESETS = new Map<string, District>([
  ['plain', 'homes'],
  ['residential', 'homes'],
  ['track', 'homes'],
  ['city', 'town'],
  ['avenue', 'centre'],
]);

type ZoneLots = [district: District, minLevels?: number, maxLevels?: number];

const LOTS_OF_ZONES: Partial<Record<DistrictKind, Record<SettlementKind, ZoneLots>>> = {
  centre: { capital: ['town', 3, 4], town: ['town', 2, 3], village: ['homes'] },
  market: { capital: ['town', 2, 4], town: ['town', 2, 3], village: ['town', 2, 2] },
  homes: { capital: ['homes'], town: ['homes'], village: ['homes'] },
  docks: { capital: ['town', 2, 3], town: ['town', 2, 2], village: ['homes', 1, 2] },
};

/** Drawn from evenly. */
const USUAL_LEVELS: Record<District, number[]> = {
  homes: [1, 2, 2, 2],
  town: [2, 3, 3, 3, 4, 4, 5],
  centre: [4, 5, 5, 6, 6, 7, 8, 11, 14],
  industry: [2, 2, 3],
};

/** By the preset that the profile comes from. */
export function districtOfProfile(
  { profiles = {} }: Settings,
  profile = DEFAULT_PROFILE as string,
): District | undefined {
  const seen = new Set<string>();
  let name = profile;
  while (Object.hasOwn(profiles, name) && !seen.has(name)) {
    seen.add(name);
    name = profiles[name].extends ?? DEFAULT_PROFILE;
  }
  return DISTRICTS_OF_PRESETS.get(name);
}

export const zonesOf = ({ settlements = {}, blocks }: World): SettlementZone[] =>
  Object.values(settlements).flatMap(({ kind, districts = [] }) =>
    districts.map((entry) => {
      const [district, minLevels, maxLevels] = LOTS_OF_ZONES[entry.kind]?.[kind] ?? [];
      return { entry, district, settings: { minLevels, maxLevels, seed: blocks?.seed, kit: blocks?.kit } };
    }),
  );

export function levelsFor(district: District, { minLevels, maxLevels }: BlockSettings, random: Random): number {
  if (minLevels !== undefined && maxLevels !== undefined) {
    return Math.min(minLevels, maxLevels) + random.int(Math.abs(maxLevels - minLevels) + 1);
  }
  return Math.min(Math.max(random.pick(USUAL_LEVELS[district]), minLevels ?? 1), maxLevels ?? Infinity);
}
