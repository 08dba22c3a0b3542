import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { checkWorld } from '../document/parse-world.ts';
import type { WorldNode } from '../document/schema/node.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';

const LONGEST_STEM = 190;

function entry<T>(entries: Record<string, T>, id: string, kind: string): T {
  if (Object.hasOwn(entries, id)) return entries[id];
  const cure = suggest(id, Object.keys(entries), `Name one of the world's ${kind}s.`);
  throw new InputError({ cause: `There is no ${kind} ${quote(id)}.`, cure });
}

export const nodeOf = (world: World, id: string) => entry(world.nodes, id, 'node');
export const roadOf = (world: World, id: string) => entry(world.roads, id, 'road');

/** Returns `wanted`, which must be free. Without it, returns the stem with the lowest number that is free. */
export function freeId(entries: object, stem: string, wanted?: string): string {
  if (wanted !== undefined && Object.hasOwn(entries, wanted)) {
    throw new InputError({ cause: `The id ${quote(wanted)} is taken.`, cure: 'Choose another, or leave it out.' });
  }
  if (wanted !== undefined) return wanted;
  const numbered = (n: number) => `${stem.slice(0, LONGEST_STEM)}-${n}`;
  let n = Object.hasOwn(entries, stem) ? 2 : 1;
  while (Object.hasOwn(entries, numbered(n))) n++;
  return numbered(n);
}

/** An id without the number that `freeId` gave it. */
export const stemOf = (id: string) => id.replace(/(?<=.)-\d{1,4}$/, '');

/** A copy without the keys that are undefined. */
export const tidied = <T extends object>(object: T) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;

/** Copies of the world with some entries put in, or taken out where undefined. The others stay the same objects. */
export const withNodes = (world: World, nodes: Record<string, WorldNode | undefined>): World => ({
  ...world,
  nodes: tidied({ ...world.nodes, ...nodes }) as World['nodes'],
});

export const withRoads = (world: World, roads: Record<string, Road | undefined>): World => ({
  ...world,
  roads: tidied({ ...world.roads, ...roads }) as World['roads'],
});

/** A node without the keys that name roads, to be checked apart from them. */
export const withoutReferences = (node: WorldNode): WorldNode => ({ ...node, links: undefined, signals: undefined });

/** Checks some nodes and their roads as a file is checked, and returns the world. */
export function checkedAround(world: World, nodeIds: string[]): World {
  const around = new Set(nodeIds);
  const named = new Set(
    nodeIds.flatMap((id) => {
      const { links = [], signals } = nodeOf(world, id);
      return [...links.map(({ to }) => to), ...(signals?.phases ?? []).flatMap(({ go }) => go.map(({ road }) => road))];
    }),
  );
  const roads = Object.entries(world.roads).filter(
    ([id, { from, to }]) => around.has(from) || around.has(to) || named.has(id),
  );
  const nodes = [...nodeIds, ...roads.flatMap(([, { from, to }]) => [from, to])].map((id) => [
    id,
    around.has(id) ? nodeOf(world, id) : withoutReferences(nodeOf(world, id)),
  ]);
  const { version, profiles, models } = world;
  checkWorld({ version, profiles, models, nodes: Object.fromEntries(nodes), roads: Object.fromEntries(roads) });
  return world;
}
