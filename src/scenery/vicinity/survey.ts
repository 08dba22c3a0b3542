// An edit moves heights for hundreds of metres round it, but nearly everywhere by far less than a millimetre. Buildings
// are the costly part of a tile, so they see heights rounded, and only the ground round them. What they are given then
// stays the same, and they are not raised again.

import { type Box, overlapOf } from '../../core/geometry/loops.ts';
import type { Stage } from '../../world/built/jobs.ts';
import type { Triangles } from '../../world/built/model-triangles.ts';
import type { GroundTile } from '../terrain/ground-tiles.ts';

/** A power of two keeps rounded heights exact. */
const STEPS_PER_M = 1024;

/** Adding 0 turns -0 into 0, which hashes differently. */
export const roundedY = (y: number) => Math.round(y * STEPS_PER_M) / STEPS_PER_M + 0;

/** The triangles whose boxes meet a box, with their corners numbered as they are first used. */
function cropped({ positions: p, indices }: Triangles, { minX, minZ, maxX, maxZ }: Box): Triangles {
  const numbers = new Int32Array(p.length / 3).fill(-1);
  const [corners, kept]: number[][] = [[], []];
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    if (Math.max(p[a], p[b], p[c]) < minX || Math.min(p[a], p[b], p[c]) > maxX) continue;
    if (Math.max(p[a + 2], p[b + 2], p[c + 2]) < minZ || Math.min(p[a + 2], p[b + 2], p[c + 2]) > maxZ) continue;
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
