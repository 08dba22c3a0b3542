import type { CutPoint, GeoPoint } from '../network/cut-lines.ts';
import { append, type LinePoint, lineOf, type TaggedLine } from '../network/line.ts';
import { checkReach, type GeoContext, toCm } from '../place.ts';
import type { StreetClass } from '../streets/classes.ts';
import type { Tags } from '../streets/tag-values.ts';
import { isZeroAHeight } from './heights.ts';
import { SAME_LEVEL_M } from './join-lines.ts';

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
