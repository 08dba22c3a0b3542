import { biarc, cornerArc } from '../../core/geometry/curves/biarc.ts';
import { keepsRadius } from '../../core/geometry/curves/connect.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { DEG, distance, type Pose } from '../../core/geometry/vector.ts';
import { TIGHTEST_LANE_RADIUS_M } from '../alignment/radius.ts';

const MOST_SKIPPED = 2;
/** In a search of all chains, how many poses ahead a curve may end. */
const SEARCH_AHEAD = 10;

/** Fair curves from the first pose to the last, past as few of the others as need be. */
export function fairChain(poses: Pose[]): Path[] | undefined {
  const deadEnds = new Set<number>();
  const onFrom = (from: number): Path[] | undefined => {
    if (from === poses.length - 1) return [];
    for (let to = from + 1; to < poses.length && to <= from + MOST_SKIPPED + 1; to++) {
      const curve = deadEnds.has(to) ? undefined : fairCurve(poses[from], poses[to]);
      const rest = curve && onFrom(to);
      if (curve && rest) return [curve, ...rest];
    }
    deadEnds.add(from);
    return undefined;
  };
  return onFrom(0);
}

/** A single arc by choice, or a biarc; nothing if both are too tight, loop, or run far out. */
export function fairCurve(from: Pose, to: Pose): Path | undefined {
  const isFair = (path: Path | undefined): path is Path =>
    path !== undefined &&
    keepsRadius(path, TIGHTEST_LANE_RADIUS_M) &&
    path.totalTurnRad < 230 * DEG &&
    path.lengthM < 2.5 * distance(from, to);
  const [single, double] = [cornerArc(from, to), biarc(from, to)];
  if (isFair(single) && !(isFair(double) && double.minRadiusM > 1.3 * single.minRadiusM)) return single;
  return isFair(double) ? double : undefined;
}

/** Of all chains of fair curves from the first pose to the last, the one that costs least. */
export function cheapestChain(poses: Pose[], costOf: (curve: Path) => number): Path[] | undefined {
  const best: ({ curves: Path[]; cost: number } | undefined)[] = [{ curves: [], cost: 0 }];
  for (const [from, pose] of poses.entries()) {
    const here = best[from];
    for (let to = from + 1; here && to < poses.length && to <= from + SEARCH_AHEAD; to++) {
      const leastCost = best[to]?.cost ?? Infinity;
      const curve = here.cost < leastCost ? fairCurve(pose, poses[to]) : undefined;
      const cost = curve ? here.cost + costOf(curve) : Infinity;
      if (curve && cost < leastCost) best[to] = { curves: [...here.curves, curve], cost };
    }
  }
  return best[poses.length - 1]?.curves;
}
