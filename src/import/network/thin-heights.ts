import { append } from '../../core/collections/group-by.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';

type PointWithHeight = Point & { y?: number };

/** Heights are kept at least this far apart. Rounded to a metre, they are then wrong by a grade of 5% at most. */
const HEIGHT_SPACING_M = 20;

/**
 * The builder holds every height that it is given, and surveyed ones are rounded or noisy: kept at each point, they
 * would make a washboard. This removes those that lie near another by road. Junctions and ends keep theirs first.
 */
export function thinHeights(lines: readonly (readonly PointWithHeight[])[]): void {
  const neighbours = new Map<PointWithHeight, PointWithHeight[]>();
  for (const points of lines) {
    for (let i = 1; i < points.length; i++) {
      append(neighbours, points[i - 1], points[i]);
      append(neighbours, points[i], points[i - 1]);
    }
  }
  const rankOf = (point: PointWithHeight) => Math.abs((neighbours.get(point)?.length ?? 0) - 2);
  for (const kept of [...neighbours.keys()].sort((a, b) => rankOf(b) - rankOf(a))) {
    if (kept.y === undefined) continue;
    const near = new Map([[kept, 0]]);
    for (const [point, awayM] of near) {
      for (const next of neighbours.get(point) ?? []) {
        const nextM = awayM + distance(point, next);
        if (nextM >= HEIGHT_SPACING_M || near.has(next)) continue;
        near.set(next, nextM);
        delete next.y;
      }
    }
  }
}
