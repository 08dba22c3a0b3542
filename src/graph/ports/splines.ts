import type { Box } from '../../geometry/loops.ts';
import type { Point } from '../../geometry/vector.ts';

export interface GraphSpline {
  /** The same whenever it is asked for, and no other spline of the graph has it. */
  id: string;
  points: (Point & { y?: number })[];
}

export interface Splines {
  /** All that touch a box, each one whole. */
  within(box: Box): GraphSpline[];
}
