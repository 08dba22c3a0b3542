import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { append, groupBy } from '../../core/collections/group-by.ts';
import { distance } from '../../core/geometry/vector.ts';
import { checkReach, type GeoContext, toCm } from '../common/place.ts';
import type { CutPoint, GeoPoint } from '../network/cut-lines.ts';
import { type LinePoint, lineOf, type TaggedLine } from '../network/line.ts';
import type { StreetClass } from '../streets/classes.ts';
import type { Tags } from '../streets/tag-values.ts';
import { SAME_LEVEL_M } from './join-lines.ts';

/** No road passes this far over or under one at 0 with nothing between them. */
const FAR_FROM_ZERO_M = 20;

/**
 * Tools that work in 2D fill in 0 for every height. So 0 is a height only among others that come down to it, or that
 * pass over it. A line at 0 that ends where another lies higher was meant to meet that one.
 */
function isZeroAHeight(runs: readonly (readonly GeoPoint[])[]): boolean {
  const raised = runs.flatMap((run) => run.filter(({ y }) => y));
  const lowestM = raised.reduce((lowest, { y = 0 }) => Math.min(lowest, Math.abs(y)), Infinity);
  if (lowestM > FAR_FROM_ZERO_M) return false;
  const keyOf = ({ lat, lon }: GeoPoint) => `${lat} ${lon}`;
  const high = new Set(raised.filter(({ y = 0 }) => Math.abs(y) > SAME_LEVEL_M).map(keyOf));
  const flat = runs.filter((run) => run.every(({ y }) => y === 0));
  return !flat.some((run) => high.has(keyOf(run[0])) || high.has(keyOf(run[run.length - 1])));
}

/**
 * Gives lines that meet no line with heights the height of the nearest point that has one. Otherwise they would lie at
 * 0.
 */
export function lendHeights(lines: readonly TaggedLine[]): void {
  const joined = new DisjointSets<LinePoint>();
  for (const { points } of lines) for (const point of points) joined.join(points[0], point);
  const points = [...new Set(lines.flatMap((line) => line.points))];
  const known = points.filter(({ y }) => y !== undefined);
  for (const group of groupBy(points, (point) => joined.find(point)).values()) {
    if (known.length === 0 || group.some(({ y }) => y !== undefined)) continue;
    const [first] = group;
    first.y = known.reduce((a, b) => (distance(first, b) < distance(first, a) ? b : a)).y;
  }
}

/** A feature that is a road, still in degrees. */
export interface DrawnStreet {
  id: string;
  place: string;
  tags: Tags;
  streetClass: StreetClass;
  runs: CutPoint<GeoPoint>[][];
  mayBeCircuit: boolean;
}

/** A point feature, such as a signal. */
type PointFeature = GeoPoint & { tags: Tags };

/** Puts the streets on the plan. Points in one place and on one level become one, with the tags of any mark there. */
export function planLines(
  streets: readonly DrawnStreet[],
  marks: readonly PointFeature[],
  { project }: GeoContext,
): TaggedLine[] {
  const keepsZero = isZeroAHeight(streets.flatMap(({ runs }) => runs));
  const keyOf = ({ x, z }: { x: number; z: number }) => `${x} ${z}`;
  const tagsAt = new Map(marks.map(({ lat, lon, tags }) => [keyOf(project(lat, lon)), tags]));
  const pointsAt = new Map<string, LinePoint[]>();
  let count = 0;

  const pointOf = (drawn: CutPoint<GeoPoint>, place: string): LinePoint => {
    const plan = project(drawn.lat, drawn.lon);
    checkReach(plan, place);
    const key = keyOf(plan);
    const y = drawn.y !== undefined && (keepsZero || drawn.y !== 0) ? toCm(drawn.y) : undefined;
    const known = pointsAt
      .get(key)
      ?.find((other) => y === undefined || other.y === undefined || Math.abs(other.y - y) <= SAME_LEVEL_M);
    if (known) return Object.assign(known, { y: known.y ?? y });
    const point = { id: `p${++count}`, ...plan, y, tags: tagsAt.get(key), isCut: 'isCut' in drawn };
    append(pointsAt, key, point);
    return point;
  };
  return streets.flatMap(({ id, place, tags, streetClass, runs }) =>
    runs.map((run) =>
      lineOf(
        id,
        run.map((drawn) => pointOf(drawn, place)),
        tags,
        streetClass,
      ),
    ),
  );
}
