import type { Path } from '../../core/geometry/curves/path.ts';
import { distance, type Point, toDecimals } from '../../core/geometry/vector.ts';
import { planSome, roadsNear } from '../../roads/alignment/plan-near.ts';
import { planRoads } from '../../roads/alignment/plan-roads.ts';
import { arcsOf } from '../document/arcs.ts';
import type { WorldNode } from '../document/schema/node.ts';
import type { Road } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { tidied, withNodes, withRoads } from './entries.ts';

/** The axis of each road, by its id. */
export type RoadAxes = Map<string, Path>;

const SAME_SHAPE_M = 0.001;
/** A biarc has two pieces and a Dubins path three: the builder finds such a shape again from the ends alone. */
const MOST_PLAIN_PIECES = 3;

/** Rounds a number for the file. The step is far finer than anything that is built, and shorter to read. */
export const stored = (value: number) => toDecimals(value, 6);

export const toCentimetres = ({ x, z }: Point): Point => ({ x: toDecimals(x, 2), z: toDecimals(z, 2) });

/** The axes of some roads, or of all. */
export const shapesOf = (world: World, ids?: Iterable<string>): RoadAxes =>
  new Map([...(ids ? planSome(world, ids) : planRoads(world))].map(([id, { path }]) => [id, path]));

/** The axes of the roads that an edit at some nodes could bend. */
export const shapesNear = (world: World, nodes: string[]): RoadAxes => shapesOf(world, roadsNear(world, nodes));

export function isSameShape(a: Path, b: Path | undefined): boolean {
  if (!b || Math.abs(a.lengthM - b.lengthM) > SAME_SHAPE_M) return false;
  const placesM = [a, b].flatMap(({ startsM, pieces }) =>
    startsM.flatMap((atM, i) => [atM, atM + pieces[i].lengthM / 2]),
  );
  return placesM.every((atM) => distance(a.at(atM), b.at(atM)) <= SAME_SHAPE_M);
}

/** A traced road may pass a little to the side of a joint. Stored arcs meet their nodes, so such a node moves onto it. */
function withShapesStored(world: World, shapes: [string, Path][]): World {
  const nodes = new Map<string, WorldNode>();
  const roads = shapes.map(([id, path]) => {
    const road = world.roads[id];
    for (const [node, at] of [
      [road.from, path.start],
      [road.to, path.end],
    ] as const) {
      if (distance(world.nodes[node], at) > SAME_SHAPE_M)
        nodes.set(node, { ...world.nodes[node], x: stored(at.x), z: stored(at.z) });
    }
    return [id, { ...road, arcs: arcsOf(path) }];
  });
  return withRoads(withNodes(world, Object.fromEntries(nodes)), Object.fromEntries(roads));
}

/**
 * The world with `arcs` stored on as few roads as it takes to give each its wanted shape. A road takes its aim from its
 * neighbours, so those that were `edited` are held first, and the others only if that was not enough.
 */
export function holdShapes(world: World, wanted: RoadAxes, edited: readonly string[]): World {
  const shapes = shapesOf(world, wanted.keys());
  const isFree = (id: string) => !world.roads[id].arcs;
  const strays = [...wanted].filter(([id, path]) => isFree(id) && !isSameShape(path, shapes.get(id)));
  if (strays.length === 0) return world;
  const own = [...wanted].filter(([id]) => edited.includes(id) && isFree(id));
  return holdShapes(withShapesStored(world, own.length > 0 ? own : strays), wanted, edited);
}

/** Whether `setFree` needs the road's present shape. */
export const needsTracing = ({ arcs, via }: Road) => !via?.length && (arcs?.pieces.length ?? 0) > MOST_PLAIN_PIECES;

/** A road without its `arcs`, so that it can bend to meet its neighbours. A winding one keeps its course as via points. */
export function setFree(road: Road, shape: Path | undefined): Road {
  const joints = needsTracing(road)
    ? shape?.pieces.slice(1).map(({ x, z }) => ({ x: stored(x), z: stored(z) }))
    : undefined;
  return road.arcs ? tidied({ ...road, arcs: undefined, via: joints ?? road.via }) : road;
}
