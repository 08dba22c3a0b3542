import { length2, type Vec3 } from '../../core/geometry/vector.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import { findProfile, roadsByUse } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { FaultLog } from './fault.ts';

/** The nodes at which traffic may leave the world: those marked open, and the dead ends of one-way roads. */
function openNodes(world: World): Set<string> {
  const [{ nodes, profiles }, roads] = [world, roadsByUse(world).forCars];
  const open = new Set(Object.keys(nodes).filter((id) => nodes[id].end === 'open'));
  const armCounts = new Map<string, number>();
  for (const { from, to } of Object.values(roads)) {
    for (const id of [from, to]) armCounts.set(id, (armCounts.get(id) ?? 0) + 1);
  }
  for (const road of Object.values(roads)) {
    const deadEnds = [road.from, road.to].filter((id) => armCounts.get(id) === 1);
    if (deadEnds.length === 0) continue;
    const { lanesForward, lanesBackward } = { ...findProfile(profiles ?? {}, road.profile), ...road };
    if (!lanesForward || !lanesBackward) for (const id of deadEnds) open.add(id);
  }
  return open;
}

function nearerEnd({ nodes, roads }: World, roadId: string | undefined, [x, , z]: Vec3): string[] {
  const road = roadId === undefined ? undefined : roads[roadId];
  if (!road) return [];
  const distanceTo = (id: string) => length2(nodes[id].x - x, nodes[id].z - z);
  return [distanceTo(road.to) <= distanceTo(road.from) ? road.to : road.from];
}

/** Logs the lanes that have no successor, and do not end at an open end. */
export function findEndsWithoutExit(
  world: World,
  lanes: readonly Lane[],
  junctions: readonly Junction[],
  log: FaultLog,
): void {
  const ending = lanes.filter(({ next }) => next.length === 0);
  if (ending.length === 0) return;
  const open = openNodes(world);
  const junctionAhead = new Map<string, Junction | undefined>(ending.map(({ id }) => [id, undefined]));
  for (const junction of junctions) {
    for (const ids of [junction.lanes, ...junction.arms.map((arm) => arm.incoming)]) {
      for (const id of ids) if (junctionAhead.has(id)) junctionAhead.set(id, junction);
    }
  }
  for (const lane of ending) {
    const end = lane.points[lane.points.length - 1];
    const nodes = junctionAhead.get(lane.id)?.nodes ?? nearerEnd(world, lane.road, end);
    if (nodes.some((id) => open.has(id))) continue;
    log.lane = lane;
    log.add(
      'no-exit',
      ...end,
      undefined,
      nodes.length > 0 ? { surface: 'road', owner: { kind: 'junction', id: nodes[0] } } : undefined,
    );
  }
}
