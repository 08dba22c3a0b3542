import type { Point } from '../../core/geometry/vector.ts';

/** Float32 places a point this far from the origin to half a millimetre. */
export const ORIGIN_STEP_M = 8192;
/** More than half a step, so that it does not move back and forth. */
const MOVES_AT_M = 0.6 * ORIGIN_STEP_M;

const onStep = (value: number) => Math.round(value / ORIGIN_STEP_M) * ORIGIN_STEP_M + 0;

/** The floating origin for a place: the last one, for as long as that will do. */
export const originFor = ({ x, z }: Point, last: Point): Point =>
  Math.max(Math.abs(x - last.x), Math.abs(z - last.z)) > MOVES_AT_M ? { x: onStep(x), z: onStep(z) } : last;
