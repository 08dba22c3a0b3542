import type { Region } from '../../../core/geometry/polygons.ts';
import { length2 } from '../../../core/geometry/vector.ts';
import { direction, rightward } from '../../vicinity/rectangle.ts';

/** A sharp corner moves no more than this many times as far as its edges. */
const LONGEST_MITRE = 1.5;

/** Moves every edge outward by a little, keeping each corner, so that old and new can be joined by quads. */
export function outset(region: Region, byM: number): Region {
  return region.map((loop) =>
    loop.map((corner, i) => {
      const before = rightward(direction(loop[(i + loop.length - 1) % loop.length], corner));
      const after = rightward(direction(corner, loop[(i + 1) % loop.length]));
      const [x, z] = [before.x + after.x, before.z + after.z];
      const size = length2(x, z) || 1;
      const scale = (byM * Math.min(2 / size, LONGEST_MITRE)) / size;
      return { x: corner.x + x * scale, z: corner.z + z * scale };
    }),
  );
}
