import { groupBy } from '../../core/collections/group-by.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { DEFAULT_PROFILE } from '../document/resolve-profile.ts';
import type { Marker } from '../document/schema/marker.ts';
import type { WorldNode } from '../document/schema/node.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { posesIn } from '../markers/anchor.ts';
import { freeId, stemOf, tidied } from './entries.ts';
import { withGround } from './ground.ts';
import { relinked } from './links.ts';
import { nextOrder, standingAt } from './markers.ts';
import {
  anchoredOf,
  checkedThing,
  everything,
  HOMES,
  idsOf,
  isListed,
  offRoadByKind,
  pathOf,
  type Thing,
  type ThingKind,
  valueAt,
  withEntries,
  withValue,
} from './things.ts';
import { moveThings, nodesOf, roadsAmong } from './transform.ts';

function profilesOf({ profiles = {}, roads }: World, ids: readonly string[]): World['profiles'] {
  const names = new Set(ids.map((id) => roads[id].profile ?? DEFAULT_PROFILE));
  for (const name of names) if (Object.hasOwn(profiles, name)) names.add(profiles[name].extends ?? DEFAULT_PROFILE);
  const used = Object.entries(profiles).filter(([name]) => names.has(name));
  return used.length > 0 ? Object.fromEntries(used) : undefined;
}

/** A small world of its own that holds some things, with the roads between their nodes and what those roads need. */
export function copyThings(world: World, things: readonly Thing[]): World {
  const nodes = nodesOf(world, things);
  const chosen = new Set(idsOf(things, 'node'));
  const roads = new Set([...idsOf(things, 'road'), ...roadsAmong(world, chosen)]);
  const ribbons = idsOf(things, 'ribbon');
  const pick = <T>(entries: Record<string, T>, ids: Iterable<string>) =>
    Object.fromEntries([...ids].map((id) => [id, entries[id]]));
  const named = [
    ...[...nodes].map((id) => world.nodes[id].piece?.model),
    ...things.flatMap((thing) => valueAt(world, [...pathOf(thing), 'model'])),
  ];
  const models = Object.keys(world.models ?? {}).filter((id) => named.includes(id));
  const restrictions = world.restrictions?.filter(({ from, through = [], to }) =>
    [from, ...through, to].every((id) => roads.has(id)),
  );
  const network: World = tidied({
    version: world.version,
    profiles: profilesOf(world, [...roads]),
    models: models.length > 0 ? pick(world.models ?? {}, models) : undefined,
    nodes: pick(world.nodes, nodes),
    roads: pick(world.roads, roads),
    restrictions: restrictions?.length ? restrictions : undefined,
    terrain: things.some(({ kind }) => HOMES[kind][0] === 'terrain') ? { kind: 'implied' as const } : undefined,
  });
  const copyOf = (thing: Thing) => {
    const marker = anchoredOf(world, thing);
    const isKept = marker?.ribbon === undefined ? roads.has(marker?.road ?? '') : ribbons.includes(marker.ribbon);
    if (!marker || isKept || marker.x !== undefined) return valueAt(world, pathOf(thing));
    return standingAt(marker, posesIn(world, [marker])(marker));
  };
  let copy = relinked(network, nodes);
  for (const [kind, own] of offRoadByKind(things))
    copy = withEntries(
      copy,
      kind,
      own.map((thing) => [thing.id, copyOf(thing)]),
    );
  return copy;
}

const withLinksAt = (node: WorldNode, rename: (id: string) => string): WorldNode =>
  tidied({
    ...node,
    links: node.links?.map((link) => tidied({ ...link, toNode: link.toNode && rename(link.toNode) })),
  });

/** Copies of checkpoints come after those that their route had, in their own order. */
function inTurn(pasted: World, before: World, ids: readonly string[]): World {
  const copies = ids
    .map((id) => ({ id, ...(pasted.markers?.[id] as Marker) }))
    .filter(({ kind }) => kind === 'checkpoint');
  return Array.from(groupBy(copies, ({ route }) => route)).reduce((world, [route, own]) => {
    const first = nextOrder(before.markers, route);
    const sorted = own.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    return sorted.reduce((changed, { id }, i) => withValue(changed, ['markers', id, 'order'], first + i), world);
  }, pasted);
}

const entriesOf = (world: World, kind: ThingKind): Record<string, unknown> => ({
  ...(valueAt(world, HOMES[kind]) as object | undefined),
});

/** The id that each of some things of one kind gets in a world. Those that are kept in a list go at its end. */
function freeIdsFor(world: World, kind: ThingKind, things: readonly Thing[]): Map<string, string> {
  const taken = entriesOf(world, kind);
  const count = Object.keys(taken).length;
  return new Map(
    things.map(({ id }, i) => {
      if (isListed(kind)) return [id, String(count + i)];
      const free = Object.hasOwn(taken, id) ? freeId(taken, stemOf(id)) : id;
      taken[free] = undefined;
      return [id, free];
    }),
  );
}

/** Adds all that `copyThings` gave, under free ids and shifted in plan. The world's own profiles and models win over the copy's. */
export function pasteThings(world: World, copy: World, by: Point): { world: World; things: Thing[] } {
  const originals = everything(copy);
  const moved = moveThings(copy, originals, { by });
  let pasted = copy.terrain ? withGround(world) : world;
  if (copy.profiles) pasted = { ...pasted, profiles: { ...copy.profiles, ...world.profiles } };
  if (copy.models) pasted = { ...pasted, models: { ...copy.models, ...world.models } };
  const originalsOf = groupBy(originals, ({ kind }) => kind);
  const newIds = new Map(Array.from(originalsOf, ([kind, own]) => [kind, freeIdsFor(pasted, kind, own)]));
  const renamed = (kind: ThingKind, id: string) => newIds.get(kind)?.get(id) ?? id;
  const rewired = (thing: Thing) => {
    const value = valueAt(moved, pathOf(thing));
    const [road, marker] = [value as Road, anchoredOf(moved, thing)];
    if (thing.kind === 'road') return { ...road, from: renamed('node', road.from), to: renamed('node', road.to) };
    if (thing.kind === 'node') return withLinksAt(value as WorldNode, (id) => renamed('node', id));
    if (marker?.ribbon) return { ...marker, ribbon: renamed('ribbon', marker.ribbon) };
    return marker?.road ? { ...marker, road: renamed('road', marker.road) } : value;
  };
  for (const [kind, own] of originalsOf) {
    const added = Object.fromEntries(own.map((thing) => [renamed(kind, thing.id), rewired(thing)]));
    pasted = withEntries(pasted, kind, Object.entries({ ...entriesOf(pasted, kind), ...added }));
  }
  const things = originals.map(({ kind, id }) => ({ kind, id: renamed(kind, id) }));
  pasted = inTurn(pasted, world, idsOf(things, 'marker'));
  pasted = relinked(pasted, idsOf(things, 'node'), (id) => renamed('road', id));
  const restrictions = copy.restrictions?.map(({ kind, from, at, through, to }) => {
    const road = (id: string) => renamed('road', id);
    return tidied({ kind, from: road(from), at: renamed('node', at), through: through?.map(road), to: road(to) });
  });
  if (restrictions) pasted = { ...pasted, restrictions: [...(world.restrictions ?? []), ...restrictions] };
  return { world: things.filter(({ kind }) => HOMES[kind][0] === 'terrain').reduce(checkedThing, pasted), things };
}
