import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import { LIMITS } from './limits.ts';
import { PRESETS, type ResolvedProfile } from './presets.ts';
import type { Road } from './schema/road.ts';
import type { World } from './schema/world.ts';
import { isWay, keysOfLanes } from './typed-lanes.ts';

export const DEFAULT_PROFILE = 'plain';

/**
 * A profile with all that it inherits filled in; undefined if it or an ancestor is unknown, or they form a cycle
 * or too long a line.
 * One in the file hides the preset of its name, and reaches that preset by extending its own name.
 */
export function findProfile(profiles: World['profiles'], name = DEFAULT_PROFILE): ResolvedProfile | undefined {
  const chain = new Set<string>();
  let ancestor = name;
  while (profiles && Object.hasOwn(profiles, ancestor) && !chain.has(ancestor)) {
    if (chain.add(ancestor).size > LIMITS.ancestors) return undefined;
    ancestor = profiles[ancestor].extends ?? DEFAULT_PROFILE;
  }
  if (!Object.hasOwn(PRESETS, ancestor)) return undefined;
  const resolved = { ...PRESETS[ancestor] };
  for (const link of [...chain].reverse()) {
    const { extends: _, sides, ...own } = profiles?.[link] ?? {};
    const beyond = { left: own.left ?? sides, right: own.right ?? sides };
    const given = Object.entries({ ...own, ...beyond, ...(own.lanes && keysOfLanes(own.lanes, beyond)) });
    Object.assign(resolved, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  }
  return resolved;
}

const NO_PROFILES = {};
const finderOf = weaklyMemoized((profiles: NonNullable<World['profiles']>) =>
  memoized((name: string | undefined) => findProfile(profiles, name)),
);

/** The profile of a road that is a way, and undefined for any other. */
export function wayProfileOf({ profiles }: Pick<World, 'profiles'>, road: Road): ResolvedProfile | undefined {
  const profile = finderOf(profiles ?? NO_PROFILES)(road.profile);
  return profile && isWay(road, profile) ? profile : undefined;
}

const partedRoads = weaklyMemoized((profiles: NonNullable<World['profiles']>) =>
  weaklyMemoized((roads: World['roads']) => {
    const ways = Object.entries(roads).filter(([, road]) => wayProfileOf({ profiles }, road));
    const others = () => Object.entries(roads).filter(([, road]) => !wayProfileOf({ profiles }, road));
    return { forCars: ways.length > 0 ? Object.fromEntries(others()) : roads, ways: Object.fromEntries(ways) };
  }),
);

/** A world's roads as those that cars drive and the ways. */
export const roadsByUse = ({ profiles, roads }: Pick<World, 'profiles' | 'roads'>) =>
  partedRoads(profiles ?? NO_PROFILES)(roads);
