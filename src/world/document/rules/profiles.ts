import { type Fault, type KeyPath, quote, suggest } from '../../../core/input/fault.ts';
import { LIMITS } from '../limits.ts';
import { PRESETS } from '../presets.ts';
import { findProfile } from '../resolve-profile.ts';
import type { Strip } from '../schema/profile.ts';
import type { World } from '../schema/world.ts';
import { PAVED_KINDS } from '../strip-kinds.ts';

export const isPaved = ({ kind }: Strip) => (PAVED_KINDS as readonly string[]).includes(kind);

function* stripFaults(strips: Strip[], path: KeyPath): Generator<Fault> {
  for (const [i, strip] of strips.entries()) {
    if (i > 0 && isPaved(strip) && !isPaved(strips[i - 1])) {
      const cause = `A ${quote(strip.kind)} strip is part of the carriageway, but lies beyond a ${quote(strips[i - 1].kind)}.`;
      yield { path: [...path, i], cause, cure: `List ${PAVED_KINDS.join(', ')} strips first, from the lanes outward.` };
    }
    if (strip.kind === 'shape' && !strip.points) {
      yield { path: [...path, i], cause: 'A "shape" has no "points".', cure: 'Add them, as [outward, up] pairs.' };
    }
    if (strip.kind !== 'shape' && strip.points) {
      const cause = `A ${quote(strip.kind)} has no use for "points".`;
      yield { path: [...path, i, 'points'], cause, cure: 'Remove them, or make its kind "shape".' };
    }
  }
}

/** Yields a fault for a profile that extends an unknown one, and for a road with no profile or no lane. */
export function* profileFaults({ profiles = {}, roads }: World): Generator<Fault> {
  const names = new Set([...Object.keys(profiles), ...Object.keys(PRESETS)]);
  const unknown = (name: string) => `There is no profile ${quote(name)}.`;
  const leadsToUnknown = Object.values(profiles).some((profile) => profile.extends && !names.has(profile.extends));
  const resolved = new Map([...names, undefined].map((name) => [name, findProfile(profiles, name)]));

  for (const [name, profile] of Object.entries(profiles)) {
    const path = ['profiles', name, 'extends'];
    if (profile.extends !== undefined && !names.has(profile.extends)) {
      yield { path, cause: unknown(profile.extends), cure: suggest(profile.extends, [...names]) };
    } else if (!resolved.get(name) && !leadsToUnknown) {
      const cause = `Following "extends" from ${quote(name)} runs in a circle, or past the limit of ${LIMITS.ancestors} profiles.`;
      yield { path, cause, cure: 'Make one of the profiles extend a preset.' };
    }
    for (const side of ['sides', 'left', 'right'] as const) {
      yield* stripFaults(profile[side] ?? [], ['profiles', name, side]);
    }
  }

  for (const [id, road] of Object.entries(roads)) {
    const profile = resolved.get(road.profile);
    if (road.profile !== undefined && !names.has(road.profile)) {
      yield { path: ['roads', id, 'profile'], cause: unknown(road.profile), cure: suggest(road.profile, [...names]) };
    } else if (
      profile &&
      !(road.lanesForward ?? profile.lanesForward) &&
      !(road.lanesBackward ?? profile.lanesBackward)
    ) {
      const cure = 'Set "lanesForward" or "lanesBackward" to 1 or more.';
      yield { path: ['roads', id], cause: `Road ${quote(id)} has no lanes in either direction.`, cure };
    }
  }
}
