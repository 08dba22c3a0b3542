import { distance, planOf } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';
import { crossingsOf } from '../../world/edits/crossings.ts';
import { joinRoads } from '../../world/edits/join.ts';
import { removeThings } from '../../world/edits/remove.ts';
import { withHolesOnIt } from '../../world/edits/ribbons.ts';
import type { ThingKind } from '../../world/edits/things.ts';
import { setProperty } from '../../world/edits/things.ts';
import type { BuiltHeights } from './built-heights.ts';
import { locally } from './locally.ts';

/** An edit that should end a problem. */
interface Cure {
  label: string;
  apply(world: World): World;
}

const CROSSING_REACH_M = 25;

const setOn = (kind: ThingKind, ids: string[], key: string, value: unknown) => (world: World) => {
  const things = ids.map((id) => ({ kind, id }));
  return setProperty(world, things, key, value);
};

function freeHeights(world: World, roads: string[]): Cure[] {
  const held = roads
    .flatMap((id) => [world.roads[id].from, world.roads[id].to])
    .filter((id) => world.nodes[id].y !== undefined);
  return held.length > 0
    ? [{ label: 'Let the builder choose the heights', apply: setOn('node', held, 'y', undefined) }]
    : [];
}

function crossingCures(world: World, roads: string[], { at }: Diagnostic, builtHeights: BuiltHeights): Cure[] {
  const [a, b] = roads;
  const isHere = (crossed: { road: string; x: number; z: number }) =>
    crossed.road === b && distance(crossed, planOf(at)) < CROSSING_REACH_M;
  const crossed = b === undefined ? undefined : crossingsOf(world, a).find(isHere);
  if (!crossed) return [];
  const lifted = setOn('road', [b], 'layer', (world.roads[a].layer ?? 0) + 1);
  const apply = (before: World) => freeHeights(before, [b]).reduce((after, cure) => cure.apply(after), lifted(before));
  return [
    {
      label: 'Join them at a junction',
      apply: (before) => locally(builtHeights, before, joinRoads(before, a, b, crossed)),
    },
    { label: `Take ${b} over`, apply },
  ];
}

function holeCures(world: World, id: string): Cure[] {
  const ribbon = world.ribbons?.[id];
  if (!ribbon) return [];
  return [{ label: 'Remove the hole', apply: setOn('ribbon', [id], 'holes', withHolesOnIt(ribbon).holes) }];
}

/** The cures that can be offered for a diagnostic of this very world. */
export function curesFor(world: World, diagnostic: Diagnostic, builtHeights: BuiltHeights): Cure[] {
  const roads = diagnostic.ids.filter((id) => Object.hasOwn(world.roads, id));
  const nodes = diagnostic.ids.filter((id) => Object.hasOwn(world.nodes, id));
  if (diagnostic.code === 'ribbon-hole-beyond-end') return holeCures(world, diagnostic.ids[0]);
  if (roads.length === 0) return [];
  const ends = [world.roads[roads[0]].from, world.roads[roads[0]].to];
  const [nearestEnd] = ends.sort(
    (a, b) => distance(world.nodes[a], planOf(diagnostic.at)) - distance(world.nodes[b], planOf(diagnostic.at)),
  );
  switch (diagnostic.code) {
    case 'crossing-without-junction':
    case 'overlap':
    case 'blocked':
      return crossingCures(world, roads, diagnostic, builtHeights);
    case 'too-steep':
    case 'bump':
      return freeHeights(world, roads.slice(0, 1));
    case 'road-of-no-length':
      return [{ label: 'Remove the road', apply: (before) => removeThings(before, [{ kind: 'road', id: roads[0] }]) }];
    case 'road-under-water':
      return [{ label: 'Make it a bridge', apply: setOn('road', roads, 'structure', 'bridge') }];
    case 'no-exit':
    case 'no-way-onward': {
      const node = nodes.find((id) => roadsByNode(world).get(id)?.includes(roads[0])) ?? nearestEnd;
      return [{ label: 'Make it an open end', apply: setOn('node', [node], 'end', 'open') }];
    }
    default:
      return [];
  }
}
