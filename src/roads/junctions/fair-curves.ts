import { biarcBends, cornerArcBends } from '../../core/geometry/curves/biarc.ts';
import { keepsRadius } from '../../core/geometry/curves/connect.ts';
import { NO_LENGTH_M, Path } from '../../core/geometry/curves/path.ts';
import type { Bend } from '../../core/geometry/curves/spiral.ts';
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

/** The least radius of some bends, or 0 if they are too tight, loop, or run far out. */
function fairRadiusM(bends: readonly Bend[] | undefined, chordM: number): number {
  if (!bends) return 0;
  let sharpest = 0;
  let turnRad = 0;
  let totalM = 0;
  for (const { lengthM, curvature } of bends) {
    if (!(lengthM > NO_LENGTH_M)) continue;
    sharpest = Math.max(sharpest, Math.abs(curvature));
    turnRad += Math.abs(curvature) * lengthM;
    totalM += lengthM;
  }
  const minRadiusM = 1 / sharpest;
  const isFair = keepsRadius({ minRadiusM }, TIGHTEST_LANE_RADIUS_M) && turnRad < 230 * DEG && totalM < 2.5 * chordM;
  return isFair ? minRadiusM : 0;
}

/** A single arc by choice, or a biarc; nothing if neither is fair. */
export function fairCurve(from: Pose, to: Pose): Path | undefined {
  const single = cornerArcBends(from, to);
  const double = biarcBends(from, to);
  const singleM = fairRadiusM(single, distance(from, to));
  const doubleM = fairRadiusM(double, distance(from, to));
  const bends = doubleM > 1.3 * singleM ? double : singleM > 0 ? single : undefined;
  return bends && new Path(from, bends);
}

/** The last curve of a chain, and the cost of the whole. */
interface Link {
  curve: Path;
  before: Link | undefined;
  cost: number;
}

/**
 * Of all chains of fair curves from the first pose to the last, the one that costs least. `costOf` may give up, with any
 * greater answer, once a curve costs more than `limit`.
 */
export function cheapestChain(poses: Pose[], costOf: (curve: Path, limit: number) => number): Path[] | undefined {
  const best = poses.map((): Link | undefined => undefined);
  for (let from = 0; from < poses.length; from++) {
    const before = best[from];
    const spent = from === 0 ? 0 : (before?.cost ?? Infinity);
    for (let to = from + 1; to < poses.length && to <= from + SEARCH_AHEAD; to++) {
      const leastCost = best[to]?.cost ?? Infinity;
      const curve = spent < leastCost ? fairCurve(poses[from], poses[to]) : undefined;
      const cost = curve ? spent + costOf(curve, leastCost - spent) : Infinity;
      if (curve && cost < leastCost) best[to] = { curve, before, cost };
    }
  }
  const curves: Path[] = [];
  for (let link = best.at(-1); link; link = link.before) curves.unshift(link.curve);
  return curves.length > 0 ? curves : undefined;
}
