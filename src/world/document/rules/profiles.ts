import { type Fault, type KeyPath, quote, suggest } from '../../../core/input/fault.ts';
import { LIMITS } from '../limits.ts';
import { PRESETS } from '../presets.ts';
import { findProfile } from '../resolve-profile.ts';
import type { Strip } from '../schema/profile.ts';
import type { RoadStrip } from '../schema/road.ts';
import type { World } from '../schema/world.ts';
import { PAVED_KINDS } from '../strip-kinds.ts';
import { isWay } from '../typed-lanes.ts';
import { laneFaults } from './lanes.ts';

export const isPaved = ({ kind }: Pick<RoadStrip, 'kind'>) => (PAVED_KINDS as readonly string[]).includes(kind);

function* shapeFaults({ kind, points }: Pick<RoadStrip, 'kind' | 'points'>, path: KeyPath): Generator<Fault> {
  if (kind === 'shape' && !points) {
    yield { path, cause: 'A "shape" has no "points".', cure: 'Add them, as [outward, up] pairs.' };
  }
  if (kind !== 'shape' && points) {
    const cause = `A ${quote(kind)} has no use for "points".`;
    yield { path: [...path, 'points'], cause, cure: 'Remove them, or make its kind "shape".' };
  }
}

function* stripFaults(strips: Strip[], path: KeyPath): Generator<Fault> {
  for (const [i, strip] of strips.entries()) {
    if (i > 0 && isPaved(strip) && !isPaved(strips[i - 1])) {
      const cause = `A ${quote(strip.kind)} strip is part of the carriageway, but lies beyond a ${quote(strips[i - 1].kind)}.`;
      yield { path: [...path, i], cause, cure: `List ${PAVED_KINDS.join(', ')} strips first, from the lanes outward.` };
    }
    yield* shapeFaults(strip, [...path, i]);
  }
}

function* roadStripFaults(strip: RoadStrip, path: KeyPath): Generator<Fault> {
  const { kind, fromM = 0, toM = Infinity, widthM, material } = strip;
  if (toM <= fromM) {
    const cure = 'Swap them. Across the start of a loop, give two strips.';
    yield { path: [...path, 'toM'], cause: `The strip ends at ${toM} m, and begins at ${fromM} m.`, cure };
  }
  if (isPaved(strip) && material !== undefined) {
    const cause = 'A paved strip is made of the material of its profile.';
    yield { path: [...path, 'material'], cause, cure: 'Remove this one, or use a "run-off" of that material.' };
  }
  if (kind === 'lane' && widthM === 0) {
    const cure = 'Give the road fewer lanes, and add this one where it should be.';
    yield { path: [...path, 'widthM'], cause: 'A strip can add a lane, but cannot take one away.', cure };
  }
  if (widthM !== 0) yield* shapeFaults(strip, path);
}

/** Yields a fault for a profile that extends an unknown one, and for a road with no profile or no lane. */
export function* profileFaults({ profiles = {}, roads, driveOn = 'right' }: World): Generator<Fault> {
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
    yield* laneFaults(profile, driveOn, ['profiles', name]);
    for (const side of ['sides', 'left', 'right'] as const) {
      yield* stripFaults(profile[side] ?? [], ['profiles', name, side]);
    }
  }

  for (const [id, road] of Object.entries(roads)) {
    for (const [i, strip] of road.strips?.entries() ?? []) yield* roadStripFaults(strip, ['roads', id, 'strips', i]);
    const profile = resolved.get(road.profile);
    if (road.profile !== undefined && !names.has(road.profile)) {
      yield { path: ['roads', id, 'profile'], cause: unknown(road.profile), cure: suggest(road.profile, [...names]) };
    } else if (
      profile &&
      !isWay(road, profile) &&
      !(road.lanesForward ?? profile.lanesForward) &&
      !(road.lanesBackward ?? profile.lanesBackward)
    ) {
      const cure = 'Set "lanesForward" or "lanesBackward" to 1 or more, or give it a profile such as "footway".';
      yield { path: ['roads', id], cause: `Road ${quote(id)} has no lanes in either direction.`, cure };
    }
  }
}
