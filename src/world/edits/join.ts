import { distance, type Point, toDecimals } from '../../core/geometry/vector.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, nodeOf, roadOf, tidied, withNodes, withRoads } from './entries.ts';
import { insertNode } from './insert.ts';
import { relinked } from './links.ts';
import { moveNode } from './move.ts';
import { removeRoads } from './remove.ts';
import { armsAt, END_KEYS } from './road-ends.ts';
import { shapesOf } from './shapes.ts';

/** A place this near to the end of a road is taken to mean the node there: two junctions would not fit. */
const NODE_REACH_M = 8;

/** Finds or makes nodes on roads, by ids that those roads had before any of these cuts. */
export class Cutter {
  world: World;
  readonly #pieces = new Map<string, string[]>();

  constructor(world: World) {
    this.world = world;
  }

  nodeOn(road: string, point: Point): string {
    roadOf(this.world, road);
    const pieces = this.#pieces.get(road) ?? [road];
    const [nearest] = [...shapesOf(this.world, pieces)]
      .map(([id, axis]) => ({ id, axis, atM: axis.nearest(point) }))
      .sort((a, b) => distance(a.axis.at(a.atM), point) - distance(b.axis.at(b.atM), point));
    if (!nearest) return this.world.roads[road].from;
    const { id, axis, atM } = nearest;
    if (Math.min(atM, axis.lengthM - atM) < NODE_REACH_M)
      return this.world.roads[id][atM < axis.lengthM / 2 ? 'from' : 'to'];
    const cut = insertNode(this.world, id, toDecimals(atM, 2));
    this.world = cut.world;
    this.#pieces.set(road, [...pieces, cut.road]);
    return cut.node;
  }
}

/** Moves all the roads of one node to another, and removes it. Roads that ran straight between the two go too. */
export function mergeNodes(world: World, id: string, into: string): World {
  const { end: _, radiusM: __, ...kept } = nodeOf(world, into);
  if (id === into) return world;
  const joins = ({ from, to, via }: Road) => [from, to].includes(into) && !via?.length;
  const between = armsAt(world, id).flatMap((arm) => (joins(arm.road) ? arm.id : []));
  const moved = moveNode(removeRoads(world, between), id, { x: kept.x, z: kept.z });
  const at = (node: string) => (node === id ? into : node);
  const roads = armsAt(moved, id).map(({ id, road, end }) => [
    id,
    tidied({ ...road, from: at(road.from), to: at(road.to), [END_KEYS[end].setback]: undefined }),
  ]);
  const restrictions = moved.restrictions?.map((restriction) => ({ ...restriction, at: at(restriction.at) }));
  const merged = withRoads(withNodes(moved, { [id]: undefined, [into]: kept }), Object.fromEntries(roads));
  return checkedAround(relinked(tidied({ ...merged, restrictions }), [into]), [into]);
}

/** Makes a junction where two roads cross or touch, at the place on each that is nearest to a point. */
export function joinRoads(world: World, a: string, b: string, at: Point): World {
  const cutter = new Cutter(world);
  const [first, second] = [a, b].map((road) => cutter.nodeOn(road, at));
  return mergeNodes(cutter.world, second, first);
}
