import { type Box, boxesMeet, boxLoop, boxOf, middleOf } from '../../../core/geometry/loops.ts';
import {
  contains,
  difference,
  intersection,
  type Loop,
  type Region,
  signedArea,
  union,
} from '../../../core/geometry/polygons.ts';
import { type Point, positiveAngle } from '../../../core/geometry/vector.ts';
import type { ProjectedMap } from '../projected-map.ts';
import { joined } from './shapes.ts';

/** A sea that would cover more than this share of the roads comes from a broken coastline. */
const MOST_ROADS_DROWNED = 0.3;
const ROADS_SAMPLED = 200;

/** The sea within a box. A coastline has the land on its left. */
export function seaOf(map: ProjectedMap, box: Box): Region {
  const ways = [...map.data.ways.values()].sort((a, b) => a.id - b.id);
  const coasts = ways.filter(({ tags }) => tags.natural === 'coastline').map(({ nodes }) => nodes);
  const islands: Loop[] = [];
  const lagoons: Loop[] = [];
  const shores: Point[][] = [];
  for (const nodes of joined(coasts, true)) {
    const line = nodes.flatMap((id) => map.pointOf(id) ?? []);
    const isWhole = nodes[0] === nodes.at(-1) && line.length === nodes.length;
    if (isWhole) (signedArea(line) > 0 ? islands : lagoons).push(line);
    else shores.push(...stretchesIn(line, box));
  }
  const frame = boxOf([...boxLoop(box), ...shores.flat()], 1);
  const open = shores.length > 0 ? closedRound(shores, frame) : islands.length > 0 ? [boxLoop(box)] : [];
  const sea = intersection(union([...difference(open, islands), ...union(lagoons)]), [boxLoop(box)]);
  if (sea.length === 0) return sea;
  const roads = ways.filter(({ tags }) => tags.highway && !tags.bridge && !tags.tunnel);
  const sampled = roads.filter((_, i) => i % Math.ceil(roads.length / ROADS_SAMPLED) === 0);
  const places = sampled.flatMap(({ nodes }) => map.pointOf(nodes[0]) ?? []);
  return places.filter((place) => contains(sea, place)).length > places.length * MOST_ROADS_DROWNED ? [] : sea;
}

/** The line from its last point before the box to its first point after it, if it comes near the box at all. */
function stretchesIn(line: Point[], box: Box): Point[][] {
  const touches = (point: Point, i: number) => boxesMeet(box, boxOf([line[Math.max(0, i - 1)], point]));
  const first = line.findIndex(touches);
  const stretch = line.slice(Math.max(0, first - 1), line.findLastIndex(touches) + 1);
  return first >= 0 && stretch.length > 1 ? [stretch] : [];
}

/** Takes each shore out to the frame, and follows the frame clockwise to the next, with the water on the right. */
function closedRound(shores: Point[][], frame: Box): Region {
  const middle = middleOf(frame);
  const clockOf = ({ x, z }: Point) => Math.atan2(x - middle.x, middle.z - z);
  const clockwiseRad = (from: Point, to: Point) => positiveAngle(clockOf(to) - clockOf(from));
  const lines = shores.map((line) => [onFrame(line[0], frame), ...line, onFrame(line[line.length - 1], frame)]);
  const unused = new Set(lines);
  const loops: Loop[] = [];
  for (const first of unused) {
    const stretches: Point[][] = [];
    for (let line = first; unused.delete(line); ) {
      const exit = line[line.length - 1];
      const next = lines.reduce((a, b) => (clockwiseRad(exit, b[0]) < clockwiseRad(exit, a[0]) ? b : a));
      const corners = boxLoop(frame).filter((corner) => clockwiseRad(exit, corner) < clockwiseRad(exit, next[0]));
      stretches.push(
        line,
        corners.sort((a, b) => clockwiseRad(exit, a) - clockwiseRad(exit, b)),
      );
      line = next;
    }
    loops.push(stretches.flat());
  }
  return union(loops);
}

function onFrame({ x, z }: Point, { minX, minZ, maxX, maxZ }: Box): Point {
  const nearestM = Math.min(x - minX, maxX - x, z - minZ, maxZ - z);
  if (nearestM === x - minX) return { x: minX, z };
  if (nearestM === maxX - x) return { x: maxX, z };
  return { x, z: nearestM === z - minZ ? minZ : maxZ };
}
