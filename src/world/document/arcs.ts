// A plan as a world file stores it, and back.

import type { Path } from '../../core/geometry/curves/path.ts';
import type { Bend } from '../../core/geometry/curves/spiral.ts';
import { endCurvatureOf } from '../../core/geometry/curves/spiral.ts';
import { DEG, positiveAngle, toDecimals } from '../../core/geometry/vector.ts';
import type { Arcs } from './schema/road.ts';

type StoredPiece = Arcs['pieces'][number];

/** A radius beyond this is stored as straight. */
const STRAIGHT_M = 1e8;

export const bendsOf = (pieces: readonly StoredPiece[]): Bend[] =>
  pieces.map(({ lengthM, turnDeg = 0, fromRadiusM, toRadiusM }) => {
    if ((fromRadiusM ?? toRadiusM) === undefined) return { lengthM, curvature: (turnDeg * DEG) / lengthM };
    const [from, to] = [1 / (fromRadiusM ?? Infinity), 1 / (toRadiusM ?? Infinity)];
    return { lengthM, curvature: from, sharpness: (to - from) / lengthM };
  });

/** Lengths are rounded to `decimals`, and angles to at least five. */
export function arcsOf({ start, pieces }: Path, decimals = 6): Arcs {
  const degreesOf = (angleRad: number) => toDecimals(angleRad / DEG, Math.max(5, decimals));
  const radius = (key: 'fromRadiusM' | 'toRadiusM', curvature: number) =>
    Math.abs(curvature) > 1 / STRAIGHT_M && { [key]: Number((1 / curvature).toPrecision(decimals + 3)) };
  const stored = pieces.map((piece): StoredPiece => {
    const lengthM = toDecimals(piece.lengthM, decimals);
    if (piece.sharpness !== 0)
      return { lengthM, ...radius('fromRadiusM', piece.curvature), ...radius('toRadiusM', endCurvatureOf(piece)) };
    const turnDeg = degreesOf(piece.lengthM * piece.curvature);
    return turnDeg === 0 ? { lengthM } : { lengthM, turnDeg };
  });
  return {
    headingDeg: degreesOf(positiveAngle(start.headingRad)),
    pieces: stored.filter(({ lengthM }) => lengthM > 0),
  };
}
