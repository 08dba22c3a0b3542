import { smoothstep } from '../../../core/geometry/vector.ts';

/** 0 at `from` and 1 at `to`, with no corner at either. */
export const ramp = (value: number, from: number, to: number) => smoothstep((value - from) / (to - from));
