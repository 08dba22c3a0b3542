import { groupBy } from '../../core/collections/group-by.ts';
import { inBox } from '../../core/geometry/loops.ts';
import { bearing, DEG, distance, type Point, planOf, rightOf } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { INK } from './palette.ts';
import { HALO, LETTER_EM, label, px } from './svg.ts';
import { columnOf, type MapView, rowOf } from './view.ts';

const FONT_PX = 11;
const LETTER_PX = LETTER_EM * FONT_PX;
/** How far a street may stray from the straight line that its name stands on. */
const STRAY_PX = 4;
const MOST_NAMES = 60;
/** The font that PNGs are drawn with has no other scripts. */
const LEGIBLE = /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{M}\u0020-\u206F]+$/u;

/** A straight stretch of a street. */
interface Straight {
  from: Point;
  to: Point;
  lengthM: number;
}

/** The lane's whole length if that is nearly straight, or else the best stretch on either side of its worst bend. */
function longestStraight(points: Point[], strayM: number): Straight {
  const [from, to] = [points[0], points[points.length - 1]];
  const chord = { ...from, headingRad: bearing(from, to) };
  const straysM = points.map((point) => Math.abs(rightOf(chord, point)));
  const worst = straysM.reduce((best, each, i) => (each > straysM[best] ? i : best), 0);
  if (!(straysM[worst] > strayM)) return { from, to, lengthM: distance(from, to) };
  const [a, b] = [points.slice(0, worst + 1), points.slice(worst)].map((half) => longestStraight(half, strayM));
  return a.lengthM >= b.lengthM ? a : b;
}

function bestPlace(view: MapView, lanes: Lane[]): Straight | undefined {
  return lanes
    .filter(({ points }) => points.length > 1)
    .map((lane) => longestStraight(lane.points.map(planOf), STRAY_PX / view.pxPerM))
    .filter(({ from, to }) => inBox(view, from) && inBox(view, to))
    .sort((a, b) => b.lengthM - a.lengthM)[0];
}

export interface NamePlace extends Straight {
  name: string;
}

/** The longest straight of each street among some lanes, if its name fits there. */
export function namePlacesOf(view: MapView, { world, lanes }: Pick<BuiltWorld, 'world' | 'lanes'>): NamePlace[] {
  const streets = groupBy(lanes, ({ road }) => (road === undefined ? undefined : world.roads[road]?.name));
  return [...streets].flatMap(([name, lanes]) => {
    const place = name && LEGIBLE.test(name) ? bestPlace(view, lanes) : undefined;
    return name && place && place.lengthM * view.pxPerM >= name.length * LETTER_PX ? { name, ...place } : [];
  });
}

/** Each street's name once, on its longest straight, where it is clear of the others. */
export function drawNames(view: MapView, places: readonly NamePlace[]): string {
  const candidates = Array.from(groupBy(places, ({ name }) => name).values(), (own) => {
    const place = own.reduce((best, other) => (other.lengthM > best.lengthM ? other : best));
    const [x, z] = [columnOf(view, (place.from.x + place.to.x) / 2), rowOf(view, (place.from.z + place.to.z) / 2)];
    return { x, z, reachPx: (place.name.length * LETTER_PX) / 2, ...place };
  });
  const placed: typeof candidates = [];
  for (const next of candidates.sort((a, b) => b.lengthM - a.lengthM)) {
    const isClear = placed.every((other) => distance(other, next) > other.reachPx + next.reachPx);
    if (placed.length < MOST_NAMES && isClear) placed.push(next);
  }
  const labels = placed.map(({ name, x, z, from, to }) => {
    const turnDeg = Math.round(Math.atan((to.z - from.z) / (to.x - from.x)) / DEG);
    const transform = `translate(${px(x)} ${px(z)}) rotate(${turnDeg})`;
    return label(name, {
      transform,
      y: FONT_PX / 3,
      'font-size': FONT_PX,
      'text-anchor': 'middle',
      fill: INK,
      ...HALO,
    });
  });
  return labels.join('');
}
