import { Random } from '../../src/core/random/random.ts';
import type { World } from '../../src/world/document/schema/world.ts';

export interface TownOptions {
  columns: number;
  rows?: number;
  blockM?: number;
  profiles?: string[];
  terrain?: World['terrain'];
}

export const nodeId = (column: number, row: number) => `n${column}-${row}`;

/** A grid of streets whose nodes are a little out of line, so that every road bends. Each street has one profile. */
export function gridTown(options: TownOptions): World {
  const { columns, rows = columns, blockM = 100, profiles = ['residential', 'city', 'residential'], terrain } = options;
  const world: World = { version: 1, nodes: {}, roads: {}, ...(terrain && { terrain }) };
  const random = new Random(1);
  const place = (index: number) => Math.round((index + random.range(-0.08, 0.08)) * blockM);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const to = nodeId(column, row);
      world.nodes[to] = { x: place(column), z: place(row) };
      if (column > 0)
        world.roads[`east-${to}`] = { from: nodeId(column - 1, row), to, profile: profiles[row % profiles.length] };
      if (row > 0)
        world.roads[`south-${to}`] = { from: nodeId(column, row - 1), to, profile: profiles[column % profiles.length] };
    }
  }
  return world;
}

/** A grid town over rolling hills, with a height on each node, implied ground and a house on every lot. */
export function hillyTown(options: TownOptions): World {
  const town = gridTown({ terrain: { kind: 'implied' }, ...options });
  for (const node of Object.values(town.nodes)) {
    node.y = Math.round(100 * (9 * Math.sin(node.x / 230) + 7 * Math.cos(node.z / 170))) / 100;
  }
  return { ...town, blocks: { fill: 'lots' } };
}
