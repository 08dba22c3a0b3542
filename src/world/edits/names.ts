// Ids and names that other entries of a world refer to.

import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { checkWorld } from '../document/parse-world.ts';
import { PRESETS } from '../document/presets.ts';
import type { World } from '../document/schema/world.ts';
import { freeId } from './entries.ts';
import { HOMES, type Thing, type ThingKind, valueAt, withValue } from './things.ts';

export type Definitions = 'profiles' | 'models' | 'materials';

/** The keys whose values name an entry. What `extends` names is of the table that it stands in. */
const REFERRING_KEYS: Partial<Record<Definitions | ThingKind, string[]>> = {
  profiles: ['profile'],
  models: ['model', 'kit', 'plants'],
  materials: ['material'],
  ribbon: ['ribbon'],
};
/** These are the user's own, or a graph's, whatever their keys are called. */
const UNREAD_KEYS = ['data', 'graph', 'asMade', 'terrainAside'];

/** A copy in which `change` has replaced each name under some keys. All else stays the same object. */
function withNames<T>(value: T, keys: readonly string[], change: (name: string) => string, key = ''): T {
  if (typeof value === 'string') return (keys.includes(key) ? change(value) : value) as T;
  if (typeof value !== 'object' || value === null || UNREAD_KEYS.includes(key)) return value;
  const isList = Array.isArray(value);
  const entries = Object.entries(value).map(([own, old]) => [
    own,
    withNames(old, keys, change, isList ? key : own),
    old,
  ]);
  if (entries.every(([, now, old]) => now === old)) return value;
  return (isList ? entries.map(([, now]) => now) : Object.fromEntries(entries)) as T;
}

function withReferences(world: World, kind: Definitions | ThingKind, change: (name: string) => string): World {
  const changed = withNames(world, REFERRING_KEYS[kind] ?? [], change);
  if (kind !== 'profiles' && kind !== 'materials') return changed;
  return withValue(changed, [kind], withNames(changed[kind], ['extends'], change));
}

/** The entry keeps its place in the file. */
function renamed(
  world: World,
  kind: Definitions | ThingKind,
  home: readonly string[],
  id: string,
  name: string,
): World {
  const followed = withReferences(world, kind, (own) => (own === id ? name : own));
  const entries = valueAt(followed, home) ?? {};
  freeId(kind === 'profiles' ? { ...PRESETS, ...entries } : entries, name, name);
  const table = Object.fromEntries(Object.entries(entries).map(([key, value]) => [key === id ? name : key, value]));
  // One that stood for the built-in entry of its old name now extends that.
  if (valueAt(world, [...home, id, 'extends']) === id) table[name] = { ...table[name], extends: id };
  const changed = withValue(followed, home, table);
  checkWorld(changed);
  return changed;
}

/** Gives another id to anything but a node or a road. */
export const renameThing = (world: World, { kind, id }: Thing, name: string): { world: World; thing: Thing } => ({
  world: renamed(world, kind, HOMES[kind], id, name),
  thing: { kind, id: name },
});

export const renameDefinition = (world: World, table: Definitions, id: string, name: string): World =>
  renamed(world, table, [table], id, name);

const NOUNS: Record<string, string> = { terrain: 'the terrain', blocks: 'the blocks' };

/** Refuses while anything names it, unless a built-in entry of that name takes its place. */
export function removeDefinition(world: World, table: Definitions, id: string, isBuiltIn: boolean): World {
  const isLast = Object.keys(world[table] ?? {}).length === 1;
  const rest = withValue(world, isLast ? [table] : [table, id], undefined);
  const probed = withReferences(rest, table, (name) => (name === id ? '' : name));
  const users = Object.entries(rest).flatMap(([key, entries]) => {
    const after = valueAt(probed, [key]);
    if (after === entries) return [];
    const count = Object.entries(entries).filter(([own, entry]) => valueAt(after, [own]) !== entry).length;
    return NOUNS[key] ?? `${count} ${count === 1 ? key.replace(/s$/, '') : key}`;
  });
  if (isBuiltIn || users.length === 0) return rest;
  const verb = users.length === 1 && /^(1 |the terrain)/.test(users[0]) ? 'uses' : 'use';
  const cause = `${quote(id)} cannot be removed: ${users.join(' and ')} ${verb} it.`;
  throw new InputError({ cause, cure: 'Choose another there first.' });
}
