// A track that is given by its two edges, which need have no points in common, nor run the same way.

import { between, nearestShare } from '../../core/geometry/polyline.ts';
import { bearing, clamp, DEG, distance, lerp, rightOf } from '../../core/geometry/vector.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { MAX_BANK_DEG } from '../../world/document/limits.ts';
import { SegmentIndex } from '../network/segments.ts';
import { withoutRepeats } from './jitter.ts';
import { closedIfNear, type Lap, type TrackPoint } from './lap.ts';

const WIDEST_TRACK_M = 60;
/** An edge runs beside the other, and does not cross it on a bridge, where their headings have at least this cosine. */
const ALONGSIDE = 0.5;
/** Two points that a file pairs are a cross-section, unless they lie more aslant of the track than this. */
const MOST_ASLANT_RAD = 25 * DEG;

/** Whether the edges have their points side by side. */
function areInRows(own: Lap, other: Lap): boolean {
  if (own.points.length !== other.points.length) return false;
  return own.points.every((point, i) => {
    const alongRad = bearing(own.points[Math.max(0, i - 1)], own.points[Math.min(own.points.length - 1, i + 1)]);
    return Math.abs(Math.cos(bearing(point, other.points[i]) - alongRad)) < Math.sin(MOST_ASLANT_RAD);
  });
}

/**
 * The centre line between two edges, with its widths and its bank, in the order of the first. It is undefined unless the
 * second runs beside the first all the way, and always on the same side.
 */
export function betweenEdges(first: readonly TrackPoint[], second: readonly TrackPoint[]): TrackPoint[] | undefined {
  const [own, other] = [first, second].map((points) => closedIfNear(withoutRepeats(points)));
  if (Math.min(own.points.length, other.points.length) < 3) return undefined;
  const index = new SegmentIndex<TrackPoint, Lap>([other]);
  // The second edge may bend where the first has no point.
  const stepM = Math.max(own.lengthM / other.points.length, own.lengthM / own.points.length / 8);
  const pairs = subdivided(own.alongM, 1.5 * stepM).map((atM) => {
    const point = own.at(atM);
    const pose = { ...point, headingRad: bearing(own.at(atM - stepM), own.at(atM + stepM)) };
    let best: { atM: number; awayM: number } | undefined;
    for (let reachM = WIDEST_TRACK_M / 64; !best && reachM <= WIDEST_TRACK_M; reachM *= 2) {
      for (const { a, b, index: i } of index.near(point, reachM)) {
        const share = nearestShare(a, b, point);
        const awayM = distance(between(a, b, share), point);
        if (awayM > (best?.awayM ?? reachM) || Math.abs(Math.cos(bearing(a, b) - pose.headingRad)) < ALONGSIDE)
          continue;
        best = { atM: lerp(other.alongM[i], other.alongM[i + 1], share), awayM };
      }
    }
    const facing = best && other.at(best.atM);
    return facing && { point, facing, side: Math.sign(rightOf(pose, facing)) };
  });
  if (!pairs.every((pair) => pair !== undefined) || pairs.some(({ side }) => side !== pairs[0].side)) return undefined;
  const { side } = pairs[0];
  const rows = areInRows(own, other) ? own.points.map((point, i) => ({ point, facing: other.points[i] })) : pairs;
  return rows.map(({ point, facing }) => {
    const widthM = distance(point, facing);
    const middle = { ...between(point, facing, 0.5), widthM };
    if (point.y === undefined || facing.y === undefined) return middle;
    const bankDeg = clamp(Math.atan((side * (point.y - facing.y)) / widthM) / DEG, -MAX_BANK_DEG, MAX_BANK_DEG);
    return { ...middle, y: (point.y + facing.y) / 2, bankDeg };
  });
}
