import type { Restriction } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { tidied } from './entries.ts';

/** The roads that a restriction names, in the order driven, and the node at which each is left for the next. */
export interface RestrictedPath {
  roads: string[];
  nodes: string[];
}

function routeOf(world: World, { from, at, through = [], to }: Restriction): RestrictedPath {
  const nodes = [at];
  for (const id of through) {
    const road = world.roads[id];
    nodes.push(road.from === nodes.at(-1) ? road.to : road.from);
  }
  return { roads: [from, ...through, to], nodes };
}

/**
 * Rewrites in `after` each restriction of `before` that `concerns` the edit, in terms of the new roads. `reroute` gives
 * its new routes: none to drop it, and several where one id stood for two ways round a loop.
 */
export function rerouted(
  before: World,
  after: World,
  concerns: (route: RestrictedPath) => boolean,
  reroute: (route: RestrictedPath) => RestrictedPath[] = () => [],
): World {
  if (!before.restrictions?.length) return after;
  const made = new Set<string>();
  const isNew = (restriction: Restriction) => made.size < made.add(JSON.stringify(restriction)).size;
  const restrictions = before.restrictions.flatMap((old) => {
    const route = routeOf(before, old);
    if (!concerns(route)) return [old];
    const remade = reroute(route).map(({ roads, nodes }) => {
      const through = roads.length > 2 ? roads.slice(1, -1) : undefined;
      return tidied({ kind: old.kind, from: roads[0], at: nodes[0], through, to: roads[roads.length - 1] });
    });
    return remade.filter(isNew);
  });
  return tidied({ ...after, restrictions: restrictions.length > 0 ? restrictions : undefined });
}
