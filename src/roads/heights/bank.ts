import type { Path } from '../../core/geometry/curves/path.ts';
import { clamp, DEG, wrapAngle } from '../../core/geometry/vector.ts';
import type { Span } from '../plan/run-plan.ts';
import type { Run } from '../run.ts';

const GRAVITY_MPS2 = 9.81;
const MAX_AUTO_SLOPE = 0.07;
/** The share of a bend's pull that the bank takes; the tyres take the rest. */
const BANKED_SHARE = 0.3;
/** Bends are judged over this length, so that the bank sets in before them. */
const RUNOFF_M = 40;

/** Positive banks raise the left edge, and cross slopes rise to the right. */
const slopeOf = (bankDeg: number, span: Span) => Math.tan(bankDeg * DEG) * (span.isReversed ? 1 : -1);

const isAuto = ({ road }: Span) => (road.stored.bankDeg ?? (road.profile.autoBank ? 'auto' : 0)) === 'auto';

export const isBanked = (run: Run) =>
  run.spans.some(
    (span) =>
      (isAuto(span) ? run.path.minRadiusM < Infinity : span.road.stored.bankDeg) ||
      span.vias.some(({ via }) => via.bankDeg),
  );

/** Where spirals lead into the bends, the bank grows with the curvature, and is whole where the bend is. */
function easedSlope(path: Path, alongM: number, speedMps: number): number {
  const sharpest = path.sharpestCurvature(alongM - 2 * RUNOFF_M, alongM + 2 * RUNOFF_M);
  const slopePerCurvature = Math.min((BANKED_SHARE * speedMps ** 2) / GRAVITY_MPS2, MAX_AUTO_SLOPE / sharpest);
  return -slopePerCurvature * path.curvatureAt(clamp(alongM, 0, path.lengthM));
}

/** The cross slope wanted along a run, and whether the world gives it outright. */
export function wantedCrossSlope(run: Run): (alongM: number) => { slope: number; isGiven: boolean } {
  const ofRoad = (span: Span) =>
    typeof span.road.stored.bankDeg === 'number' ? slopeOf(span.road.stored.bankDeg, span) : 0;
  const ofVias = run.viaCurve(
    ({ bankDeg }, span) => (bankDeg === undefined ? undefined : slopeOf(bankDeg, span)),
    ofRoad,
  );
  const hasSpirals = run.path.pieces.some(({ sharpness }) => sharpness !== 0);
  return (alongM) => {
    const span = run.spanAt(alongM);
    if (ofVias && span.vias.some(({ via }) => via.bankDeg !== undefined))
      return { slope: ofVias(alongM), isGiven: true };
    if (!isAuto(span)) return { slope: ofRoad(span), isGiven: ofRoad(span) !== 0 };
    if (hasSpirals) return { slope: easedSlope(run.path, alongM, span.road.speedMps), isGiven: false };
    const turnRad = run.path.at(alongM + RUNOFF_M / 2).headingRad - run.path.at(alongM - RUNOFF_M / 2).headingRad;
    const pull = (span.road.speedMps ** 2 * wrapAngle(turnRad)) / RUNOFF_M / GRAVITY_MPS2;
    return { slope: clamp(-BANKED_SHARE * pull, -MAX_AUTO_SLOPE, MAX_AUTO_SLOPE), isGiven: false };
  };
}
