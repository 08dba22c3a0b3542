import { piecesOf } from '../../../core/geometry/loops.ts';
import type { Loop, Region } from '../../../core/geometry/polygons.ts';
import { areaOf } from '../../../core/geometry/polygons.ts';
import type { Outline } from '../../../world/document/schema/land-use.ts';
import { toCm } from '../../common/place.ts';
/** One entry of the world file for each piece of a region. */
export function entries<T>(id: string, region: Region, smallestM2: number, rest: T) {
  const pieces = piecesOf(region).filter((piece) => areaOf(piece) >= smallestM2);
  return pieces.map(([outline, ...holes], i): [string, T & { outline: Outline; holes?: Outline[] }] => [
    i === 0 ? id : `${id}-${i + 1}`,
    Object.assign(
      {},
      rest,
      { outline: written(outline) },
      holes.length > 0 ? { holes: holes.map(written) } : undefined,
    ),
  ]);
}

export const written = (loop: Loop): Outline => loop.map(({ x, z }) => [toCm(x), toCm(z)]);
