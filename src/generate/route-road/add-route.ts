import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addNode, connectNodes, type RoadSettings } from '../../world/edits/add.ts';
import { tidied, withNodes } from '../../world/edits/entries.ts';
import { followsTerrain } from '../../world/edits/ground.ts';
import { routePlaceAt, routeToRoads } from '../routing/to-roads.ts';
import type { Route } from '../routing/types.ts';

/** Adds a route between two of a world's nodes. Where the terrain has no heights, the builder is left to solve them. */
export function addRoute(
  first: World,
  route: Route,
  ends: readonly [from: string, to: string],
  road: RoadSettings,
): { world: World; roads: string[] } {
  let world = first;
  const hasHeights = followsTerrain(world);
  const parts = routeToRoads(hasHeights ? route : { ...route, structures: [] }, {
    id: '',
    from: 'from',
    to: 'to',
    road,
  });
  const ids = new Map([
    ['from', ends[0]],
    ['to', ends[1]],
  ]);
  for (const [key, node] of Object.entries(parts.nodes)) {
    const added = addNode(world, node);
    world = added.world;
    ids.set(key, added.node);
  }
  ends.forEach((id, end) => {
    if (!hasHeights || roadsByNode(first).has(id)) return;
    world = withNodes(world, { [id]: { ...world.nodes[id], y: routePlaceAt(route, end * route.path.lengthM).y } });
  });
  const roads = Object.values(parts.roads).map(({ from, to, via, ...keys }) => {
    const settings = tidied({ ...keys, via: hasHeights ? via : undefined });
    const added = connectNodes(world, ids.get(from) as string, ids.get(to) as string, { road: settings });
    world = added.world;
    return added.road;
  });
  return { world, roads };
}
