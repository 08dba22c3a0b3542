// A road takes its aim and its height from its neighbours, so adding or removing one can move many. These put them back.

import { bearing, DEG, distance, type Point, toDecimals, wrapAngle } from '../../core/geometry/vector.ts';
import { roadsByNode, roadsNear } from '../../roads/alignment/plan-near.ts';
import { FAST_MPS } from '../document/presets.ts';
import { wayProfileOf } from '../document/resolve-profile.ts';
import type { World } from '../document/schema/world.ts';
import { speedOfRoad } from './add.ts';
import { withNodes } from './entries.ts';
import { followsTerrain } from './ground.ts';
import { END_KEYS } from './road-ends.ts';
import { holdShapes, type RoadAxes, shapesOf } from './shapes.ts';

/** Two roads that meet with a sharper turn than this make a street corner. */
const CORNER_RAD = 50 * DEG;
/** A road that must leave on a given bearing cannot ease a turn, so for it any turn makes a corner. */
const BOUND_RAD = DEG;
const LEVEL_M = 0.3;

const hasSameEnds = (a: World, b: World, id: string) =>
  a.roads[id]?.from === b.roads[id]?.from && a.roads[id]?.to === b.roads[id]?.to;

/** The nodes that have gained or lost a road. */
function rewiredNodes(before: World, after: World): string[] {
  const endsIn = (world: World) =>
    Object.keys(world.roads).flatMap((id) =>
      hasSameEnds(before, after, id) ? [] : [world.roads[id].from, world.roads[id].to],
    );
  return [...new Set([...endsIn(before), ...endsIn(after)])].filter((id) => Object.hasOwn(after.nodes, id));
}

function isCorner(world: World, node: string, kept: RoadAxes): boolean {
  const roads = roadsByNode(world).get(node) ?? [];
  if (world.nodes[node].piece || roads.length !== 2 || roads[0] === roads[1] || !roads.some((id) => kept.has(id)))
    return false;
  const [a, b] = roads.map((id) => {
    const [road, path] = [world.roads[id], kept.get(id)];
    const end = road.from === node ? 'from' : 'to';
    const portDeg = road[END_KEYS[end].port];
    const next =
      end === 'from' ? (road.via?.at(0) ?? world.nodes[road.to]) : (road.via?.at(-1) ?? world.nodes[road.from]);
    const portRad = portDeg === undefined ? undefined : (portDeg + (world.nodes[node].headingDeg ?? 0)) * DEG;
    const keptRad = path && (end === 'from' ? path.start.headingRad : path.end.headingRad + Math.PI);
    return {
      awayRad: keptRad ?? portRad ?? bearing(world.nodes[node], next),
      isBound: path !== undefined || portRad !== undefined,
      isFast: speedOfRoad(world, road) >= FAST_MPS && !wayProfileOf(world, road),
    };
  });
  const turnRad = Math.abs(wrapAngle(a.awayRad - b.awayRad - Math.PI));
  return a.isBound && b.isBound ? turnRad > BOUND_RAD : turnRad > CORNER_RAD && !a.isFast && !b.isFast;
}

/** `after`, with the roads that it shares with `before` in their old shapes, but for those that are `free` to bend. */
export function keepShapes(before: World, after: World, free: readonly string[] = []): World {
  const nodes = rewiredNodes(before, after);
  const isKept = (id: string) => hasSameEnds(before, after, id) && !free.includes(id);
  const kept = shapesOf(before, [...roadsNear(after, nodes)].filter(isKept));
  const corners = nodes
    .filter((id) => isCorner(after, id, kept))
    .map((id) => [id, { ...after.nodes[id], corner: true }]);
  return holdShapes(corners.length > 0 ? withNodes(after, Object.fromEntries(corners)) : after, kept, []);
}

/** `after`, with the heights held round each node that has gained or lost a road. `builtY` tells how `before` was built. */
export function keepHeights(
  before: World,
  after: World,
  builtY: (road: string, at: Point) => number | undefined,
): World {
  if (followsTerrain(after)) return after;
  const forCars = (world: World, ids: Iterable<string>) =>
    [...ids].filter((id) => !wayProfileOf(world, world.roads[id]));
  const rewired = rewiredNodes(before, after);
  const cut = forCars(
    before,
    Object.keys(before.roads).filter((id) => !hasSameEnds(before, after, id)),
  );
  const axes = shapesOf(before, cut);
  const presentY = (id: string) => {
    const node = after.nodes[id];
    const passing = [...axes]
      .filter(([, axis]) => distance(axis.at(axis.nearest(node)), node) < 1)
      .map(([road]) => road);
    const roads = Object.hasOwn(before.nodes, id) ? forCars(before, roadsByNode(before).get(id) ?? []) : passing;
    const ys = roads.flatMap((road) => builtY(road, node) ?? []);
    return node.y ?? (ys.length > 0 ? ys.reduce((sum, y) => sum + y) / ys.length : undefined);
  };
  const beside = forCars(
    after,
    rewired.flatMap((id) => roadsByNode(after).get(id) ?? []),
  );
  const heights = [...new Set(beside.flatMap((id) => [after.roads[id].from, after.roads[id].to]))].flatMap((id) => {
    const y = presentY(id);
    return y === undefined ? [] : [[id, y] as const];
  });
  // Roads with no given height lie at 0, so there nothing has moved.
  if (heights.every(([, y]) => Math.abs(y) < LEVEL_M)) return after;
  const free = heights.filter(([id]) => after.nodes[id].y === undefined);
  return withNodes(after, Object.fromEntries(free.map(([id, y]) => [id, { ...after.nodes[id], y: toDecimals(y, 2) }])));
}
