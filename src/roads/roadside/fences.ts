import { listOf } from '../../core/collections/group-by.ts';
import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import { linesOf, postsAlong } from './rails.ts';
import type { RailFoot } from './rows.ts';
import { sweepCorners } from './sweeps.ts';

/** The top of the mesh that the `fence-post` model carries at scale 1. */
export const FENCE_HEIGHT_M = 2;
const SHORTEST_M = 4;
/** Posts stand this many times the fence's height apart. */
const POSTS_PER_HEIGHT = 1.6;

/** Sweeps the wire mesh along an edge, and returns its posts. `meshOf` is called only if there is any. */
export function addFences(meshOf: () => MeshBuilder, feet: readonly (RailFoot | undefined)[]): PropInstance[] {
  return linesOf(feet).flatMap(({ line }) => {
    const alongM = distancesAlong(line);
    const lengthM = alongM[line.length - 1];
    if (lengthM < SHORTEST_M) return [];
    const sides = line.map(({ x, y, z, heightM }) => [
      { x, y, z },
      { x, y: y + heightM, z },
    ]);
    sweepCorners(meshOf(), sides, false);
    const count = Math.ceil(lengthM / Math.max(1, POSTS_PER_HEIGHT * line[0].heightM));
    return postsAlong(
      line,
      alongM,
      listOf(count + 1, (i) => (i * lengthM) / count),
      FENCE_HEIGHT_M,
    );
  });
}
