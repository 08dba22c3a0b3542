// What the fields of the Details panel offer, and what a change in one does beside setting its key.

import { distance, planOf } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { roadsByNode, roadsNear } from '../../roads/alignment/plan-near.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';
import type { World } from '../../world/document/schema/world.ts';
import { tidied } from '../../world/edits/entries.ts';
import { relinked } from '../../world/edits/links.ts';
import { rerouted } from '../../world/edits/restrictions.ts';
import { withHolesOnIt } from '../../world/edits/ribbons.ts';
import { endedAt } from '../../world/edits/road-ends.ts';
import {
  anchoredOf,
  checkedThing,
  HOMES,
  pathOf,
  setProperty,
  type Thing,
  type ThingKind,
  valueAt,
  withValue,
} from '../../world/edits/things.ts';
import { setHeights } from '../../world/edits/transform.ts';
import type { Doc } from '../editing/editor.ts';
import { anchoredPose, type PlacedWorld } from '../editing/figures.ts';
import { pieceOf } from '../editing/models.ts';
import type { Scope } from '../editing/schema.ts';
import { scopeAt } from '../editing/scopes.ts';
import { anchoredTo } from './anchors.ts';
import { middleOfThings } from './node-handles.ts';

/** A list of all the roads of a city would help nobody. */
const NEARBY_M = 150;

/** The keys that make no sense for an entry as it is. */
export function lackedKeys(kind: ThingKind, value: unknown): string[] {
  const has = (key: string) => valueAt(value, [key]) !== undefined;
  if (kind === 'place') return has('line') ? ['outline', 'holes'] : ['line', 'widthM'];
  if (kind !== 'marker' && kind !== 'object') return [];
  return has('x') ? ['along', 'rightM'] : ['x', 'z'];
}

export function scopeOfThing(doc: Doc, layout: PlacedWorld, thing: Thing): Scope {
  const { plan } = layout;
  const { world } = plan;
  const near = planOf(middleOfThings(layout, [thing]));
  const place = [...HOMES[thing.kind], '*'].join('.');
  const endsOf = (roads: Iterable<string>) => [
    ...new Set([...roads].flatMap((id) => [world.roads[id].from, world.roads[id].to])),
  ];
  if (thing.kind === 'node') {
    const own = roadsByNode(world).get(thing.id) ?? [];
    const around = [...new Set([...own, ...roadsNear(world, [thing.id], 2)])];
    const model = Object.keys(world.models ?? {}).filter((name) => pieceOf(doc, name));
    return scopeAt(doc, place, {
      near,
      choices: { from: own, to: around, road: around, toNode: endsOf(around), model },
    });
  }
  const road = plan
    .near(near, NEARBY_M)
    .map(([id, { path }]) => ({ id, awayM: distance(path.at(path.nearest(near)), near) }))
    .sort((a, b) => a.awayM - b.awayM)
    .map(({ id }) => id);
  if (thing.kind !== 'road') return scopeAt(doc, place, { near, choices: { road } });
  const portsAt = (node: string) =>
    pieceOf(doc, world.nodes[node].piece?.model ?? '')?.ports.map(({ name }) => name) ?? [];
  const { from, to } = world.roads[thing.id];
  return scopeAt(doc, place, {
    near,
    choices: { from: endsOf(road), to: endsOf(road), fromPort: portsAt(from), toPort: portsAt(to) },
  });
}

function withOwnKey(layout: PlacedWorld, world: World, thing: Thing, key: string, value: unknown): World {
  const [own, anchored] = [valueAt(world, pathOf(thing)) as object, anchoredOf(world, thing)];
  if (anchored && (key === 'road' || key === 'ribbon'))
    return setProperty(
      world,
      [thing],
      [],
      anchoredTo(layout, anchored, anchoredPose(layout, anchored), { [key]: value }),
    );
  if (thing.kind === 'row' && (key === 'kind' || key === 'model') && value !== undefined)
    return setProperty(world, [thing], [], tidied({ ...own, kind: undefined, model: undefined, [key]: value }));
  if (thing.kind === 'road' && (key === 'from' || key === 'to')) {
    const { [key]: old } = world.roads[thing.id];
    const moved = withValue(world, pathOf(thing), endedAt(world.roads[thing.id], key, String(value)));
    return checkedThing(
      rerouted(world, relinked(moved, [old]), ({ roads }) => roads.includes(thing.id)),
      thing,
    );
  }
  const changed = setProperty(world, [thing], key, value);
  const ribbon = thing.kind === 'ribbon' && key === 'holes' ? (valueAt(changed, pathOf(thing)) as Ribbon) : undefined;
  if (!ribbon || withHolesOnIt(ribbon).holes?.length === ribbon.holes?.length) return changed;
  throw new InputError({ cause: 'That hole would lie past the end of the ribbon.', cure: 'Start it nearer.' });
}

/** Sets a key of some things of one kind. */
export function withKey(layout: PlacedWorld, things: readonly Thing[], key: string, value: unknown): World {
  const {
    plan: { world },
    builtHeights,
  } = layout;
  if (things[0].kind === 'node' && key === 'y' && typeof value === 'number')
    return setHeights(world, new Map(things.map(({ id }) => [id, value])), (node) => builtHeights.nodeY(world, node));
  return things.reduce((changed, thing) => withOwnKey(layout, changed, thing, key, value), world);
}
