import type { Box } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';

/** A point of a line that passes between nodes. */
export interface GraphSplinePoint extends Point {
  y?: number;
  /** On a bridge or in a tunnel, where the ground is left alone. */
  isOffGround?: boolean;
}

/** A line of a graph. */
export interface GraphSpline {
  /** The same whenever it is asked for, and no other spline of the graph has it. */
  id: string;
  points: GraphSplinePoint[];
  /** The ids of its first and last point. Left out, splines meet where they end at the same place. */
  ends?: [from: string, to: string];
  /** The network is in one piece without it. */
  isLoop?: boolean;
}

/** What a wire of the type `splines` carries. */
export interface Splines {
  /** All that touch a box, each one whole. */
  within(box: Box): GraphSpline[];
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
}
