import { toDecimals } from '../../../core/geometry/vector.ts';
import type { WorldNode } from '../../../world/document/schema/node.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { routePlaceAt, routeToRoads } from '../../routing/to-roads.ts';
import type { Alignment } from '../../routing/types.ts';
import type { RoadFragment } from '../ports.ts';
import type { RoadNode } from './layout.ts';

export type DeadEnd = NonNullable<WorldNode['end']>;

/** An end of a road: at a node, or cut off short of one. */
export type Terminus = RoadNode | { id: string; end: DeadEnd };

export const emptyFragment = (profiles: World['profiles']): RoadFragment => ({
  nodes: {},
  roads: {},
  ...(profiles && { profiles }),
  diagnostics: [],
});

export function addRoute(
  fragment: RoadFragment,
  id: string,
  route: Alignment,
  ends: readonly [Terminus, Terminus],
  road: Partial<Road>,
): void {
  ends.forEach((end, i) => {
    const place = routePlaceAt(route, i * route.path.lengthM);
    // A node's place comes from the node, so that it is the same whichever of its arms is added last.
    fragment.nodes[end.id] =
      'end' in end ? { ...place, end: end.end } : { x: toDecimals(end.x, 3), y: place.y, z: toDecimals(end.z, 3) };
  });
  const { nodes, roads } = routeToRoads(route, { id, from: ends[0].id, to: ends[1].id, road });
  Object.assign(fragment.nodes, nodes);
  Object.assign(fragment.roads, roads);
}
