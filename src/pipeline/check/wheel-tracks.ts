import { length2 } from '../../core/geometry/vector.ts';
import { Band } from './band.ts';
import { DRIVABLE } from './drivable.ts';
import { countOf, type PathSteps } from './steps.ts';

/** The car's heading is taken over this many steps behind and ahead. */
const HEADING_STEPS = 2;
export const MOST_LEG_STEPS = 48;
const LEAST_LEG_STEPS = 8;
/** A leg that bows more than this would take in the curbs, and is halved. */
const MOST_BOW_M = 0.25;
const MARGIN_M = 0.01;

/** Some steps of a path, and the band that holds every wheel on them and on the step before. */
export interface TrackLeg {
  from: number;
  to: number;
  band: Band;
  /** Its range among the faces near the path. */
  firstFace: number;
  endFace: number;
}

/** For each step, x and z from the centre line to the right wheel. */
export function wheelShifts(steps: PathSteps): number[] {
  const last = countOf(steps) - 1;
  const shifts = [0, 0];
  for (let i = 1; i < last; i++) {
    const span = Math.min(HEADING_STEPS, i, last - i) * 3;
    const aheadX = steps[i * 3 + span] - steps[i * 3 - span];
    const aheadZ = steps[i * 3 + 2 + span] - steps[i * 3 + 2 - span];
    const scale = DRIVABLE.halfTrackM / (length2(aheadX, aheadZ) || 1);
    shifts.push(-aheadZ * scale, aheadX * scale);
  }
  return shifts;
}

function bandOver(steps: PathSteps, shifts: number[], first: number, last: number): Band {
  const x = steps[first * 3];
  const z = steps[first * 3 + 2];
  const band = new Band(x, z, steps[last * 3] - x, steps[last * 3 + 2] - z);
  for (let i = first; i <= last; i++) {
    band.hold(steps[i * 3] + shifts[i * 2], steps[i * 3 + 2] + shifts[i * 2 + 1], MARGIN_M);
    band.hold(steps[i * 3] - shifts[i * 2], steps[i * 3 + 2] - shifts[i * 2 + 1], MARGIN_M);
  }
  return band;
}

/** The first and last points lie on the road's very edge at an open end; elsewhere the joints cover them. */
export function legsOf(steps: PathSteps, shifts: number[]): TrackLeg[] {
  const end = countOf(steps) - 1;
  const legs: TrackLeg[] = [];
  for (let from = 1, size = MOST_LEG_STEPS; from < end; ) {
    const to = Math.min(from + size, end);
    const band = bandOver(steps, shifts, from - 1, to - 1);
    const isBowed = band.maxAcrossM - band.minAcrossM > 2 * DRIVABLE.halfTrackM + MOST_BOW_M;
    if (isBowed && size >= 2 * LEAST_LEG_STEPS) size /= 2;
    else {
      legs.push({ from, to, band, firstFace: 0, endFace: 0 });
      from = to;
      size = Math.min(2 * size, MOST_LEG_STEPS);
    }
  }
  return legs;
}
