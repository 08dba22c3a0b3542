import type { Box } from '../../core/geometry/loops.ts';
import { TriangleGrid } from '../../core/geometry/triangle-grid.ts';
import { type Divided, inOneGo } from '../../world/built/divided.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { Tiling } from './layout.ts';
import { meshTile, type Tile, type TileOptions } from './mesher/mesh-tile.ts';
import type { Site } from './mesher/site.ts';

export interface MeshedGround {
  parts: MeshPart[];
  /** On the very triangles; undefined on a road and outside the bounds. */
  heightAt(x: number, z: number): number | undefined;
  bounds: Box;
}

export const divideGround = (site: Site, tiling: Tiling, options: TileOptions): Divided<Tile, MeshedGround> => ({
  count: tiling.tiles.length,
  make: (index) => meshTile(site, tiling.tiles[index], options),
  join: (tiles) => joinTiles(tiles, tiling),
});

export const meshGround = (site: Site, tiling: Tiling, options: TileOptions) =>
  inOneGo(divideGround(site, tiling, options));

function joinTiles(tiles: Tile[], tiling: Tiling): MeshedGround {
  const surfaces = tiles.map(({ surface }) => surface);
  const grids: (TriangleGrid | undefined)[] = [];
  return {
    parts: tiles.flatMap(({ parts }) => parts),
    bounds: tiling.bounds,
    heightAt(x, z) {
      const index = tiling.indexAt(x, z);
      if (index < 0) return undefined;
      grids[index] ??= new TriangleGrid(surfaces[index].positions, surfaces[index].indices);
      return grids[index].heightAt(x, z);
    },
  };
}
