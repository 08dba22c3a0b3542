// Brings a newer import, or another run of a generator, into a world that has been edited since the last. It is a three-way
// merge by id. The world keeps no copy of what was first made, only a digest of each entry, which is enough to tell who changed it.

import { groupBy } from '../../core/collections/group-by.ts';
import type { KeyPath } from '../../core/input/fault.ts';
import { formatPath } from '../../core/input/fault.ts';
import { hashInt } from '../../core/random/random.ts';
import { checkWorld } from '../document/parse-world.ts';
import { isObject } from '../document/rules/outline.ts';
import type { World } from '../document/schema/world.ts';
import { mended } from './mend-merge.ts';

/** Something that both sides changed, or that one side's change left no room for. The edited world's side was kept. */
export interface Conflict {
  /** As `roads.high-street`. */
  place: string;
  message: string;
}

/** A world after an update. */
export interface Updated {
  world: World;
  conflicts: Conflict[];
  /** How many of the user's changes, additions and removals were kept. */
  keptEdits: number;
}

interface Entry {
  path: KeyPath;
  value: unknown;
}

const UNMERGED = ['seal', 'asMade'];
/** The keys whose own keys are merged one by one. Any other value is taken whole, from one side. */
const TABLES = new Set(
  `nodes roads profiles models materials ribbons buildings areas scatters settlements landmarks places objects rows markers
  waterways streets blocks blocks.at terrain terrain.cliffs terrain.spots terrain.ridges`.split(/\s+/),
);
/** The entries of these have no ids, so each is known by what it says. */
const LISTS = ['trees', 'furniture', 'restrictions', 'removedBuildings'];
const DIGEST_LENGTH = 9;

const inKeyOrder = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
const textOf = (value: unknown) => JSON.stringify(value, inKeyOrder);

/** 46 bits, so that no two entries of the largest world share one. */
function digestOf(value: unknown): string {
  const text = textOf(value);
  let [high, low] = [0, 1];
  for (let i = 0; i < text.length; i++) [high, low] = [hashInt(high, text.charCodeAt(i)), hashInt(low, high)];
  return ((high >>> 18) * 2 ** 32 + low).toString(36).padStart(DIGEST_LENGTH, '0');
}

function* entriesUnder(path: KeyPath, value: unknown): Generator<Entry> {
  if (path.length === 1 && LISTS.includes(String(path[0])) && Array.isArray(value)) {
    for (const item of value) yield { path: [...path, textOf(item)], value: item };
  } else if (path.length === 0 || (path.length < 3 && TABLES.has(path.join('.')))) {
    for (const [key, own] of Object.entries(value ?? {}))
      if (path.length > 0 || !UNMERGED.includes(key)) yield* entriesUnder([...path, key], own);
  } else if (value !== undefined) yield { path, value };
}

/** By the digest of their paths. */
const entriesOf = (world: World) =>
  new Map(Array.from(entriesUnder([], world), (entry) => [digestOf(entry.path), entry]));

/** A world that remembers itself as it is now, so that `updateWorld` can later tell what has been edited. */
export function markAsMade(world: World): World {
  const byKey = groupBy(entriesOf(world), ([, { path }]) => String(path[0]));
  const textFor = (own: [string, Entry][]) => own.map(([key, { value }]) => key + digestOf(value)).join('');
  return { ...world, asMade: Object.fromEntries(Array.from(byKey, ([key, own]) => [key, textFor(own)]).sort()) };
}

function digestsIn({ asMade = {} }: World): Map<string, string> {
  const pairs = Object.values(asMade).flatMap((text) => text.match(new RegExp(`.{${2 * DIGEST_LENGTH}}`, 'g')) ?? []);
  return new Map(pairs.map((pair) => [pair.slice(0, DIGEST_LENGTH), pair.slice(DIGEST_LENGTH)]));
}

function worldOf(entries: readonly Entry[]): World {
  const root: Record<string, unknown> = { nodes: {}, roads: {} };
  for (const { path, value } of entries) {
    const isItem = LISTS.includes(String(path[0]));
    const parent = path.slice(0, -1).reduce((holder: Record<string, unknown>, key) => {
      holder[key] ??= isItem ? [] : {};
      return holder[key] as Record<string, unknown>;
    }, root);
    if (Array.isArray(parent)) parent.push(value);
    else parent[path[path.length - 1]] = value;
  }
  return root as World;
}

function whatHappened(was: string | undefined, mine: Entry | undefined, theirs: Entry | undefined): string {
  if (!mine) return 'You removed it, and the source has changed it. It stays removed.';
  if (!theirs) return 'You changed it, and the source no longer has it. Yours is kept.';
  return `You and the source have both ${was === undefined ? 'added' : 'changed'} it. Yours is kept.`;
}

/**
 * A fresh import or generated world, with all that was changed, added and removed in `edited` since `markAsMade` marked it.
 * Where both have changed an entry, the edited one wins.
 *
 * @example
 * import { markAsMade, moveNode, updateWorld } from 'roadloom';
 * const edited = moveNode(markAsMade(world), 'east', { x: 100, z: -20 });
 * const { world: updated, conflicts } = updateWorld(edited, { ...world, name: 'A newer map' });
 * console.log(updated.name, updated.nodes.east, conflicts);
 */
export function updateWorld(edited: World, fresh: World): Updated {
  const [made, own, given] = [digestsIn(edited), entriesOf(edited), entriesOf(fresh)];
  const [merged, conflicts] = [[] as Entry[], [] as Conflict[]];
  let keptEdits = 0;
  for (const key of new Set([...given.keys(), ...own.keys()])) {
    const [was, mine, theirs] = [made.get(key), own.get(key), given.get(key)];
    const [myDigest, theirDigest] = [mine, theirs].map((entry) => entry && digestOf(entry.value));
    const isEdit = myDigest !== was && myDigest !== theirDigest;
    const kept = isEdit ? mine : theirs;
    if (kept) merged.push(kept);
    if (isEdit) keptEdits++;
    if (isEdit && theirDigest !== was)
      conflicts.push({ place: formatPath((mine ?? (theirs as Entry)).path), message: whatHappened(was, mine, theirs) });
  }
  const report = (path: KeyPath, message: string) => void conflicts.push({ place: formatPath(path), message });
  const world = checkWorld({ ...mended(worldOf(merged), edited, fresh, report), asMade: markAsMade(fresh).asMade });
  return { world, conflicts, keptEdits };
}
