import type { Vec3 } from '../../core/geometry/vector.ts';

/** A path for people, which is walked both ways. */
export interface Walk {
  id: string;
  kind: 'sidewalk' | 'crossing' | 'footway' | 'steps';
  widthM: number;
  /** Its middle line, on the surface. */
  points: Vec3[];
  /** The walks that have an end at an end of this one. */
  joins: string[];
  /** Of a crossing at a junction: that junction, and the road that it crosses. */
  junction?: string;
  road?: string;
  /** Whether a crossing is painted. */
  isMarked?: boolean;
  /** Of the walk whose first point is at a door: the building. */
  building?: string;
}

/** Where a walk should run, before it is fitted to what stands there. Lines that are joined share their very ends. */
export interface WalkLine extends Omit<Walk, 'joins'> {
  /** How far from these heights the surface may lie. */
  slackM: number;
  /** Whether it is on a deck or in a tunnel. */
  isOffGround?: boolean;
}
