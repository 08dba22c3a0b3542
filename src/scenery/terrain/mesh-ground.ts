import type { Box } from '../../core/geometry/loops.ts';
import { type Divided, inOneGo } from '../../world/built/divided.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { GroundTile } from './ground-tiles.ts';
import type { Tiling } from './layout.ts';
import { meshTile, type Tile, type TileOptions } from './mesher/mesh-tile.ts';
import type { Site } from './mesher/site.ts';

export interface MeshedGround {
  parts: MeshPart[];
  tiles: GroundTile[];
  bounds: Box;
}

export const divideGround = (site: Site, tiling: Tiling, options: TileOptions): Divided<Tile, MeshedGround> => ({
  count: tiling.tiles.length,
  make: (index) => meshTile(site, tiling.tiles[index], options),
  join: (tiles) => ({
    parts: tiles.flatMap(({ parts }) => parts),
    tiles: tiles.map(({ ground }) => ground),
    bounds: tiling.bounds,
  }),
});

export const meshGround = (site: Site, tiling: Tiling, options: TileOptions) =>
  inOneGo(divideGround(site, tiling, options));
