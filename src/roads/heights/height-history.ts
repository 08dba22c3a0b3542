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

/** Compares `count` control values, of which those of `b` start at `first`. Values that are missing are 0. */
function isWithin(limitM: number, a: Float64Array | undefined, b: Float64Array | undefined, count: number, first = 0) {
  for (let i = 0; i < count; i++) {
    if (Math.abs((a ? a[i] : 0) - (b ? b[first + i] : 0)) * (i & 1 ? ASIDE_M : 1) >= limitM) return false;
  }
  return true;
}

/** Notes the control values of a run, which lie among those of a whole solve. */
export function record(
  history: HeightHistory,
  solve: number,
  values: Float64Array,
  { first, unknowns }: { first: number; unknowns: number },
): void {
  if (isWithin(UNRECORDED_M, history.at(-1)?.controls, values, unknowns, first)) return;
  history.push({ solve, controls: values.slice(first, first + unknowns) });
}

/** Whether a run has gone the same way in two solves of its world. */
export const isStill = (a: HeightHistory, b: HeightHistory) =>
  [...a, ...b].every(({ solve, controls }) =>
    isWithin(STILL_M, controlsAt(a, solve), controlsAt(b, solve), controls.length),
  );
