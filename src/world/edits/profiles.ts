import { PRESETS } from '../document/presets.ts';
import { DEFAULT_PROFILE, findProfile } from '../document/resolve-profile.ts';
import { isPaved } from '../document/rules/profiles.ts';
import type { Profile, Strip } from '../document/schema/profile.ts';
import type { World } from '../document/schema/world.ts';
import { freeId, stemOf, tidied } from './entries.ts';
import { setProperty, setWorldValue, withValue } from './things.ts';

/** What stands at a road's edge, and can be switched on and off. */
export type Fitting = 'divider' | 'curbs' | 'sidewalks';

const isCurb = ({ kind }: Strip) => kind === 'curb' || kind === 'rolled-curb' || kind === 'gutter';
const isSidewalk = ({ kind }: Strip) => kind === 'sidewalk';

export const profileNames = ({ profiles }: World) => [
  ...new Set([...Object.keys(PRESETS), ...Object.keys(profiles ?? {})]),
];

/** Changes a profile. A preset gets a profile of its own name in the file, which then stands for it everywhere. */
export function setProfileValues(world: World, name: string, values: Partial<Profile>): World {
  const own = Object.hasOwn(world.profiles ?? {}, name) ? world.profiles?.[name] : { extends: name };
  return setWorldValue(world, ['profiles', name], tidied({ ...own, ...values }));
}

/** Adds a profile that starts as another. */
export function deriveProfile(world: World, base: string): { world: World; name: string } {
  const name = freeId({ ...PRESETS, ...world.profiles }, stemOf(base));
  return { world: setWorldValue(world, ['profiles', name], { extends: base }), name };
}

export function hasFitting({ profiles }: World, name: string | undefined, fitting: Fitting): boolean {
  const { median, left = [], right = [] } = findProfile(profiles, name) ?? {};
  return fitting === 'divider' ? Boolean(median) : [...left, ...right].some(fitting === 'curbs' ? isCurb : isSidewalk);
}

function fitted(strips: Strip[], fitting: Fitting, isOn: boolean): Strip[] {
  const rest = strips.filter((strip) => !(fitting === 'curbs' ? isCurb : isSidewalk)(strip));
  if (!isOn) return rest;
  if (fitting === 'sidewalks') return [...rest, { kind: 'sidewalk' }];
  return rest.toSpliced(rest.filter(isPaved).length, 0, { kind: 'gutter' }, { kind: 'curb' });
}

function withFitting(world: World, name: string, fitting: Fitting, isOn: boolean): { world: World; name: string } {
  const [wanted, opposite] = isOn ? [fitting, `no-${fitting}`] : [`no-${fitting}`, fitting];
  const base = world.profiles?.[name]?.extends;
  // Switching back leads to the profile that this one came from.
  if (name === `${base}-${opposite}` && base && hasFitting(world, base, fitting) === isOn) return { world, name: base };
  const known = `${name}-${wanted}`;
  const isTaken = profileNames(world).includes(known);
  if (isTaken && hasFitting(world, known, fitting) === isOn) return { world, name: known };
  const { left = [], right = [] } = findProfile(world.profiles, name) ?? {};
  const sides = { left: fitted(left, fitting, isOn), right: fitted(right, fitting, isOn) };
  const own = fitting === 'divider' ? { median: isOn ? { kind: 'raised-median' } : null } : sides;
  const added = isTaken ? freeId(world.profiles ?? {}, known) : known;
  return { world: withValue(world, ['profiles', added], { extends: name, ...own }), name: added };
}

/** Gives roads a divider, curbs or sidewalks, or takes them away, by a profile such as "city-no-sidewalks". */
export function setFitting(world: World, roads: readonly string[], fitting: Fitting, isOn: boolean): World {
  return roads.reduce((changed, id) => {
    const { profile = DEFAULT_PROFILE } = changed.roads[id];
    if (hasFitting(changed, profile, fitting) === isOn) return changed;
    const variant = withFitting(changed, profile, fitting, isOn);
    return setProperty(
      variant.world,
      [{ kind: 'road', id }],
      'profile',
      variant.name === DEFAULT_PROFILE ? undefined : variant.name,
    );
  }, world);
}
