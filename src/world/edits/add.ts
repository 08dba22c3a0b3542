import { FAST_MPS } from '../document/presets.ts';
import { findProfile } from '../document/resolve-profile.ts';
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
  'section',
  'bends',
  'speedMps',
  'speedBackwardMps',
  'access',
  'accessForward',
  'accessBackward',
  'minRadiusM',
  'maxGrade',
  'priority',
] as const;

/** The time that a car at full speed spends beside a new slip lane. */
const SLIP_LANE_S = 4;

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

export const speedOfRoad = ({ profiles }: World, { speedMps, profile }: RoadSettings) =>
  speedMps ?? findProfile(profiles, profile)?.speedMps ?? 0;

/** A new road has the bends that it asks for, or else eased ones if it is fast. */
export const bendsOfNewRoad = (world: World, road: RoadSettings) =>
  road.bends ?? (speedOfRoad(world, road) >= FAST_MPS ? 'eased' : undefined);

/** Gives a node a slip lane, if a new one-way road has made it a place where a ramp may leave or join a fast road. */
function withSlipLane(world: World, id: string, added: string): World {
  const road = world.roads[added];
  const profile = findProfile(world.profiles, road.profile);
  if ((road.lanesForward ?? profile?.lanesForward) && (road.lanesBackward ?? profile?.lanesBackward)) return world;
  const speedsMps = armsAt(world, id).flatMap((arm) => (arm.id === added ? [] : speedOfRoad(world, arm.road)));
  if (speedsMps.length !== 2 || Math.min(...speedsMps) < FAST_MPS || world.nodes[id].slipLaneM !== undefined)
    return world;
  return withNodes(world, {
    [id]: { ...world.nodes[id], slipLaneM: Math.round(SLIP_LANE_S * Math.min(...speedsMps, 50)) },
  });
}

/** Adds a road between two nodes, or from one back to itself. A fast one gets eased bends, and a ramp a slip lane. */
export function connectNodes(
  world: World,
  from: string,
  to: string,
  { id, road }: { id?: string; road?: RoadSettings } = {},
): Omit<Added, 'node'> {
  const added = freeId(world.roads, 'road', id);
  const bends = road && !road.arcs && !road.roundabout ? bendsOfNewRoad(world, road) : road?.bends;
  const keys = tidied({ ...road, bends, from, to });
  const connected = checkedAround(withRoads(reopened(reopened(world, from), to), { [added]: keys }), [from, to]);
  return { world: [from, to].reduce((changed, node) => withSlipLane(changed, node, added), connected), road: added };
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
