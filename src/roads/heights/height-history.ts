/**
 * A run's control values through the solves of its world, with an entry for each solve that moved them. A later solve of
 * the runs beside it plays this back, and so goes just as it would have gone with the whole world.
 */
export type HeightHistory = { solve: number; controls: Float64Array }[];

/** A change of cross slope counts as that of height this far from the axis. */
const ASIDE_M = 5;
/** Heights that move by less than this pass nothing on, since each junction takes off well over nine tenths. */
const STILL_M = 0.0002;
/** A solve that moves a run by less than this gets no entry. */
const UNRECORDED_M = 0.00001;

/** Before its first entry, a run lies level at 0. */
export const controlsAt = (history: HeightHistory, solve: number) =>
  history.findLast((entry) => entry.solve <= solve)?.controls;

function isWithin(limitM: number, a: Float64Array | undefined, b: Float64Array | undefined): boolean {
  for (let i = 0; i < (a ?? b ?? []).length; i++) {
    if (Math.abs((a?.[i] ?? 0) - (b?.[i] ?? 0)) * (i % 2 ? ASIDE_M : 1) >= limitM) return false;
  }
  return true;
}

export function record(history: HeightHistory, solve: number, controls: Float64Array): void {
  if (!isWithin(UNRECORDED_M, history.at(-1)?.controls, controls)) history.push({ solve, controls: controls.slice() });
}

/** Whether a run has gone the same way in two solves of its world. */
export const isStill = (a: HeightHistory, b: HeightHistory) =>
  [...a, ...b].every(({ solve }) => isWithin(STILL_M, controlsAt(a, solve), controlsAt(b, solve)));
