import { LIMITS } from './limits.ts';
import { PRESETS, type ResolvedProfile } from './presets.ts';
import type { World } from './schema/world.ts';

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
    const given = Object.entries({ ...own, left: own.left ?? sides, right: own.right ?? sides });
    Object.assign(resolved, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  }
  return resolved;
}
