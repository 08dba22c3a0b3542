import { aheadOf, distance, lerp, type Pose, rightOf, shifted, wrapAngle } from '../vector.ts';
import { Path } from './path.ts';
import { type Bend, spiralBetween } from './spiral.ts';

const PROBE_STEP_M = 2;
const LEAST_PROBES = 6;
const SHORTEST_M = 0.5;
/** A line or an arc that misses by less than this stands for the spiral. The next piece makes up for it. */
const PLAIN = { offM: 2e-4, offRad: 2e-5 };

/**
 * Lines, arcs and spirals within `toleranceM` of a smooth curve, from its first knot to its last. Where the curve is
 * itself one of those from knot to knot, it comes out as that one piece. Elsewhere the length is halved until it fits.
 */
export function followCurve(poseAt: (alongM: number) => Pose, knotsM: readonly number[], toleranceM: number): Path {
  const start = poseAt(knotsM[0]);
  const bends: Bend[] = [];
  let reached = start;
  const cover = (fromM: number, toM: number) => {
    const bend = bendBetween(reached, poseAt(toM));
    const path = new Path(reached, bend ? [bend] : []);
    if (toM - fromM < 2 * SHORTEST_M || (bend && follows(path, poseAt, fromM, toM, toleranceM))) {
      bends.push(...path.pieces);
      reached = path.end;
      return;
    }
    cover(fromM, (fromM + toM) / 2);
    cover((fromM + toM) / 2, toM);
  };
  for (let i = 1; i < knotsM.length; i++) cover(knotsM[i - 1], knotsM[i]);
  return new Path(start, bends);
}

/** The plainest piece from one pose to another. */
export function bendBetween(from: Pose, to: Pose): Bend | undefined {
  const spiral = spiralBetween(from, to);
  if (!spiral) return undefined;
  const [aheadM, rightM] = [aheadOf(from, to), rightOf(from, to)];
  const turnRad = wrapAngle(to.headingRad - from.headingRad);
  if (aheadM > 0 && Math.abs(rightM) < PLAIN.offM && Math.abs(turnRad) < PLAIN.offRad)
    return { lengthM: aheadM, curvature: 0 };
  // An arc to the same place ends on a heading that is off by a third of what the spiral's sharpness adds.
  if (Math.abs(spiral.sharpness ?? 0) * spiral.lengthM ** 2 > 6 * PLAIN.offRad) return spiral;
  return { lengthM: spiral.lengthM, curvature: (2 * rightM) / distance(from, to) ** 2 };
}

function follows(
  path: Path,
  poseAt: (alongM: number) => Pose,
  fromM: number,
  toM: number,
  toleranceM: number,
): boolean {
  const probes = Math.max(LEAST_PROBES, Math.ceil((toM - fromM) / PROBE_STEP_M));
  for (let probe = 1; probe < probes; probe++) {
    const point = poseAt(lerp(fromM, toM, probe / probes));
    if (distance(path.at(path.nearest(point)), point) > toleranceM) return false;
  }
  return true;
}

/** The parallel of a path, which must stay outside the centre of every bend. That of a spiral is no spiral, so it is fitted. */
export const parallelOf = (path: Path, rightM: number, toleranceM = 0.002): Path =>
  followCurve((alongM) => shifted(path.at(alongM), 0, rightM), [...path.startsM, path.lengthM], toleranceM);
