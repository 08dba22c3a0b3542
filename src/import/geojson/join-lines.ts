import { groupBy } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { between, nearestShare, polylineLength } from '../../core/geometry/polyline.ts';
import { distance, lerp } from '../../core/geometry/vector.ts';
import { toCm } from '../common/place.ts';
import type { LinePoint, TaggedLine } from '../network/line.ts';
import { type LineSegment, SegmentIndex, type SegmentPoint } from '../network/segments.ts';
import { levelOf } from '../streets/street-from-tags.ts';

type LineSpot = SegmentPoint<TaggedLine, LinePoint>;
type Insertion = LineSpot & { point: LinePoint };

/** An end this near another line was meant to meet it. */
const SNAP_M = 2;
/** Where lines are farther apart in height than this, one passes over the other. */
export const SAME_LEVEL_M = 2.5;
/** A point of a line this near a junction becomes the junction. */
const REUSE_M = 0.5;
/** An end can meet its own line only after going round something. */
const SHORTEST_LOOP_M = 20;
/** No real line has more points than this within that length. */
const MOST_POINTS = 200;

const isLevelWith = (a: { y?: number }, b: { y?: number }) =>
  a.y === undefined || b.y === undefined || Math.abs(a.y - b.y) <= SAME_LEVEL_M;
const endsOf = ({ points }: TaggedLine) => [points[0], points[points.length - 1]];

function placeOf({ segment: { a, b }, share }: LineSpot): { x: number; y?: number; z: number } {
  const { x, z } = between(a, b, share);
  return {
    x: toCm(x),
    y: a.y === undefined || b.y === undefined ? undefined : toCm(lerp(a.y, b.y, share)),
    z: toCm(z),
  };
}

const ownPointAt = (spot: LineSpot) =>
  [spot.segment.a, spot.segment.b].find((point) => distance(point, placeOf(spot)) <= REUSE_M);

function edited(
  lines: readonly TaggedLine[],
  insertions: readonly Insertion[],
  replacements: Map<LinePoint, LinePoint>,
): TaggedLine[] {
  const byLine = groupBy(insertions, ({ segment }) => segment.line);
  return lines
    .map((line) => {
      const bySegment = groupBy(
        byLine.get(line)?.sort((a, b) => a.share - b.share) ?? [],
        ({ segment }) => segment.index,
      );
      const points = line.points
        .flatMap((point, i) => [point, ...(bySegment.get(i) ?? []).map((insertion) => insertion.point)])
        .map((point) => replacements.get(point) ?? point);
      return { ...line, points: points.filter((point, i) => point !== points[i - 1]) };
    })
    .filter(({ points }) => points.length > 1);
}

/** Ends that lie together become the one of them that comes first. */
function joinEnds(lines: readonly TaggedLine[]): TaggedLine[] {
  const ends = [...new Set(lines.flatMap(endsOf))].filter((end) => !end.isCut);
  const index = new BoxIndex(ends, (end) => boxOf([end]));
  const replacements = new Map<LinePoint, LinePoint>();
  for (const end of ends) {
    if (replacements.has(end)) continue;
    for (const other of index.near(end.x, end.z, SNAP_M)) {
      if (!replacements.has(other) && distance(end, other) <= SNAP_M && isLevelWith(end, other))
        replacements.set(other, end);
    }
  }
  return edited(lines, [], replacements);
}

function leadsStraightTo({ line: { points }, index }: LineSegment<TaggedLine, LinePoint>, end: LinePoint): boolean {
  const before = points.slice(Math.max(0, index - MOST_POINTS), index + 1).reverse();
  const after = points.slice(index + 1, index + MOST_POINTS);
  return [before, after].some(
    (way) => way.includes(end) && polylineLength(way.slice(0, way.indexOf(end) + 1)) < SHORTEST_LOOP_M,
  );
}

/** An end that stops just short of another line, or just past it, moves onto it. */
function joinEndsToLines(lines: readonly TaggedLine[]): TaggedLine[] {
  const index = new SegmentIndex<LinePoint, TaggedLine>(lines);
  const insertions: Insertion[] = [];
  const replacements = new Map<LinePoint, LinePoint>();
  const settled = new Set<LinePoint>();
  const arrivals = lines.flatMap((line) => endsOf(line).map((end) => ({ end, level: levelOf(line.tags) })));
  for (const [end, arriving] of groupBy(arrivals, (arrival) => arrival.end)) {
    if (end.isCut || settled.has(end)) continue;
    const missOf = (spot: LineSpot) => distance(end, placeOf(spot));
    const [spot] = index
      .near(end, SNAP_M)
      .map((segment) => ({ segment, share: nearestShare(segment.a, segment.b, end) }))
      .filter(
        (near) => missOf(near) <= SNAP_M && isLevelWith(end, placeOf(near)) && !leadsStraightTo(near.segment, end),
      )
      .filter(({ segment }) => arriving.some(({ level }) => level === levelOf(segment.line.tags)))
      .sort((a, b) => missOf(a) - missOf(b));
    if (!spot) continue;
    const own = ownPointAt(spot);
    const point = own ? (replacements.get(own) ?? own) : { ...end, ...placeOf(spot) };
    if (!own) insertions.push({ ...spot, point });
    replacements.set(end, point);
    settled.add(point);
  }
  return edited(lines, insertions, replacements);
}

/** Lines that cross on one level get a junction there. */
function joinCrossings(lines: readonly TaggedLine[]): TaggedLine[] {
  const insertions: Insertion[] = [];
  const replacements = new Map<LinePoint, LinePoint>();
  const junctions = new Set<LinePoint>();
  for (const spots of new SegmentIndex<LinePoint, TaggedLine>(lines).crossings()) {
    const [first, second] = spots;
    if (levelOf(first.segment.line.tags) !== levelOf(second.segment.line.tags)) continue;
    if (!isLevelWith(placeOf(first), placeOf(second))) continue;
    const owns = spots.map(ownPointAt).map((own) => own && (replacements.get(own) ?? own));
    const point = owns[0] ?? owns[1] ?? { id: `x${junctions.size + 1}`, ...placeOf(first) };
    junctions.add(point);
    for (const [i, own] of owns.entries()) {
      if (!own) insertions.push({ ...spots[i], point });
      else if (!junctions.has(own)) replacements.set(own, point);
    }
  }
  return edited(lines, insertions, replacements);
}

/** Makes lines share a point wherever they were meant to meet, which GIS data seldom does by itself. */
export function joinLines(lines: TaggedLine[]): TaggedLine[] {
  return joinCrossings(joinEndsToLines(joinEnds(lines)));
}
