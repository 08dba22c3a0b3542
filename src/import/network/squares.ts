// A square is mapped as its outline, and streets end on that. Cars cross it, so it becomes the lines between them.

import { append } from '../../core/collections/group-by.ts';
import { contains } from '../../core/geometry/polygons.ts';
import { between, crossing, polylineLength } from '../../core/geometry/polyline.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { toCm } from '../common/place.ts';
import type { LeftOut } from '../common/warnings.ts';
import { isSquare } from '../streets/classes.ts';
import type { LinePoint, TaggedLine } from './line.ts';

/** The share of a step at each end that may touch the outline. */
const TOUCH = 1e-6;
/** On a longer outline, corners are not cut: the search would cost too much. */
const MOST_CORNERS = 400;

function staysWithin(outline: LinePoint[], a: Point, b: Point): boolean {
  const isCrossed = outline.some((corner, i) => {
    const share = crossing(a, b, corner, outline[(i + 1) % outline.length])?.[0] ?? 0;
    return share > TOUCH && share < 1 - TOUCH;
  });
  return !isCrossed && contains([outline], between(a, b, 0.5));
}

/** A way across a square. It follows the shorter side of the outline, and cuts every corner that can be cut. */
function wayAcross(outline: LinePoint[], from: LinePoint, to: LinePoint): LinePoint[] {
  const start = outline.indexOf(from);
  const ring = [...outline.slice(start), ...outline.slice(0, start + 1)];
  const [along, against] = [ring, ring.toReversed()].map((way) => way.slice(0, way.indexOf(to) + 1));
  const round = polylineLength(along) <= polylineLength(against) ? along : against;
  if (outline.length > MOST_CORNERS) return round;
  const way = [from];
  for (let at = 0; at < round.length - 1; way.push(round[at])) {
    const here = at;
    at = round.findLastIndex((point, i) => i === here + 1 || (i > here && staysWithin(outline, round[here], point)));
  }
  return way;
}

/** Streets that end on the square join one that runs over it. With none, they meet in its middle, or else in turn. */
function waysOver({ id, points }: TaggedLine, neighbours: Map<LinePoint, LinePoint[]>): LinePoint[][] {
  const outline = [...new Set(points)];
  const met = outline.filter((point) => neighbours.has(point));
  const runsIn = (point: LinePoint) =>
    neighbours.get(point)?.some((next) => outline.includes(next) || contains([outline], between(point, next, 0.01)));
  const [through, loose] = [met.filter(runsIn), met.filter((point) => !runsIn(point))];
  if (through.length > 0) {
    const nearest = (point: LinePoint) => through.reduce((a, b) => (distance(point, b) < distance(point, a) ? b : a));
    return loose.map((point) => wayAcross(outline, point, nearest(point)));
  }
  const meanOf = (axis: 'x' | 'z') => toCm(loose.reduce((sum, point) => sum + point[axis], 0) / loose.length);
  const middle = { id: `${id}-middle`, x: meanOf('x'), z: meanOf('z') };
  if (loose.length > 2 && loose.every((point) => staysWithin(outline, point, middle)))
    return loose.map((point) => [point, middle]);
  return loose.slice(1).map((point, i) => wayAcross(outline, loose[i], point));
}

export function crossSquares(lines: readonly TaggedLine[], leftOut: LeftOut): TaggedLine[] {
  const corners = new Set(lines.flatMap(({ tags, points }) => (isSquare(tags) ? points : [])));
  const neighbours = new Map<LinePoint, LinePoint[]>();
  for (const { points } of lines.filter(({ tags }) => !isSquare(tags))) {
    for (const [i, point] of points.entries()) {
      if (!corners.has(point)) continue;
      for (const next of [points[i - 1], points[i + 1]]) if (next) append(neighbours, point, next);
    }
  }
  return lines.flatMap((line) => {
    if (!isSquare(line.tags)) return line;
    const ways = waysOver(line, neighbours);
    if (ways.length === 0) leftOut.add('square');
    // An outline has no direction of travel.
    const tags = { ...line.tags, area: undefined, 'oneway:motorcar': 'no' };
    return ways.map((points) => ({ ...line, tags, points }));
  });
}
