import type { BuiltWorld, WorldFiles } from '../../world/built/built-world.ts';
import type { World } from '../../world/document/schema/world.ts';

/** What differs between two objects, by key. Undefined stands for a key that is gone. */
type Changes = [key: string, value: unknown][];

/** A world as its difference from the last one, so that the worker's copy keeps the objects that did not change. */
export interface WorldPatch {
  top: Changes;
  nodes: Changes;
  roads: Changes;
}

export interface BuildRequest {
  patch: WorldPatch;
  /** Left out while they stay the same. */
  files?: WorldFiles;
  /** Else only the roads are built anew. */
  isWhole: boolean;
}

/** A list of which the other side has most items already. */
export interface Shared<T> {
  numbers: number[];
  fresh: Map<number, T>;
}

export const SHARED_KEYS = ['parts', 'props', 'lanes', 'junctions'] as const;
type SharedKey = (typeof SHARED_KEYS)[number];

export type SentBuild = Omit<BuiltWorld, SharedKey | 'world' | 'files' | 'footprint'> &
  Partial<Pick<BuiltWorld, 'footprint'>> & { lists: Shared<object>[] };

/** What the worker says: any number of stages, and then one of the other two. */
export type BuildMessage = { stage: string } | { built: SentBuild } | { error: string };

function changes(before: object, after: object): Changes {
  if (before === after) return [];
  const gone = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  return [
    ...Object.entries(after).filter(([key, value]) => Reflect.get(before, key) !== value),
    ...gone.map((key): Changes[number] => [key, undefined]),
  ];
}

function changed<T extends object>(before: T, list: Changes): T {
  if (list.length === 0) return before;
  const after = { ...before, ...Object.fromEntries(list) };
  for (const [key, value] of list) if (value === undefined) Reflect.deleteProperty(after, key);
  return after;
}

export const patchBetween = (before: World, after: World): WorldPatch => ({
  top: changes(before, after).filter(([key]) => key !== 'nodes' && key !== 'roads'),
  nodes: changes(before.nodes, after.nodes),
  roads: changes(before.roads, after.roads),
});

export const patched = (world: World, { top, nodes, roads }: WorldPatch): World => ({
  ...changed(world, top),
  nodes: changed(world.nodes, nodes),
  roads: changed(world.roads, roads),
});

/** Sends each object of a list once, for as long as it stays in the list. */
export class ListSender {
  #numbers = new Map<object, number>();
  #count = 0;

  pack(items: readonly object[]): Shared<object> {
    const fresh = new Map<number, object>();
    const numbers = items.map((item) => {
      const known = this.#numbers.get(item);
      if (known === undefined) fresh.set(++this.#count, item);
      return known ?? this.#count;
    });
    this.#numbers = new Map(items.map((item, i) => [item, numbers[i]]));
    return { numbers, fresh };
  }
}

export class ListReceiver {
  #items = new Map<number, object | undefined>();

  unpack({ numbers, fresh }: Shared<object>): unknown[] {
    const items = numbers.map((number) => fresh.get(number) ?? this.#items.get(number));
    this.#items = new Map(numbers.map((number, i) => [number, items[i]]));
    return items;
  }
}
