import type { Box } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';

/** One of the points that pass between nodes. */
export interface GraphPoint extends Point {
  /** The same whenever it is asked for, and no other point of the graph has it. */
  id: string;
  /** 32 random bits of its own. */
  hash: number;
  /** Known once it is dropped onto the terrain, or given by hand. */
  y?: number;
  /** Of the row that it stands in, if it does. */
  headingRad?: number;
}

/** Points that a node gives, which may go on without end. */
export interface Points {
  /** Those in a box, without its east and south edges. Any two keep their order in every box that holds both. */
  within(box: Box): GraphPoint[];
  /** Where they all are, if they do not go on without end. */
  extent?: Box;
  /** Of the lattice that they were scattered on, if they were. */
  spacingM?: number;
}
