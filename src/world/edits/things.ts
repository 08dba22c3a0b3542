import { groupBy } from '../../core/collections/group-by.ts';
import { type KeyPath, quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { checkWorld } from '../document/parse-world.ts';
import type { Anchored } from '../document/schema/marker.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, freeId, tidied, withoutReferences } from './entries.ts';

/** Where in a world each kind of thing is kept, by id. In a list, its index is its id. */
export const HOMES = {
  node: ['nodes'],
  road: ['roads'],
  marker: ['markers'],
  ribbon: ['ribbons'],
  cliff: ['terrain', 'cliffs'],
  spot: ['terrain', 'spots'],
  ridge: ['terrain', 'ridges'],
  area: ['areas'],
  block: ['blocks', 'at'],
  place: ['places'],
  object: ['objects'],
  row: ['rows'],
  building: ['buildings'],
  scatter: ['scatters'],
  waterway: ['waterways'],
  settlement: ['settlements'],
  landmark: ['landmarks'],
  tree: ['trees'],
  furniture: ['furniture'],
} as const;

export type ThingKind = keyof typeof HOMES;
export const THING_KINDS = Object.keys(HOMES) as ThingKind[];

/** Something in a world that can be selected and edited. */
export interface Thing {
  kind: ThingKind;
  id: string;
}

export const pathOf = ({ kind, id }: Thing): KeyPath => [...HOMES[kind], id];
export const isSameThing = (a: Thing, b: Thing | undefined) => a.kind === b?.kind && a.id === b.id;
export const isNetwork = ({ kind }: Thing) => kind === 'node' || kind === 'road';
export const isListed = (kind: ThingKind) => kind === 'tree' || kind === 'furniture';
export const idsOf = (things: readonly Thing[], kind: ThingKind) =>
  things.filter((thing) => thing.kind === kind).map(({ id }) => id);

const childOf = (parent: unknown, key: PropertyKey): unknown =>
  typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;

export const valueAt = (root: unknown, path: KeyPath): unknown => path.reduce<unknown>(childOf, root);
export const hasThing = (world: World, thing: Thing) => valueAt(world, pathOf(thing)) !== undefined;
/** The kinds that may be anchored to a road or a ribbon. */
export const ANCHORED_KINDS = ['marker', 'object'] as const;

export const anchoredOf = (world: World, thing: Thing) =>
  ANCHORED_KINDS.some((kind) => kind === thing.kind)
    ? (valueAt(world, pathOf(thing)) as Anchored | undefined)
    : undefined;

export const thingsOf = (world: World, kind: ThingKind): Thing[] =>
  Object.keys(valueAt(world, HOMES[kind]) ?? {}).map((id) => ({ kind, id }));

export const everything = (world: World): Thing[] => THING_KINDS.flatMap((kind) => thingsOf(world, kind));

/** Those of some things that are no part of the roads, by their kind. */
export const offRoadByKind = (things: readonly Thing[]) =>
  groupBy(
    things.filter((thing) => !isNetwork(thing)),
    ({ kind }) => kind,
  );

/** Puts some entries, each with its id, in place of all the things of one kind. Nothing is checked. */
export function withEntries(world: World, kind: ThingKind, entries: readonly [string, unknown][]): World {
  const home = isListed(kind) ? entries.map(([, entry]) => entry) : Object.fromEntries(entries);
  return withValue(world, HOMES[kind], entries.length > 0 ? home : undefined);
}

/** A copy with one value put in, or taken out if it is undefined. All that is off the path stays the same object. */
export function withValue<T>(root: T, [key, ...rest]: KeyPath, value: unknown): T {
  if (key === undefined) return value as T;
  const child = withValue(childOf(root, key), rest, value);
  if (!Array.isArray(root)) return tidied({ ...root, [key]: child }) as T;
  return (child === undefined ? root.toSpliced(Number(key), 1) : root.toSpliced(Number(key), 1, child)) as T;
}

/** Checks one thing as a file is checked, and returns the world. */
export function checkedThing(world: World, thing: Thing): World {
  const { kind, id } = thing;
  if (kind === 'node') return checkedAround(world, [id]);
  if (kind === 'road') return checkedAround(world, [world.roads[id].from, world.roads[id].to]);
  const { road, ribbon } = anchoredOf(world, thing) ?? {};
  const ends =
    road !== undefined && Object.hasOwn(world.roads, road) ? [world.roads[road].from, world.roads[road].to] : [];
  const { version, terrain, profiles, models } = world;
  const nodes = Object.fromEntries(ends.map((node) => [node, withoutReferences(world.nodes[node])]));
  const roads = road !== undefined && ends.length > 0 ? { [road]: world.roads[road] } : {};
  const ribbons = ribbon === undefined ? undefined : world.ribbons;
  const [context, value] = [
    { version, terrain, profiles, models, nodes, roads, ribbons },
    valueAt(world, pathOf(thing)),
  ];
  checkWorld(isListed(kind) ? withValue(context, HOMES[kind], [value]) : withValue(context, pathOf(thing), value));
  return world;
}

export function addThing(
  world: World,
  kind: ThingKind,
  value: unknown,
  { id, stem = kind }: { id?: string; stem?: string } = {},
): { world: World; thing: Thing } {
  const home = valueAt(world, HOMES[kind]) ?? (isListed(kind) ? [] : {});
  const thing = { kind, id: Array.isArray(home) ? String(home.length) : freeId(home, stem, id) };
  return { world: checkedThing(withValue(world, HOMES[kind], withValue(home, [thing.id], value)), thing), thing };
}

/** Gives a key, or one nested in it, the same value in several things. Undefined brings back the default. */
export function setProperty(world: World, things: readonly Thing[], key: string | KeyPath, value: unknown): World {
  return things.reduce((changed, thing) => {
    if (!hasThing(world, thing)) {
      throw new InputError({ cause: `There is no ${thing.kind} ${quote(thing.id)}.`, cure: 'Name one that exists.' });
    }
    return checkedThing(withValue(changed, [...pathOf(thing), ...[key].flat()], value), thing);
  }, world);
}

/** Sets any value of the world itself, such as its terrain or a profile. The whole world is checked. */
export function setWorldValue(world: World, path: KeyPath, value: unknown): World {
  const changed = withValue(world, path, value);
  checkWorld(changed);
  return changed;
}
