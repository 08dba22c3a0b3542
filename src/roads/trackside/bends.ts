// The bends of a circuit, and how fast a racing car comes to each and takes it.

import { listOf } from '../../core/collections/group-by.ts';
import { DEG } from '../../core/geometry/vector.ts';
import { designSpeedMps } from '../design-speed.ts';
import type { Range } from '../plan/ranges.ts';
import type { Run } from '../run.ts';

/** Its distances count the way that cars go, from the run's start or, where they go against it, from its end. */
export interface TrackBend extends Range {
  /** To the driver's right. */
  turnRad: number;
  approachMps: number;
  apexMps: number;
  /** Where it is tightest, and its radius there. */
  apexM: number;
  radiusM: number;
}

/** A bend is tighter than this, and turns at least this far. */
const GENTLEST_RADIUS_M = 260;
const LEAST_TURN_RAD = 16 * DEG;
/** Two bends the same way are one, if no more than this lies between them. */
const JOIN_M = 25;
const STEP_M = 4;
const ACCELERATION_MPS2 = 4;

/** The lengths above are those of a track at full size, and are taken at `scale`. */
export function bendsOf(run: Run, isBackward: boolean, scale: number): TrackBend[] {
  const count = Math.ceil(run.lengthM / (STEP_M * scale));
  const stepM = run.lengthM / count;
  const placeOfM = (i: number) => (isBackward ? run.lengthM - (i + 0.5) * stepM : (i + 0.5) * stepM);
  const curvatures = listOf(count, (i) => (isBackward ? -1 : 1) * run.path.curvatureAt(placeOfM(i)));
  // The speeds of a car that never brakes before it must, and so of one that has lost its brakes.
  const speedsMps = listOf(count, (i) => designSpeedMps(run, placeOfM(i)));
  for (let i = 1; i < (run.isClosed ? 2 : 1) * count; i++) {
    const reachedMps = Math.sqrt(speedsMps[(i - 1) % count] ** 2 + 2 * ACCELERATION_MPS2 * stepM);
    speedsMps[i % count] = Math.min(speedsMps[i % count], reachedMps);
  }

  const isBend = (i: number) => Math.abs(curvatures[i % count]) * scale > 1 / GENTLEST_RADIUS_M;
  // A loop is walked from a place outside its bends, so that the seam cuts none in two.
  const first = run.isClosed
    ? Math.max(
        0,
        curvatures.findIndex((_, i) => !isBend(i)),
      )
    : 0;
  const lookBack = Math.ceil((10 * STEP_M * scale) / stepM);
  const bends: TrackBend[] = [];
  for (let i = first; i < first + count; i++) {
    if (!isBend(i)) continue;
    const [fromM, turnRad, speedMps] = [i * stepM, curvatures[i % count] * stepM, speedsMps[i % count]];
    const radiusM = Math.abs(stepM / turnRad);
    const last = bends.at(-1);
    if (last && last.turnRad * turnRad > 0 && fromM - last.toM < JOIN_M * scale) {
      Object.assign(last, { toM: fromM + stepM, turnRad: last.turnRad + turnRad });
      last.apexMps = Math.min(last.apexMps, speedMps);
      if (radiusM < last.radiusM) Object.assign(last, { apexM: fromM, radiusM });
      continue;
    }
    const before = listOf(
      lookBack,
      (k) => speedsMps[run.isClosed ? (i - k + 2 * count) % count : Math.max(0, i - k)] ?? 0,
    );
    bends.push({
      fromM,
      toM: fromM + stepM,
      turnRad,
      approachMps: Math.max(...before),
      apexMps: speedMps,
      apexM: fromM,
      radiusM,
    });
  }
  return bends.filter(({ turnRad }) => Math.abs(turnRad) > LEAST_TURN_RAD);
}
