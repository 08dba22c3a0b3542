import { flattened, listOf } from '../collections/group-by.ts';
import type { Loop } from './polygons.ts';
import { between, crossing, distancesAlong, distanceToSegment, nearestShare } from './polyline.ts';
import {
  bearing,
  DEG,
  distance,
  eastOf,
  lerp,
  northOf,
  type Point,
  positiveAngle,
  shifted,
  wrapAngle,
} from './vector.ts';

/** A turn gentler than this is a step of a curve, and not a corner. */
const CORNER_RAD = 9 * DEG;
/** A fillet does not reach round a jutting corner sharper than this. */
const JUT_RAD = 35 * DEG;
const TWIN_M = 2.5;
const LONGEST_M = 120;
const SMALLEST_RADIUS_M = 0.15;
const SHRINK = 0.82;
/** A fillet stops this short of the corner that bounds it. */
const SPARE_M = 0.02;

interface RoundingOptions {
  /** The radius wished for at a corner whose sides are `gapRad` apart. */
  radiusM(corner: Point, gapRad: number): number;
  /** Corners that must stay as they are. */
  isFixed(corner: Point): boolean;
  maxStepRad: number;
}

/** The outline from a corner onward, along one of its two sides. */
interface CornerLeg {
  points: Point[];
  /** At each point, the mean heading of its two sides, and the cosine of half the turn there. */
  mitres: { east: number; north: number; cosine: number }[];
}

/**
 * Fills each inside corner of an area's outline with an arc that touches both its sides, which may be curved. Where the
 * radius wished for does not fit, it shrinks.
 */
export function roundCorners(loop: Loop, options: RoundingOptions): Loop {
  const { rounded, hasTwins } = roundOnce(loop, options, TWIN_M);
  return hasTwins ? roundOnce(rounded, options, 0).rounded : rounded;
}

/** Of corners within `twinM` of each other only the sharpest is rounded, by an arc that may take in the others. */
function roundOnce(loop: Loop, options: RoundingOptions, twinM: number): { rounded: Loop; hasTwins: boolean } {
  const at = (i: number) => loop[(i + loop.length * 2) % loop.length];
  const bearingsRad = loop.map((point, i) => bearing(at(i - 1), point));
  const turnsRad = bearingsRad.map((beforeRad, i) => wrapAngle(bearingsRad[(i + 1) % loop.length] - beforeRad));
  const turnOf = (i: number) => turnsRad[(i + loop.length * 2) % loop.length];
  const all = listOf(loop.length, (i) => i).filter((i) => turnsRad[i] > CORNER_RAD && !options.isFixed(loop[i]));
  if (all.length === 0) return { rounded: loop, hasTwins: false };
  const yieldsTo = (i: number, other: number) =>
    distance(loop[i], loop[other]) < twinM && (turnsRad[other] - turnsRad[i] || other - i) > 0;
  const corners = new Set(
    all.filter((i, k) => !yieldsTo(i, all[(k + 1) % all.length]) && !yieldsTo(i, all.at(k - 1) ?? i)),
  );
  const isCorner = (i: number) => corners.has((i + loop.length * 2) % loop.length);
  const sideOf = (start: number, way: number): CornerLeg => {
    const points = [at(start)];
    let i = start;
    let lengthM = 0;
    do {
      i += way;
      lengthM += distance(at(i - way), at(i));
      points.push(at(i));
    } while (!isCorner(i) && turnOf(i) > -JUT_RAD && !options.isFixed(at(i)) && lengthM < 2 * LONGEST_M);
    // Two corners share the side between them, and the sharper takes more.
    const [own, other] = [start, i].map((corner) => Math.min(4, Math.tan(turnOf(corner) / 2)));
    return cutAt(points, (isCorner(i) ? (lengthM * own) / (own + other) : lengthM) - SPARE_M);
  };

  const replaced = loop.map((): Point[] | undefined => undefined);
  for (const i of corners) {
    const [back, ahead] = [sideOf(i, -1), sideOf(i, 1)];
    let radiusM = options.radiusM(loop[i], Math.PI - turnsRad[i]);
    for (; radiusM >= SMALLEST_RADIUS_M; radiusM *= SHRINK) {
      const found = fillet(back, ahead, radiusM, options.maxStepRad);
      if (!found) continue;
      for (let k = -found.backCount; k <= found.aheadCount; k++) replaced[(i + k + loop.length) % loop.length] = [];
      replaced[i] = found.arc;
      break;
    }
  }
  return {
    rounded: flattened(loop, (point, i) => replaced[i] ?? [point]),
    hasTwins: corners.size < all.length,
  };
}

function cutAt(points: Point[], lengthM: number): CornerLeg {
  const alongM = distancesAlong(points);
  const last = Math.max(
    1,
    alongM.findIndex((reachM) => reachM >= lengthM),
  );
  const share = Math.max(1e-3, (lengthM - alongM[last - 1]) / (alongM[last] - alongM[last - 1]));
  const kept = [...points.slice(0, last), between(points[last - 1], points[last], share)];
  const bearingsRad = listOf(last, (i) => bearing(kept[i], kept[i + 1]));
  const mitres = kept.map((_, i) => {
    const turnRad = i > 0 && i < last ? wrapAngle(bearingsRad[i] - bearingsRad[i - 1]) : 0;
    const headingRad = bearingsRad[Math.max(0, i - 1)] + turnRad / 2;
    return { east: eastOf(headingRad), north: northOf(headingRad), cosine: Math.cos(turnRad / 2) };
  });
  return { points: kept, mitres };
}

/** The line moved to its right, with mitred joints. */
const parallel = ({ points, mitres }: CornerLeg, rightM: number): Point[] =>
  mitres.map(({ east, north, cosine }, i) => ({
    x: points[i].x + north * (rightM / cosine),
    z: points[i].z + east * (rightM / cosine),
  }));

/** The fillet arc, centred where the parallels of the two sides cross, and how many points it replaces on each side. */
function fillet(back: CornerLeg, ahead: CornerLeg, radiusM: number, maxStepRad: number) {
  const [backLine, aheadLine] = [parallel(back, -radiusM), parallel(ahead, radiusM)];
  for (let i = 1; i < backLine.length; i++) {
    for (let j = 1; j < aheadLine.length; j++) {
      const shares = crossing(backLine[i - 1], backLine[i], aheadLine[j - 1], aheadLine[j]);
      if (!shares) continue;
      const centre = between(backLine[i - 1], backLine[i], shares[0]);
      const touch = (a: Point, b: Point) => between(a, b, nearestShare(a, b, centre));
      const [from, to] = [touch(back.points[i - 1], back.points[i]), touch(ahead.points[j - 1], ahead.points[j])];
      const fromRad = bearing(centre, from);
      const spanRad = positiveAngle(bearing(centre, to) - fromRad);
      const cutsIn = ({ points }: CornerLeg) =>
        points.some((b, k) => k > 0 && distanceToSegment(points[k - 1], b, centre) < 0.97 * radiusM);
      if (spanRad > 1.25 * Math.PI || cutsIn(back) || cutsIn(ahead)) continue;
      const steps = Math.max(1, Math.ceil(spanRad / maxStepRad));
      const arc = listOf(steps + 1, (step): Point => {
        const ray = { x: centre.x, z: centre.z, headingRad: fromRad + (spanRad * step) / steps };
        const { x, z } = shifted(ray, lerp(distance(centre, from), distance(centre, to), step / steps), 0);
        return { x, z };
      });
      return { arc, backCount: i - 1, aheadCount: j - 1 };
    }
  }
  return undefined;
}
