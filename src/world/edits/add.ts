import type { WorldNode } from '../document/schema/node.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, freeId, nodeOf, tidied, withNodes, withRoads } from './entries.ts';
import { armsAt, END_KEYS, type End } from './road-ends.ts';

/** A new world, and the ids of the node and the road that the edit made. */
export interface Added {
  world: World;
  node: string;
  road: string;
}

/** The keys of a new road, but for its two nodes. */
export type RoadSettings = Omit<Road, 'from' | 'to'>;

/** What makes a road the kind that it is, wherever it runs. */
const STYLE_KEYS = [
  'name',
  'profile',
  'lanesForward',
  'lanesBackward',
  'widthM',
  'speedMps',
  'speedBackwardMps',
  'access',
  'accessForward',
  'accessBackward',
  'minRadiusM',
  'maxGrade',
  'priority',
] as const;

/** Adds a node with no roads, such as the first of a world. */
export function addNode(world: World, node: WorldNode, { id }: { id?: string } = {}): Omit<Added, 'road'> {
  const added = freeId(world.nodes, 'node', id);
  return { world: checkedAround(withNodes(world, { [added]: tidied(node) }), [added]), node: added };
}

/** Removes the `end` settings from a dead end that has gained a road. */
function reopened(world: World, id: string): World {
  const { end, radiusM, ...node } = nodeOf(world, id);
  return (end ?? radiusM) !== undefined && armsAt(world, id).length <= 1 ? withNodes(world, { [id]: node }) : world;
}

/** Adds a road between two nodes, or from one back to itself. */
export function connectNodes(
  world: World,
  from: string,
  to: string,
  { id, road }: { id?: string; road?: RoadSettings } = {},
): Omit<Added, 'node'> {
  const added = freeId(world.roads, 'road', id);
  const connected = withRoads(reopened(reopened(world, from), to), { [added]: tidied({ ...road, from, to }) });
  return { world: checkedAround(connected, [from, to]), road: added };
}

/**
 * Adds a node, and a road to it from an existing one, leaving by `portDeg` if that is given. Without `road`, one that
 * carries on from a dead end is of the same kind as the road there, and runs the same way.
 *
 * @example
 * import { appendNode } from 'roadloom';
 * const { world: longer, node, road } = appendNode(world, 'east', { x: 200, z: -40 });
 */
export function appendNode(
  world: World,
  from: string,
  node: WorldNode,
  { id, portDeg, road }: { id?: string; portDeg?: number; road?: RoadSettings } = {},
): Added {
  const arms = armsAt(world, from);
  const continued = road === undefined && arms.length === 1 ? arms[0] : undefined;
  const style = continued ? Object.fromEntries(STYLE_KEYS.map((key) => [key, continued.road[key]])) : road;
  const oldEnd: End = continued?.end === 'from' ? 'to' : 'from';
  const settings = { ...style, ...tidied({ [END_KEYS[oldEnd].port]: portDeg }) };
  const added = addNode(world, node, { id });
  const [start, finish] = oldEnd === 'from' ? [from, added.node] : [added.node, from];
  return { ...connectNodes(added.world, start, finish, { road: settings }), node: added.node };
}
