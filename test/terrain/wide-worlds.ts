import type { Point } from '../../src/core/geometry/vector.ts';
import type { Terrain } from '../../src/world/document/schema/terrain.ts';
import type { World } from '../../src/world/document/schema/world.ts';

export const oneRoad = (to: Point, terrain: Terrain): World => ({
  version: 1,
  nodes: { a: { x: 0, z: 0 }, b: to },
  roads: { r: { from: 'a', to: 'b' } },
  terrain,
});

/** Towns of three streets by three, each with its north-west corner at one of the places. */
export function smallTowns(places: Point[], terrain: Terrain): World {
  const world: World = { version: 1, nodes: {}, roads: {}, terrain };
  for (const [town, { x, z }] of places.entries()) {
    for (const column of [0, 1, 2]) {
      for (const row of [0, 1, 2]) {
        const to = `n${town}_${column}_${row}`;
        world.nodes[to] = { x: x + 100 * column, z: z + 100 * row };
        const street = (from: string) => ({ from: `n${town}_${from}`, to, profile: 'residential' });
        if (column > 0) world.roads[`east-${to}`] = street(`${column - 1}_${row}`);
        if (row > 0) world.roads[`south-${to}`] = street(`${column}_${row - 1}`);
      }
    }
  }
  return world;
}

/** Cliffs of 1 km each, in rows of five that lie 60 m apart. */
export const cliffRows = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => {
      const [x, z] = [1100 * (i % 5), 50 + 60 * Math.floor(i / 5)];
      return [`c${i}`, { heightM: 5, points: [x, x + 1000].map((own) => ({ x: own, z })) }];
    }),
  );
