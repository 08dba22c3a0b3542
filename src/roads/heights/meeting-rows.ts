import { between } from '../../core/geometry/polyline.ts';
import { aheadOf, rightOf } from '../../core/geometry/vector.ts';
import { HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import { fastThroughArms } from '../junctions/forks.ts';
import { type Arm, alongArm, middleOf } from '../run.ts';
import type { Quad, QuadPair } from '../surface/quads.ts';
import type { HeightSystem } from './height-system.ts';
import { roundTo } from './height-system.ts';
import { surveyedHeights } from './surveyed.ts';
import { PLANE_REACH_M, type Place, type Tie } from './ties.ts';
import { sumOf, type Terms } from './vertical-profile.ts';

/** From the surface of one road to that of the road above it, with a margin for crown and sidewalks. */
export const CLEARANCE_M = HEADROOM_M + SLAB_M + 0.3;
export const UNKNOWNS_PER_PLANE = 3;

const NODE_WEIGHT = 50;
const MOUTH_WEIGHT = 0.05;
const SLOPE_WEIGHT = 2;
const FAST_FIRMNESS = 500;
const TIE_WEIGHT = 1;
const CLEARANCE_WEIGHT = 2;

/** A plane is rounded to 2 mm in height, and to 0.05% in slope. */
const PLANE_STEPS = { height: 500, slope: 2000 };

/** Ties the arms of a node to one plane. It returns a function that rounds the plane as last solved, and fixes it. */
export function addPlaneRows(system: HeightSystem, arms: readonly Arm[]): () => void {
  const [height, perEast, perSouth] = [system.unknown(), system.unknown(), system.unknown()];
  const slopeToward = (headingRad: number) => sumOf([perEast, Math.sin(headingRad)], [perSouth, -Math.cos(headingRad)]);
  const tie = (a: Terms, b: Terms, weight: number) => system.softConstraint(sumOf([a, 1], [b, -1]), 0, weight);
  // Roads whose heights are given up to their mouths need no plane, but its unknowns must have values.
  const free = arms.filter((arm) => !arm.links || surveyedHeights(arm.run)(alongArm(arm, arm.setbackM)) === undefined);
  if (free.length === 0) for (const terms of [height, perEast, perSouth]) system.softConstraint(terms, 0, 1);
  const fast = fastThroughArms(arms);
  for (const arm of free) {
    const verticalProfile = system.of(arm.run);
    const reachM = arm.node.degree === 1 ? arm.cornerM : Math.min(arm.cornerM, PLANE_REACH_M);
    // A fast road curves on through a junction. It only touches the plane, and firmly, so that it has no break of grade.
    const [placesM, firmness] = fast.includes(arm) ? [[0], FAST_FIRMNESS] : [[0, reachM], 1];
    for (const outM of placesM) {
      const alongM = alongArm(arm, outM);
      const { x, z, headingRad } = arm.run.path.at(alongM);
      const onPlane = sumOf([height, 1], [perEast, x - arm.node.x], [perSouth, z - arm.node.z]);
      tie(verticalProfile.heightTerms(alongM), onPlane, outM === 0 ? firmness * NODE_WEIGHT : MOUTH_WEIGHT);
      tie(verticalProfile.crossSlopeTerms(alongM), slopeToward(headingRad + Math.PI / 2), firmness * SLOPE_WEIGHT);
      if (outM === 0) tie(verticalProfile.gradeTerms(alongM), slopeToward(headingRad), firmness * SLOPE_WEIGHT);
    }
  }
  const [fixHeight, fixEast, fixSouth] = [height, perEast, perSouth].map((terms) => system.fixable(terms));
  return () => {
    fixHeight(arms[0].node.stored.y ?? roundTo(system.valueOf(height), PLANE_STEPS.height));
    fixEast(roundTo(system.valueOf(perEast), PLANE_STEPS.slope));
    fixSouth(roundTo(system.valueOf(perSouth), PLANE_STEPS.slope));
  };
}

/** Makes the two roads of each tie agree in height and slope, midway between their axes. */
export function addTieRows(system: HeightSystem, ties: readonly Tie[]): void {
  for (const [a, b] of ties) {
    const point = between(a.pose, b.pose, 0.5);
    const heightOf = ({ run, alongM, pose }: Place) => {
      const verticalProfile = system.of(run);
      return sumOf(
        [verticalProfile.heightTerms(alongM, rightOf(pose, point)), 1],
        [verticalProfile.gradeTerms(alongM), aheadOf(pose, point)],
      );
    };
    system.softConstraint(sumOf([heightOf(a), 1], [heightOf(b), -1]), 0, TIE_WEIGHT);
    for (const [own, other] of [
      [a, b],
      [b, a],
    ]) {
      const turnRad = own.pose.headingRad - other.pose.headingRad;
      const verticalProfile = system.of(other.run);
      const mismatch = sumOf(
        [system.of(own.run).crossSlopeTerms(own.alongM), 1],
        [verticalProfile.crossSlopeTerms(other.alongM), -Math.cos(turnRad)],
        [verticalProfile.gradeTerms(other.alongM), Math.sin(turnRad)],
      );
      system.softConstraint(mismatch, 0, SLOPE_WEIGHT);
    }
  }
}

/** Keeps the first quad of each pair clear above the second, edge by edge, so that neither gains by tilting. */
export function addClearanceRows(system: HeightSystem, pairs: readonly QuadPair[]): void {
  const edgesOf = (quad: Quad) =>
    [-1, 1].map((side) =>
      system
        .of(quad.run)
        .heightTerms(
          middleOf(quad),
          quad.run.shiftAt(middleOf(quad)) + side * 0.6 * quad.run.halfWidthAt(middleOf(quad)),
        ),
    );
  for (const [upper, lower] of pairs) {
    for (const top of edgesOf(upper)) {
      for (const bottom of edgesOf(lower))
        system.bound(sumOf([top, 1], [bottom, -1]), CLEARANCE_M, Infinity, CLEARANCE_WEIGHT);
    }
  }
}
