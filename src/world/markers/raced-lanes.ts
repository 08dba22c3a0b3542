import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Lane } from '../built/lanes.ts';
import { findProfile } from '../document/resolve-profile.ts';
import type { World } from '../document/schema/world.ts';

/** Tells the lanes of a world's racing roads, and of the junctions on them. A lap that a build finds by itself keeps to these. */
export const racedLaneTest = weaklyMemoized(({ roads, profiles }: Pick<World, 'roads' | 'profiles'>) => {
  const hasKerbs = memoized((profile: string | undefined) => findProfile(profiles, profile)?.kerbs);
  const raced = Object.entries(roads).filter(
    ([, { profile, trackside }]) => hasKerbs(profile) || trackside === 'circuit',
  );
  const [ids, nodes] = [new Set(raced.map(([id]) => id)), new Set(raced.flatMap(([, { from, to }]) => [from, to]))];
  // The junction of a taper is named for its road.
  return ({ road, junction = '' }: Lane) =>
    road === undefined ? nodes.has(junction) || ids.has(junction.replace(/@\d+$/, '')) : ids.has(road);
});
