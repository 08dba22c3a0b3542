// Between two via points that each give a height and a grade, a road's heights are given throughout, as a survey gives them.

import { flattened } from '../../core/collections/group-by.ts';
import { lerp, smoothstep } from '../../core/geometry/vector.ts';
import { covering } from '../plan/ranges.ts';
import type { Run } from '../run.ts';
import { subdivided } from '../surface/stations.ts';
import { wantedCrossSlope } from './bank.ts';
import { KNOT_M } from './vertical-profile.ts';

/** A curve holds this far past its last point, which covers what a junction takes beyond a mouth. */
const OVERRUN_M = 1;
const SHORTEST_KNOT_M = 2;
/** A quadratic spline misses a curve by up to a twentieth of the third differences at its knots, so this is 1 cm. */
const MOST_THIRD_DIFFERENCE_M = 0.2;
/** A change of cross slope counts as that of height this far from the axis. */
const ASIDE_M = 8;

/** A height, and the rise over run there. */
export interface GradedPoint {
  atM: number;
  y: number;
  grade: number;
}

/** The cubic between two points (Hermite's), which goes on straight beyond them. */
export function heightBetween(from: GradedPoint, to: GradedPoint, alongM: number): number {
  if (alongM <= from.atM) return from.y + from.grade * (alongM - from.atM);
  if (alongM >= to.atM) return to.y + to.grade * (alongM - to.atM);
  const lengthM = to.atM - from.atM;
  const t = (alongM - from.atM) / lengthM;
  return lerp(from.y, to.y, smoothstep(t)) + lengthM * t * (1 - t) * (from.grade * (1 - t) - to.grade * t);
}

/** The given height of a run's axis, where there is one. */
export function surveyedHeights({ spans }: Pick<Run, 'spans'>): (alongM: number) => number | undefined {
  const curves = flattened(spans, ({ vias, isReversed }) => {
    const points = flattened(vias, ({ via: { y, grade }, alongM }) =>
      y === undefined ? [] : [grade === undefined ? undefined : { atM: alongM, y, grade: isReversed ? -grade : grade }],
    );
    return points.flatMap((from, i) => {
      const to = points[i + 1];
      return from && to ? { fromM: from.atM, from, to } : [];
    });
  });
  if (curves.length === 0) return () => undefined;
  return (alongM) => {
    const { from, to } = covering(curves, alongM);
    return alongM < from.atM - OVERRUN_M || alongM > to.atM + OVERRUN_M ? undefined : heightBetween(from, to, alongM);
  };
}

/** The longest vertical curves that can follow a run's given heights and bank. */
export function knotOf(run: Run): number {
  if (!run.spans.some(({ vias }) => vias.some(({ via }) => via.grade !== undefined))) return KNOT_M;
  const [heightAt, crossSlopeAt] = [surveyedHeights(run), wantedCrossSlope(run)];
  const isFollowed = (knotM: number) => {
    // Both are NaN where no height is given, which passes the test.
    const placesM = subdivided([0, run.lengthM], Math.min(knotM, run.lengthM / 3));
    const heights = placesM.map((alongM) => heightAt(alongM) ?? NaN);
    const tilts = placesM.map((alongM, i) => ASIDE_M * crossSlopeAt(alongM).slope + 0 * heights[i]);
    return [heights, tilts].every(
      (v) => !v.some((_, i) => Math.abs(v[i + 3] - 3 * v[i + 2] + 3 * v[i + 1] - v[i]) > MOST_THIRD_DIFFERENCE_M),
    );
  };
  let knotM = KNOT_M;
  while (knotM > SHORTEST_KNOT_M && !isFollowed(knotM)) knotM /= 2;
  return knotM;
}
