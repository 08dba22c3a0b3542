import { groupBy } from '../../src/core/collections/group-by.ts';
import { signedArea } from '../../src/core/geometry/polygons.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { Lane } from '../../src/world/built/lanes.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';

export const worldOf = (world: Omit<World, 'version'>) => checkWorld({ version: 1, ...world });
export const build = (world: Omit<World, 'version'>) => buildWorld(worldOf(world));

export const errorsOf = (built: BuiltWorld) =>
  built.diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);

export const lanesOn = (built: BuiltWorld, road: string) => built.lanes.filter((lane) => lane.road === road);

/** The lanes of roads that a lane leads to through junctions and transitions. */
export function roadLanesAfter(built: BuiltWorld, lane: Lane): Lane[] {
  const after = built.lanes.filter(({ id }) => lane.next.includes(id));
  return after.flatMap((next) => (next.road ? [next] : roadLanesAfter(built, next)));
}

/** Each pair of roads that a car can drive one after the other, as "from>to", in order. */
export function movementsOf(built: BuiltWorld): string[] {
  const pairs = built.lanes.flatMap((lane) =>
    lane.road ? roadLanesAfter(built, lane).map((next) => `${lane.road}>${next.road}`) : [],
  );
  return [...new Set(pairs)].sort();
}

/** The point of the lanes of a road that lies nearest in plan. */
export function lanePointNear(lanes: Lane[], x: number, z: number) {
  const places = lanes.flatMap((lane) =>
    lane.points.slice(1).map((b, i) => {
      const a = lane.points[i];
      const [dx, dz] = [b[0] - a[0], b[2] - a[2]];
      const t = Math.min(1, Math.max(0, ((x - a[0]) * dx + (z - a[2]) * dz) / (dx * dx + dz * dz)));
      const crossSlope = lane.crossSlopes[i] + (lane.crossSlopes[i + 1] - lane.crossSlopes[i]) * t;
      return { lane, y: a[1] + (b[1] - a[1]) * t, crossSlope, gapM: Math.hypot(a[0] + dx * t - x, a[2] + dz * t - z) };
    }),
  );
  return places.reduce((best, place) => (place.gapM < best.gapM ? place : best));
}

/**
 * The areas of the loops that bound the road surface, by exact corners: positive for an outline, negative for an island.
 * A crack between two faces would show as a second outline, or as an island of no size. Faces that overlap throw.
 */
export function bordersOfRoad(built: BuiltWorld): number[] {
  const edges = new Map<string, { from: string; to: string; x: number; z: number }>();
  for (const { positions, indices } of built.parts.filter((part) => part.surface === 'road')) {
    const corner = (i: number) => [...positions.subarray(3 * indices[i], 3 * indices[i] + 3)];
    for (let i = 0; i < indices.length; i++) {
      const [x, y, z] = corner(i);
      const [from, to] = [[x, y, z].join(), corner(i % 3 === 2 ? i - 2 : i + 1).join()];
      if (edges.has(`${from} ${to}`)) throw new Error(`Two faces overlap at ${from}`);
      if (!edges.delete(`${to} ${from}`)) edges.set(`${from} ${to}`, { from, to, x, z });
    }
  }
  const leaving = groupBy(edges.values(), (edge) => edge.from);
  return [...leaving.keys()].flatMap((start) => {
    const loop = [];
    for (let edge = leaving.get(start)?.pop(); edge; edge = leaving.get(edge.to)?.pop()) loop.push(edge);
    return loop.length > 0 ? [signedArea(loop)] : [];
  });
}
