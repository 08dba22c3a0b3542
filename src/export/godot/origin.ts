// Godot keeps places in float32, whose steps are half a metre at the coordinates of a map grid. So the scene of a world that
// lies far from its own origin is moved near Godot's.

import { boxOf } from '../../core/geometry/loops.ts';
import { clamp, length2, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import { ORIGIN_STEP_M } from '../../pipeline/streaming/origin.ts';
import type { World } from '../../world/document/schema/world.ts';
import { ORIGIN } from './placing.ts';
import type { WholeWorld } from './whole-world.ts';

const FAR_M = 2 * ORIGIN_STEP_M;

/** The place in the world that is the origin of its scene. It is on a coarse grid, so that edits seldom move it. */
export function sceneOriginOf({ nodes }: Pick<World, 'nodes'>): Point {
  const { minX, minZ, maxX, maxZ } = boxOf(Object.values(nodes));
  if (minX > maxX || length2(clamp(0, minX, maxX), clamp(0, minZ, maxZ)) < FAR_M) return ORIGIN;
  const middleOf = (from: number, to: number) => ORIGIN_STEP_M * Math.round((from + to) / 2 / ORIGIN_STEP_M);
  return { x: middleOf(minX, maxX), z: middleOf(minZ, maxZ) };
}

/** All that a scene tells of, as seen from its origin. */
export function seenFrom(origin: Point, whole: WholeWorld): WholeWorld {
  if (origin.x === 0 && origin.z === 0) return whole;
  const { tiles, graph, signalHeads, markers, places } = whole;
  const moved = ([x, y, z]: Vec3): Vec3 => [x - origin.x, y, z - origin.z];
  const line = <Line extends { points: Vec3[] }>(own: Line) => ({ ...own, points: own.points.map(moved) });
  const thing = <Thing extends { at: Vec3 }>(own: Thing) => ({ ...own, at: moved(own.at) });
  const point = <Placed extends Point>(own: Placed) => ({ ...own, x: own.x - origin.x, z: own.z - origin.z });
  return {
    ...whole,
    tiles: tiles.map((tile) => ({ ...point(tile), min: moved(tile.min), max: moved(tile.max) })),
    graph: { ...graph, lanes: graph.lanes.map(line), walks: graph.walks?.map(line) },
    signalHeads: signalHeads.map(thing),
    markers: markers.map(point),
    places: {
      buildings: places.buildings.map((own) => ({ ...own, door: moved(own.door), stop: own.stop && thing(own.stop) })),
      parking: places.parking.map(thing),
      lamps: places.lamps.map(moved),
    },
  };
}
