import type { Path } from '../../core/geometry/curves/path.ts';
import { DEG, type Point, positiveAngle } from '../../core/geometry/vector.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, nodeOf, tidied, withNodes, withRoads } from './entries.ts';
import { armsAt, END_KEYS, type End } from './road-ends.ts';
import { needsTracing, setFree, shapesNear, stored } from './shapes.ts';
import { bentToFollow, isSurveyed } from './surveyed.ts';

const compassDeg = (angleDeg: number) => stored(positiveAngle(stored(angleDeg) * DEG) / DEG) % 360;

/** The road with the via points that go with a node moved too: all those of a loop, and any that lie on the node. */
function dragged(road: Road, from: Point, to: Point): Road {
  const goesAlong = ({ x, z }: Point) => road.from === road.to || (x === from.x && z === from.z);
  if (!road.via?.some(goesAlong)) return road;
  const moved = (via: Point) => ({ ...via, x: to.x + stored(via.x - from.x), z: to.z + stored(via.z - from.z) });
  return { ...road, via: road.via.map((via) => (goesAlong(via) ? moved(via) : via)) };
}

/**
 * Puts a node somewhere else; what is left out stays as it was. Its roads bend to follow, and stay smooth.
 *
 * @example
 * import { moveNode } from 'roadloom';
 * const raised = moveNode(world, 'east', { y: 4 });
 */
export function moveNode(world: World, id: string, to: { x?: number; y?: number; z?: number }): World {
  const old = nodeOf(world, id);
  const node = tidied({ ...old, x: to.x ?? old.x, y: to.y ?? old.y, z: to.z ?? old.z });
  const by = { x: node.x - old.x, y: (node.y ?? 0) - (old.y ?? node.y ?? 0), z: node.z - old.z };
  const isInPlace = by.x === 0 && by.z === 0;
  const arms = armsAt(world, id).filter(({ road }) => !isInPlace || (by.y !== 0 && isSurveyed(road)));
  const shapes = arms.some(({ road }) => needsTracing(road) || isSurveyed(road)) ? shapesNear(world, [id]) : undefined;
  const roads = arms.map((arm) => {
    const isLoop = arm.road.from === arm.road.to;
    const shape = shapes?.get(arm.id);
    const bent = shape && !isLoop && isSurveyed(arm.road) ? bentToFollow(arm.road, shape, arm.end, by) : undefined;
    return [arm.id, bent ?? dragged(isLoop ? arm.road : setFree(arm.road, shape), old, node)];
  });
  return checkedAround(withRoads(withNodes(world, { [id]: node }), Object.fromEntries(roads)), [id]);
}

const leavingDeg = (shape: Path, end: End) =>
  (end === 'from' ? shape.start.headingRad : shape.end.headingRad + Math.PI) / DEG;

/** Turns a node clockwise, with the ends of all its roads. An end that had no port gets one, so that it turns too. */
export function turnNode(world: World, id: string, byDeg: number): World {
  const { headingDeg = 0, ...node } = nodeOf(world, id);
  const shapes = shapesNear(world, [id]);
  const roads = new Map<string, Road>();
  for (const arm of armsAt(world, id)) {
    const { port } = END_KEYS[arm.end];
    const shape = shapes.get(arm.id);
    const road = roads.get(arm.id) ?? setFree(arm.road, shape);
    const hasPort = arm.road[port] !== undefined && !arm.road.arcs;
    roads.set(
      arm.id,
      hasPort || !shape ? road : { ...road, [port]: compassDeg(leavingDeg(shape, arm.end) - headingDeg) },
    );
  }
  const turned = withNodes(world, { [id]: { ...node, headingDeg: compassDeg(headingDeg + byDeg) } });
  return checkedAround(withRoads(turned, Object.fromEntries(roads)), [id]);
}
