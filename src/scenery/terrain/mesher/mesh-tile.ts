import type { Box } from '../../../core/geometry/loops.ts';
import type { Mesh, MeshPart, Surface } from '../../../world/built/mesh.ts';
import type { Triangles } from '../../../world/built/model-triangles.ts';
import type { GroundTile } from '../ground-tiles.ts';
import { dress } from './dress.ts';
import { Earthworks } from './earthworks.ts';
import type { GroundPainter, WaterPainter } from './land.ts';
import { onBorder, planTile } from './plan.ts';
import type { Worksite } from './site.ts';
import { liftPlan } from './surface.ts';
import { wallsOf } from './walls.ts';
import { waterOf } from './water.ts';

export interface TileOptions {
  painter: GroundPainter;
  /** Without it, all water has one colour. */
  paintWater?: WaterPainter;
  /** Above 1, the inside of the tile has fewer triangles. Its border stays the same, so any two tiles still meet. */
  coarseness?: number;
  /** Keeps only the triangles that have such a corner. */
  wanted?(x: number, y: number, z: number): boolean;
}

export interface MeshedTile {
  parts: MeshPart[];
  ground: GroundTile;
}

/**
 * Ground, walls and water in a box whose sides are multiples of the site's cell, and of 16 cells and 64 m where another
 * tile adjoins.
 * A tile depends only on the land and the roads within the site's reach of it, so tiles can be made in any order, and
 * meet with no crack.
 */
export function meshTile(
  site: Worksite,
  box: Box,
  { painter, paintWater, coarseness = 1, wanted }: TileOptions,
): MeshedTile {
  const ground = new Earthworks(site, box);
  const surface = liftPlan(planTile(site, box, ground, coarseness), ground, wanted);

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
    part(wallsOf(site, box, ground, surface), 'structure', 'concrete'),
    part(water, 'water', paintWater ? 'tinted-water' : 'water'),
  ];
  const bare = ({ positions, indices }: Triangles) => ({ positions, indices });
  return {
    parts: parts.filter(({ indices }) => indices.length > 0),
    ground: { box, ground: [bare(surface)], water: water.indices.length > 0 ? bare(water) : undefined },
  };
}
