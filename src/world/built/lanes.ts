import type { Vec3 } from '../../core/geometry/vector.ts';
import type { SignalPlan } from '../document/schema/node.ts';
import type { Walk } from './walks.ts';

/** How a path through a junction meets another: over which stretch of each two cars could touch. */
export interface Meeting {
  lane: string;
  kind: 'crossing' | 'merging' | 'diverging';
  fromM: number;
  toM: number;
  otherFromM: number;
  otherToM: number;
}

/** A path that a car may follow. It has either `road` or `junction`. */
export interface Lane {
  id: string;
  road?: string;
  /** The id of its junction, which may also be a cul-de-sac, or a joint where lanes come and go. */
  junction?: string;
  widthM: number;
  speedMps: number;
  /** The name of its street. */
  name?: string;
  /** Whom the lane is for, as `bus`, `service` or `private`. A lane for general traffic has none. */
  access?: string;
  /** How much traffic its road has beside others, which have 1. */
  density?: number;
  /** Its centre line in the direction of travel, on the surface, within 2 cm of the true curve. */
  points: Vec3[];
  /** At each point, the rise of the surface per metre to the right. */
  crossSlopes: number[];
  /**
   * From each point to the next, the curvature of the true curve in plan: 1 / radius, positive to the right. A straight
   * lane has none.
   */
  curvatures?: number[];
  /** The width at each point, where via points vary it. */
  widthsM?: number[];
  next: string[];
  /** Neighbours that run the same way, between the same two cross-sections. */
  left?: string;
  right?: string;
  /** Through a junction: which way it goes. `merge` is a lane that ends; `split` is one that begins. */
  turn?: 'left' | 'straight' | 'right' | 'u-turn' | 'merge' | 'split';
  /** The lanes that cross this one or merge with it. */
  conflicts?: string[];
  /** Those of `conflicts` that go first. Of each conflicting pair, exactly one yields. */
  yieldsTo?: string[];
  meets?: Meeting[];
}

/** A road where its lanes enter or leave a junction. */
export interface JunctionArm {
  road: string;
  /** The middle of the carriageway where the lanes end, and the bearing away from the junction. */
  at: Vec3;
  headingRad: number;
  /** Lanes from the driver's left to right. */
  incoming: string[];
  outgoing: string[];
  /** An arm with a lower priority yields to one with a higher. */
  priority: number;
  /** Whether traffic here must wait for a gap when no signal runs. */
  sign?: 'stop' | 'give-way';
}

/** One or more nodes whose lanes are joined as a whole. */
export interface Junction {
  /** The first of its nodes. */
  id: string;
  nodes: string[];
  kind: 'junction' | 'cul-de-sac' | 'transition';
  control: 'priority' | 'all-way-stop' | 'signals' | 'roundabout' | 'none';
  at: Vec3;
  /** The roads that meet here, in clockwise order. */
  arms: JunctionArm[];
  lanes: string[];
  /** How its signals run, where one of its nodes says. */
  signals?: SignalPlan;
}

/** What `lanes.json` holds, and all that traffic needs. */
export interface LaneGraph {
  driveOn: 'right' | 'left';
  lanes: Lane[];
  junctions: Junction[];
  /** Only people need these. */
  walks?: Walk[];
}
