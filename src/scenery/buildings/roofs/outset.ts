import type { Loop, Region } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { distance, length2 } from '../../../core/geometry/vector.ts';

/** A sharp corner moves no more than this many times as far as its edges. */
const LONGEST_MITRE = 1.5;

/** The sum of the outward unit normals of the two edges at a corner. */
export function outwardOf(loop: Loop, i: number): Point {
  const before = loop[i > 0 ? i - 1 : loop.length - 1];
  const corner = loop[i];
  const after = loop[i + 1 < loop.length ? i + 1 : 0];
  const beforeM = distance(before, corner) || 1;
  const afterM = distance(corner, after) || 1;
  return {
    x: (before.z - corner.z) / beforeM + (corner.z - after.z) / afterM,
    z: (corner.x - before.x) / beforeM + (after.x - corner.x) / afterM,
  };
}

/** Moves every edge outward by a little, keeping each corner, so that old and new can be joined by quads. */
export function outset(region: Region, byM: number): Region {
  return region.map((loop) =>
    loop.map((corner, i) => {
      const { x, z } = outwardOf(loop, i);
      const size = length2(x, z) || 1;
      const scale = (byM * Math.min(2 / size, LONGEST_MITRE)) / size;
      return { x: corner.x + x * scale, z: corner.z + z * scale };
    }),
  );
}
