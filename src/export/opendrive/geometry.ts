import type { Path, Piece } from '../../core/geometry/curves/path.ts';
import { wrapAngle } from '../../core/geometry/vector.ts';
import type { Seat } from '../../roads/plan/run-plan.ts';
import { cubicElements, fitCubics } from './cubics.ts';
import { element } from './element.ts';

const HEIGHT_TOLERANCE_M = 0.005;
const ROLL_TOLERANCE_RAD = 0.002;

/** OpenDRIVE's y is north, and its headings and curvatures turn counter-clockwise from east. */
export function planView({ pieces, startsM }: Path): string {
  const geometries = pieces.map((piece, i) => {
    const { x, z, headingRad, lengthM } = piece;
    const place = { s: startsM[i], x, y: -z, hdg: wrapAngle(Math.PI / 2 - headingRad), length: lengthM };
    return element('geometry', place, [shapeElement(piece)]);
  });
  return element('planView', {}, geometries);
}

/** Readers find the centre of an arc or the origin of a spiral, and lose their precision when that is all but infinitely far. */
function shapeElement({ lengthM, curvature, sharpness }: Piece): string {
  const isSlight = (bend: number) => Math.abs(bend) * lengthM * lengthM < 1e-5;
  const change = sharpness * lengthM;
  if (!isSlight(change)) return element('spiral', { curvStart: -curvature, curvEnd: -(curvature + change) });
  return isSlight(curvature) ? element('line') : element('arc', { curvature: -curvature });
}

/** The elevation and the superelevation of a road that starts at the first knot. */
export function profiles(seatAt: (alongM: number) => Seat, knotsM: readonly number[]): string[] {
  const heights = fitCubics((alongM) => seatAt(alongM).y, knotsM, HEIGHT_TOLERANCE_M);
  const rolls = fitCubics((alongM) => -Math.atan(seatAt(alongM).crossSlope), knotsM, ROLL_TOLERANCE_RAD);
  return [
    element('elevationProfile', {}, cubicElements('elevation', heights, knotsM[0])),
    element('lateralProfile', {}, cubicElements('superelevation', rolls, knotsM[0])),
  ];
}
