import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { boxOf, piecesOf, simplifiedLoop } from '../../../core/geometry/loops.ts';
import { areaOf, type Region, signedArea, stroke } from '../../../core/geometry/polygons.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import { outlineOf } from '../../town/land-use.ts';

export type AreaShape = Pick<Area, 'outline' | 'holes'>;

/** The pieces of a region as a world file holds them, without those and the holes that are smaller than `leastM2`. */
export function shapesOf(region: Region, leastM2: number, toleranceM = 1): AreaShape[] {
  return piecesOf(region).flatMap((piece) => {
    const loops = piece
      .map((loop) => simplifiedLoop(loop, toleranceM))
      .filter((loop, i) => i === 0 || -signedArea(loop) > leastM2 / 8);
    if (loops[0].length < 3 || areaOf(loops) < leastM2) return [];
    const [outline, ...holes] = loops.map(outlineOf);
    return { outline, ...(holes.length > 0 && { holes }) };
  });
}

/** Lines with room on each side of them, such as roads and rivers. */
export class Corridors {
  readonly #index: BoxIndex<{ line: Point[]; halfWidthM: number }>;

  constructor(lines: { line: Point[]; halfWidthM: number }[]) {
    this.#index = new BoxIndex(lines, ({ line, halfWidthM }) => boxOf(line, halfWidthM));
  }

  /** The land that these corridors cover near a region. */
  near(region: Region): Region {
    return this.#index.within(boxOf(region.flat())).flatMap(({ line, halfWidthM }) => stroke([line], halfWidthM));
  }
}
