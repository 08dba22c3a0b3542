import { smoothstep } from '../../../core/geometry/vector.ts';

/** A smoothstep that is 0 at `from` and 1 at `to`. */
export const ramp = (value: number, from: number, to: number) => smoothstep((value - from) / (to - from));
