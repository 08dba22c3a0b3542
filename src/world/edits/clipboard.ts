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
  HOMES,
  idsOf,
  isListed,
  isNetwork,
  pathOf,
  THING_KINDS,
  type Thing,
  type ThingKind,
  thingsOf,
  valueAt,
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
  return Array.from(
    groupBy(
      things.filter((thing) => !isNetwork(thing)),
      ({ kind }) => kind,
    ),
  ).reduce(
    (copy, [kind, own]) =>
      withValue(
        copy,
        HOMES[kind],
        isListed(kind) ? own.map(copyOf) : Object.fromEntries(own.map((thing) => [thing.id, copyOf(thing)])),
      ),
    relinked(network, nodes),
  );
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

/** Adds all that `copyThings` gave, under free ids and shifted in plan. The world's own profiles and models win over the copy's. */
export function pasteThings(world: World, copy: World, by: Point): { world: World; things: Thing[] } {
  const originals = THING_KINDS.flatMap((kind) => thingsOf(copy, kind));
  const moved = moveThings(copy, originals, { by });
  const names = new Map<string, string>();
  const renamed = (kind: string, id: string) => names.get(`${kind} ${id}`) ?? id;
  let pasted = copy.terrain ? withGround(world) : world;
  if (copy.profiles) pasted = { ...pasted, profiles: { ...copy.profiles, ...world.profiles } };

  if (copy.models) pasted = { ...pasted, models: { ...copy.models, ...world.models } };
  /** Each is filled once all the new ids are known. */
  const homes = new Map<ThingKind, () => unknown>();
  const rewired = (thing: Thing) => {
    const value = valueAt(moved, pathOf(thing));
    const [road, marker] = [value as Road, anchoredOf(moved, thing)];
    if (thing.kind === 'road') return { ...road, from: renamed('node', road.from), to: renamed('node', road.to) };
    if (thing.kind === 'node') return withLinksAt(value as WorldNode, (id) => renamed('node', id));
    if (marker?.ribbon) return { ...marker, ribbon: renamed('ribbon', marker.ribbon) };
    return marker?.road ? { ...marker, road: renamed('road', marker.road) } : value;
  };
  const things = THING_KINDS.flatMap((kind) => {
    const entries: Record<string, unknown> = { ...(valueAt(pasted, HOMES[kind]) as object | undefined) };
    const own = thingsOf(copy, kind);
    const added = own.map((thing) => {
      const wanted = isListed(kind) ? String(Object.keys(entries).length) : thing.id;
      const id = Object.hasOwn(entries, wanted) ? freeId(entries, stemOf(wanted)) : wanted;
      names.set(`${kind} ${thing.id}`, id);
      entries[id] = undefined;
      return { kind, id };
    });
    if (added.length > 0)
      homes.set(kind, () => {
        for (const [i, { id }] of added.entries()) entries[id] = rewired(own[i]);
        return isListed(kind) ? Object.values(entries) : entries;
      });
    return added;
  });
  for (const [kind, filled] of homes) pasted = withValue(pasted, HOMES[kind], filled());
  pasted = inTurn(pasted, world, idsOf(things, 'marker'));
  pasted = relinked(pasted, idsOf(things, 'node'), (id) => renamed('road', id));
  const restrictions = copy.restrictions?.map(({ kind, from, at, through, to }) => {
    const road = (id: string) => renamed('road', id);
    return tidied({ kind, from: road(from), at: renamed('node', at), through: through?.map(road), to: road(to) });
  });
  if (restrictions) pasted = { ...pasted, restrictions: [...(world.restrictions ?? []), ...restrictions] };
  return { world: things.filter(({ kind }) => HOMES[kind][0] === 'terrain').reduce(checkedThing, pasted), things };
}
