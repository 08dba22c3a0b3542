import type { Mesh, MeshPart, Surface, Triangles } from '../../../world/built/mesh.ts';
import type { GroundTile } from '../ground-tiles.ts';
import { dress } from './dress.ts';
import { Earthworks } from './earthworks.ts';
import type { GroundPainter, WaterPainter } from './land.ts';
import { onBorder, planTile } from './plan.ts';
import type { Worksite } from './site.ts';
import { liftPlan, type TriangleFilter } from './surface.ts';
import { wallsOf } from './walls.ts';
import { waterOf } from './water.ts';

export interface TileOptions {
  painter: GroundPainter;
  /** Without it, all water has one colour. */
  paintWater?: WaterPainter;
  /** Above 1, the inside of the tile has fewer triangles. Its border stays the same, so any two tiles still meet. */
  coarseness?: number;
  wanted?: TriangleFilter;
}

export interface MeshedTile {
  parts: MeshPart[];
  ground: GroundTile;
}

/**
 * Ground, walls and water in the site's box. A tile depends only on the land and the roads within the site's reach of
 * it, so tiles can be made in any order, and meet with no crack.
 */
export function meshTile(site: Worksite, { painter, paintWater, coarseness = 1, wanted }: TileOptions): MeshedTile {
  const { box } = site;
  const ground = new Earthworks(site);
  const surface = liftPlan(planTile(site, ground, coarseness), ground, wanted);

  function sharedNormalAt(x: number, z: number) {
    if (!onBorder(box, x, z)) return undefined;
    const stepM = site.grading.cellM / 2;
    const eastFallM = ground.heightAt(x - stepM, z) - ground.heightAt(x + stepM, z);
    return [eastFallM, 2 * stepM, ground.heightAt(x, z - stepM) - ground.heightAt(x, z + stepM)];
  }

  const owner = { kind: 'terrain', id: `${box.minX},${box.minZ}` } as const;
  const part = (mesh: Mesh, kind: Surface, material: string): MeshPart => {
    return { owner, surface: kind, material, solid: kind !== 'water', ...mesh };
  };
  const dressed = dress(surface, { land: site.land, painter, sharedNormalAt });
  const water = waterOf(site.land, ground, surface, paintWater);
  const parts = [
    ...[...dressed].map(([material, mesh]) => part(mesh, 'ground', material)),
    part(wallsOf(site, ground, surface), 'structure', 'concrete'),
    part(water, 'water', paintWater ? 'tinted-water' : 'water'),
  ];
  const bare = ({ positions, indices }: Triangles) => ({ positions, indices });
  return {
    parts: parts.filter(({ indices }) => indices.length > 0),
    ground: { box, ground: [bare(surface)], water: water.indices.length > 0 ? bare(water) : undefined },
  };
}
