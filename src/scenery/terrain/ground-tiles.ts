// The finished ground as plain data, so that a job on any thread can ask it for heights and water.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { type Box, inBox } from '../../core/geometry/loops.ts';
import { windingRound } from '../../core/geometry/polygons.ts';
import { TriangleGrid } from '../../core/geometry/triangle-grid.ts';
import type { Ring } from '../../world/built/footprint.ts';
import type { Triangles } from '../../world/built/mesh.ts';

/** The ground in one box. Tiles differ in size. One keeps its identity for as long as no edit reaches it. */
export interface GroundTile {
  box: Box;
  /** Where two of them lie over a place, the higher counts. */
  ground: Triangles[];
  water?: Triangles;
  /** The roads that lie on the triangles. Only a user's model has any, since other ground has the roads cut out. */
  roads?: Ring[];
}

export interface FinishedGround {
  /** On the very triangles; undefined on a road and outside the tiles. */
  heightAt(x: number, z: number): number | undefined;
  /** The level of the water, where there is some. */
  waterAt(x: number, z: number): number | undefined;
}

const grids = new WeakMap<Triangles, TriangleGrid>();

/** The height of the highest of some triangles over a point. They are indexed when they are first asked. */
export function topOf(triangles: Triangles, x: number, z: number): number | undefined {
  let grid = grids.get(triangles);
  if (!grid) {
    grid = new TriangleGrid(triangles.positions, triangles.indices);
    grids.set(triangles, grid);
  }
  return grid.heightAt(x, z);
}

function heightIn({ ground, roads }: GroundTile, x: number, z: number): number | undefined {
  if (roads && roads.reduce((sum, { points }) => sum + windingRound(points, { x, z }), 0) > 0) return undefined;
  let topY = -Infinity;
  for (const triangles of ground) topY = Math.max(topY, topOf(triangles, x, z) ?? -Infinity);
  return topY > -Infinity ? topY : undefined;
}

/** Answers for the places in the tiles. It is cheap to call: a tile is indexed once, when it is first asked. */
export function groundOn(tiles: readonly GroundTile[]): FinishedGround {
  const index = new BoxIndex(tiles, ({ box }) => box);
  let last: GroundTile | undefined;

  // On a border the south-eastern tile answers, so that the answer does not depend on the question before it.
  function tileAt(x: number, z: number): GroundTile | undefined {
    if (last && inBox(last.box, { x, z }) && x < last.box.maxX && z < last.box.maxZ) return last;
    const near = index.near(x, z);
    last = near.find(({ box }) => x < box.maxX && z < box.maxZ) ?? near.at(0);
    return last;
  }

  return {
    heightAt(x, z) {
      const tile = tileAt(x, z);
      return tile && heightIn(tile, x, z);
    },
    waterAt(x, z) {
      const water = tileAt(x, z)?.water;
      return water && topOf(water, x, z);
    },
  };
}
