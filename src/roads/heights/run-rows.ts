import { clamp } from '../../core/geometry/vector.ts';
import { type Ground, HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import { designSpeedMps, pullsAt } from '../design-speed.ts';
import type { PlanNode } from '../plan/run-plan.ts';
import type { Run } from '../run.ts';
import { wantedCrossSlope } from './bank.ts';
import type { HeightSystem } from './height-system.ts';
import { pinsOfRun } from './pins.ts';
import { surveyedHeights } from './surveyed.ts';

// Weights are per metre of road, against 1 for the square of its vertical curvature.
const GRADE_WEIGHT = 2;
const BEND_GRADE_WEIGHT = 10;
const CREST_WEIGHT = 2000;
const CROSS_SLOPE_WEIGHT = 6e-4;
const GIVEN_BANK_WEIGHT = 0.2;
const TWIST_WEIGHT = 0.04;
/** A fast road keeps its own bank this much more firmly, so that what joins it does the twisting. */
const FAST_BANK_FIRMNESS = 40;
const TILT_WEIGHT = 30;
const ABOVE_WEIGHT = 0.05;
const COVER_WEIGHT = 2e-5;
/** A bridge or a tunnel all but ignores the ground. */
const STRUCTURE_SHARE = 2e-3;
const PIN_WEIGHT = 1e5;
const SURVEYED_WEIGHT = 1000;
/** Given heights are smoothed over the fourth root of this, so that a break of grade is no bump. */
const SURVEYED_SMOOTHING_M4 = 0.5;

/** A road that must climb by a deck's clearance, and return to the ground over `SETTLE / maxGrade`, keeps its grade. */
const SETTLE_M = 2.1;
/** A road tilts to meet a sloped junction, but by no more than this. */
const MAX_TILT = 0.13;
/** The most that the grade under a wheel may jump where a bend begins. */
const BEND_JUMP = 0.04;
const OVER_WATER_M = 2.5;
const OVER_GROUND_M = 0.15;
const COVER_M = HEADROOM_M + SLAB_M + 0.6;
/** How far inside its portals a tunnel should have dived under the ground. */
const DIVE_M = 25;

/** A vertical curve presses a car into its seat by the square of the speed, so a fast road's count for that much more. */
const stiffnessOf = (speedMps: number) => Math.max(1, speedMps / FAST_MPS) ** 4;

/** What a run wants for itself: to be smooth, near the ground, not too steep, banked as asked, and through its pins. */
export function addRunRows(system: HeightSystem, run: Run, baseAt: (alongM: number) => number, ground?: Ground): void {
  const verticalProfile = system.of(run);
  const { stepM } = verticalProfile;
  const crossSlopeAt = wantedCrossSlope(run);
  const portalsM = portalsOf(run);
  const surveyedAt = surveyedHeights(run);
  let baseBefore = baseAt(0);
  for (let segment = 0; segment < verticalProfile.segments; segment++) {
    const alongM = (segment + 0.5) * stepM;
    const { road } = run.spanAt(alongM);
    const { structure } = road.stored;
    const base = baseAt(alongM);
    const baseAfter = baseAt(alongM + stepM / 2);
    if (surveyedAt(alongM) !== undefined) {
      addSurveyedRows(system, run, alongM, surveyedAt, crossSlopeAt);
      baseBefore = baseAfter;
      continue;
    }
    // Curvature, slope and height weigh 1 : 2/L² : 1/L⁴, which returns to the ground without overshoot.
    const settleM = clamp(SETTLE_M / road.maxGrade, 12, 60);
    const slopeWeight = (2 * stepM) / (settleM * settleM);
    const height = verticalProfile.heightTerms(alongM);
    system.softConstraint(verticalProfile.curveTerms(alongM), 0, stepM * stiffnessOf(road.speedMps));
    if (road.speedMps >= FAST_MPS) {
      const sharpest = pullsAt(run, alongM).vertical / designSpeedMps(run, alongM) ** 2;
      system.bound(verticalProfile.curveTerms(alongM), -sharpest, sharpest, CREST_WEIGHT * stepM);
    }
    const baseGrade = structure ? 0 : (baseAfter - baseBefore) / stepM;
    // Ground that is steeper than a road may be is not worth matching, but a slope between given heights is.
    const wishedGrade = ground ? clamp(baseGrade, -road.maxGrade, road.maxGrade) : baseGrade;
    system.softConstraint(verticalProfile.gradeTerms(alongM), wishedGrade, slopeWeight);
    const heightWeight = (stepM / (settleM * settleM * settleM * settleM)) * (structure ? STRUCTURE_SHARE : 1);
    if (ground && !structure) system.robustConstraint(height, base, heightWeight, ground.maxCutM, ground.maxFillM);
    else system.softConstraint(height, base, heightWeight);
    baseBefore = baseAfter;

    const firmness = road.speedMps >= FAST_MPS ? FAST_BANK_FIRMNESS * stiffnessOf(road.speedMps) : 1;
    for (const knotM of segment === 0 ? [0, stepM] : [alongM + stepM / 2]) {
      const inBend = steepestInBend(run, knotM, stepM);
      const steepest = Math.min(0.96 * road.maxGrade, inBend);
      const weight = (steepest === inBend ? BEND_GRADE_WEIGHT : GRADE_WEIGHT) * stepM;
      system.bound(verticalProfile.gradeTerms(knotM), -steepest, steepest, weight);
      const { slope, isGiven } = crossSlopeAt(knotM);
      system.softConstraint(
        verticalProfile.crossSlopeTerms(knotM),
        slope,
        stepM * firmness * (isGiven ? GIVEN_BANK_WEIGHT : CROSS_SLOPE_WEIGHT),
      );
      system.softConstraint(verticalProfile.twistTerms(knotM), 0, firmness * TWIST_WEIGHT * stepM);
      system.bound(verticalProfile.crossSlopeTerms(knotM), slope - MAX_TILT, slope + MAX_TILT, TILT_WEIGHT * stepM);
    }

    if (!ground) continue;
    if (structure !== 'tunnel') {
      const lowest = lowestOver(ground, run, alongM);
      if (lowest > -Infinity) system.bound(height, lowest, Infinity, ABOVE_WEIGHT * stepM);
    } else if (portalsM.every((portalM) => Math.abs(portalM - alongM) > DIVE_M)) {
      system.bound(height, -Infinity, base - COVER_M, COVER_WEIGHT * stepM);
    }
  }
  for (const { fromM, y, hasGrade } of pinsOfRun(run)) {
    const knotM = (Math.floor(fromM / stepM) + 0.5) * stepM;
    if (!hasGrade || surveyedAt(knotM) === undefined)
      system.softConstraint(verticalProfile.heightTerms(fromM), y, PIN_WEIGHT);
  }
}

/** One vertical curve of a road whose heights are given throughout. It follows those, and heeds no limit. */
function addSurveyedRows(
  system: HeightSystem,
  run: Run,
  middleM: number,
  surveyedAt: (alongM: number) => number | undefined,
  crossSlopeAt: ReturnType<typeof wantedCrossSlope>,
): void {
  const profile = system.of(run);
  const weight = SURVEYED_WEIGHT * profile.stepM;
  system.softConstraint(profile.curveTerms(middleM), 0, weight * SURVEYED_SMOOTHING_M4);
  for (const share of [-0.45, -0.15, 0.15, 0.45]) {
    const alongM = middleM + share * profile.stepM;
    const y = surveyedAt(alongM);
    if (y !== undefined) system.softConstraint(profile.heightTerms(alongM), y, weight / 4);
    system.softConstraint(profile.crossSlopeTerms(alongM), crossSlopeAt(alongM).slope, weight);
    system.softConstraint(profile.twistTerms(alongM), 0, weight * SURVEYED_SMOOTHING_M4);
  }
}

/** The inside of a bend is shorter than the axis, and so steeper. A hairpin must therefore climb gently. */
function steepestInBend(run: Run, alongM: number, withinM: number): number {
  const shortening = run.path.sharpestCurvature(alongM - withinM, alongM + withinM) * (run.farEdgeAt(alongM) - 0.6);
  return (BEND_JUMP * Math.max(0.2, 1 - shortening)) / shortening;
}

/** Roads keep above water, and above ground that cannot be cut. */
function lowestOver(ground: Ground, run: Run, alongM: number): number {
  if (!ground.waterAt && !ground.staysAbove) return -Infinity;
  const { x, z } = run.path.at(alongM);
  const overWater = (ground.waterAt?.(x, z) ?? -Infinity) + OVER_WATER_M;
  if (!ground.staysAbove) return overWater;
  const around = [-4, 0, 4].flatMap((aheadM) =>
    [-1, 0, 1].map((side) => {
      const place = run.poseAt(alongM + aheadM, side * run.edgeAt(alongM, side));
      return ground.heightAt(place.x, place.z);
    }),
  );
  return Math.max(overWater, Math.max(...around) + OVER_GROUND_M);
}

function portalsOf(run: Run): number[] {
  return run.spans.flatMap(({ road, entry, fromM, toM }, i) => {
    const exit = run.spans[i + 1]?.entry ?? (run.isClosed ? run.spans[0].entry : run.arms[1].node);
    const isPortal = (node: PlanNode | undefined) => road.stored.structure === 'tunnel' && node?.isInTunnel === false;
    return [...(isPortal(entry) ? [fromM] : []), ...(isPortal(exit) ? [toM] : [])];
  });
}
