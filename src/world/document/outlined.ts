import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { counterClockwise, difference, type Loop, type Region, signedArea } from '../../core/geometry/polygons.ts';
import { crossing } from '../../core/geometry/polyline.ts';
import type { Outline } from './schema/land-use.ts';

/** An entry of the world file that has an outline, in any winding and even crossing itself. */
export interface Outlined {
  outline: Outline;
  holes?: Outline[];
}

const MOST_CORNERS_COMPARED = 24;

export const regionOf = weaklyMemoized(({ outline, holes = [] }: Outlined): Region => {
  const loopOf = (corners: Outline) => counterClockwise(corners.map(([x, z]) => ({ x, z })));
  const loop = loopOf(outline);
  return holes.length === 0 && isPlain(loop) ? [loop] : difference([loop], holes.map(loopOf));
});

/** Whether a loop is short, has an area and does not cross itself. Nearly every building's is. */
function isPlain(loop: Loop): boolean {
  if (loop.length > MOST_CORNERS_COMPARED || !(signedArea(loop) > 0)) return false;
  for (let i = 0; i < loop.length - 2; i++) {
    for (let j = i + 2; j < loop.length - (i === 0 ? 1 : 0); j++) {
      if (crossing(loop[i], loop[i + 1], loop[j], loop[(j + 1) % loop.length])) return false;
    }
  }
  return true;
}
