// How fast a place is driven, which sets how smooth its heights and its mesh must be.

import type { Run } from './run.ts';

/** The sideways pull that sets the speed of a bend, and the most that a crest or a dip should add to a car's weight. */
const PULLS_MPS2 = { road: { sideways: 4, vertical: 1 }, race: { sideways: 12, vertical: 3 } };
/** A car is still slow this far from a bend. */
const BEND_REACH_M = 10;

/** Whether a place is part of a circuit. */
export const isRacedAt = (run: Run, alongM: number) => run.spanAt(alongM).road.profile.kerbs;

export const pullsAt = (run: Run, alongM: number) => PULLS_MPS2[isRacedAt(run, alongM) ? 'race' : 'road'];

/** The road's speed, or less in a bend. */
export function designSpeedMps(run: Run, alongM: number): number {
  const { speedMps, profile } = run.spanAt(alongM).road;
  const reachM = BEND_REACH_M * profile.scale;
  const curvature = run.path.sharpestCurvature(alongM - reachM, alongM + reachM);
  return Math.min(speedMps, Math.sqrt(pullsAt(run, alongM).sideways / curvature));
}
