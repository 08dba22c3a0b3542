import { groupBy } from '../../core/collections/group-by.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { isSame } from './same.ts';

/** Keys that a rebuild follows, or that no road reads. Any other, even one added later, may change every road. */
const LOCAL_KEYS = [
  'nodes',
  'roads',
  'restrictions',
  'ribbons',
  'buildings',
  'trees',
  'blocks',
  'settlements',
  'landmarks',
  'scatters',
];
const UNBUILT_KEYS = ['$schema', 'name', 'credit', 'markers', 'underlay'];

interface Source {
  world: World;
  files: WorldFiles;
}

const differOnlyIn = (a: Source, b: Source, keys: string[]) =>
  isSame([...a.files], [...b.files]) && changedKeys<unknown>(a.world, b.world).every((key) => keys.includes(key));

export const buildAlike = (a: Source, b: Source) => differOnlyIn(a, b, UNBUILT_KEYS);

export const haveSameSettings = (a: Source, b: Source) => differOnlyIn(a, b, [...UNBUILT_KEYS, ...LOCAL_KEYS]);

/** The roads that were added, changed or removed, or one of whose nodes was. */
export function editedRoads(before: World, after: World): Set<string> {
  const restrictionsOf = ({ restrictions = [] }: World) => Object.fromEntries(groupBy(restrictions, ({ at }) => at));
  const nodes = new Set([
    ...changedKeys(before.nodes, after.nodes),
    ...changedKeys(restrictionsOf(before), restrictionsOf(after)),
  ]);
  const roads = new Set(changedKeys(before.roads, after.roads));
  for (const id in after.roads) {
    const { from, to } = after.roads[id];
    if (nodes.has(from) || nodes.has(to)) roads.add(id);
  }
  return roads;
}

function changedKeys<T>(before: Record<string, T>, after: Record<string, T>): string[] {
  const keys: string[] = [];
  if (before === after) return keys;
  for (const key in after) if (!isSame(before[key], after[key])) keys.push(key);
  for (const key in before) if (!Object.hasOwn(after, key)) keys.push(key);
  return keys;
}
