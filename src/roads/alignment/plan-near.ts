import type { Connection } from '../../core/geometry/curves/connect.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { planRoads } from './plan-roads.ts';

/** A road takes its aims from roads up to this many nodes away. */
const AIM_REACH = 3;
/** A roundabout is known only by its whole ring, so a one-way road counts for this little of a step. */
const RING_STEP = 1 / 12;

const indices = new WeakMap<World['roads'], Map<string, string[]>>();

/** The ids of the roads at each node. A loop is there twice. */
export function roadsByNode({ roads }: Pick<World, 'roads'>): ReadonlyMap<string, readonly string[]> {
  const known = indices.get(roads);
  if (known) return known;
  const index = new Map<string, string[]>();
  for (const [id, { from, to }] of Object.entries(roads)) {
    for (const node of [from, to]) index.set(node, [...(index.get(node) ?? []), id]);
  }
  indices.set(roads, index);
  return index;
}

/** A traced line is fitted as a whole, from one junction to the next, and bends are eased so. */
function stepOver({ profiles }: Pick<World, 'profiles'>, road: Road, roadsBeyond: number): number {
  const isWhole = () => road.fit === 'traced' || (road.bends ?? findProfile(profiles, road.profile)?.bends) === 'eased';
  if (roadsBeyond === 2 && isWhole()) return 0;
  const hasOwnLanes = road.lanesForward === 0 || road.lanesBackward === 0 || road.profile === 'race';
  return (road.roundabout ?? (road.fit !== 'traced' && hasOwnLanes)) ? RING_STEP : 1;
}

/** The roads within a few steps of some nodes: all whose shapes a change at those nodes could alter. */
export function roadsNear(
  world: Pick<World, 'roads' | 'profiles'>,
  nodes: Iterable<string>,
  steps = AIM_REACH,
): Set<string> {
  const byNode = roadsByNode(world);
  const stepsLeft = new Map([...nodes].map((node) => [node, steps]));
  const found = new Set<string>();
  const open = [...stepsLeft.keys()];
  for (const node of open) {
    for (const id of byNode.get(node) ?? []) {
      const road = world.roads[id];
      const far = road.from === node ? road.to : road.from;
      const left = (stepsLeft.get(node) ?? 0) - stepOver(world, road, byNode.get(far)?.length ?? 0);
      found.add(id);
      if (left <= (stepsLeft.get(far) ?? 0)) continue;
      stepsLeft.set(far, left);
      open.push(far);
    }
  }
  return found;
}

/** The axes of some roads, planned with only as much of the world as bears on them. */
export function planSome(world: World, ids: Iterable<string>): Map<string, Connection> {
  const wanted = new Set([...ids].filter((id) => Object.hasOwn(world.roads, id)));
  const ends = [...wanted].flatMap((id) => [world.roads[id].from, world.roads[id].to]);
  const roads = Object.fromEntries([...roadsNear(world, ends)].map((id) => [id, world.roads[id]]));
  return new Map([...planRoads({ ...world, roads })].filter(([id]) => wanted.has(id)));
}
