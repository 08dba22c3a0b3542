// An edit moves heights for hundreds of metres round it, but nearly everywhere by far less than a millimetre. Buildings
// are the costly part of a tile, so they see heights rounded, and only the ground round them. What they are given then
// stays the same, and they are not raised again.

import { type Box, overlapOf } from '../../core/geometry/loops.ts';
import type { Stage } from '../../world/built/jobs.ts';
import type { Triangles } from '../../world/built/mesh.ts';
import type { GroundTile } from '../terrain/ground-tiles.ts';

/** A power of two keeps rounded heights exact. */
const STEPS_PER_M = 1024;

/** Adding 0 turns -0 into 0, which compares as different. */
export const roundedY = (y: number) => Math.round(y * STEPS_PER_M) / STEPS_PER_M + 0;

/** The triangles whose boxes meet a box, with their corners numbered as they are first used. */
function cropped({ positions: p, indices }: Triangles, { minX, minZ, maxX, maxZ }: Box): Triangles {
  // A bit for each side of the box that a corner lies beyond (Cohen and Sutherland's outcodes).
  const outside = new Uint8Array(p.length / 3);
  for (let at = 0; at < outside.length; at++) {
    const x = p[3 * at];
    const z = p[3 * at + 2];
    outside[at] = (x < minX ? 1 : x > maxX ? 2 : 0) | (z < minZ ? 4 : z > maxZ ? 8 : 0);
  }
  const numbers = new Int32Array(p.length / 3).fill(-1);
  const corners: number[] = [];
  const kept: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    if (outside[indices[i]] & outside[indices[i + 1]] & outside[indices[i + 2]]) continue;
    for (let k = i; k < i + 3; k++) {
      const at = indices[k];
      if (numbers[at] < 0) numbers[at] = corners.push(p[3 * at], roundedY(p[3 * at + 1]), p[3 * at + 2]) / 3 - 1;
      kept.push(numbers[at]);
    }
  }
  return { positions: new Float64Array(corners), indices: new Uint32Array(kept) };
}

/** The ground in a box, with its heights rounded. */
export const SURVEY_STAGE: Stage<{ box: Box; tiles: GroundTile[] }, GroundTile[]> = {
  name: 'building ground',
  make: (inputs) =>
    inputs.map(({ box, tiles }) =>
      tiles.map((tile) => ({
        ...tile,
        box: overlapOf(tile.box, box),
        ground: tile.ground.map((triangles) => cropped(triangles, box)),
        water: tile.water && cropped(tile.water, box),
      })),
    ),
};
