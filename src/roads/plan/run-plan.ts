// The plan of the roads: for each run, where it lies, where its lanes end and how high it is. It is plain data without
// cycles that nobody changes, so it can be compared, posted to a worker, and shared between one build and the next.

import type { PathData } from '../../core/geometry/curves/path.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { ResolvedProfile } from '../../world/document/presets.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Restriction, Road, Via } from '../../world/document/schema/road.ts';
import type { LaidStrip } from '../profile/laid-strips.ts';
import type { Section } from '../profile/section.ts';
import type { Stretch } from '../profile/stretch.ts';
import type { Range } from './ranges.ts';

/** A node, as the runs that meet there know it. */
export interface PlanNode extends Point {
  id: string;
  stored: WorldNode;
  /** How many roads end there. */
  degree: number;
  /** Whether all of them are tunnels. */
  isInTunnel: boolean;
  /** The turn restrictions that begin there. */
  restrictions: readonly Restriction[];
}

/** A road, with all that its profile leaves open settled. */
export interface PlanRoad {
  id: string;
  stored: Road;
  profile: ResolvedProfile;
  speedMps: number;
  maxGrade: number;
  layer: number;
  priority: number;
  /** Whether it is part of a roundabout. */
  isRing: boolean;
}

/** The part of a run that one road makes up. */
export interface Span extends Range {
  road: PlanRoad;
  /** Whether the road points against the run. */
  isReversed: boolean;
  /** The cross-section, seen along the run. */
  section: Section;
  /** The node at `fromM`. A closed run may start in the middle of a road, and has none there. */
  entry?: PlanNode;
  vias: { via: Via; alongM: number }[];
  /** Its sections at places along the run, in order, where it does not keep one. */
  keys?: { alongM: number; section: Section }[];
}

/** One end of a run. */
export interface RunEnd {
  road: PlanRoad;
  node: PlanNode;
  /** Whether this is the road's `to` end. */
  atTo: boolean;
  /** How many lanes run toward the node, and away from it. */
  lanesIn: number;
  lanesOut: number;
  /** Whether this is the first of the node's roads, which stands for the node where only one may. */
  isFirst: boolean;
  /** Where the road slants into a roundabout, the half width to which it narrows at the node. */
  ringHalfWidthM: number;
  /** The id of the junction or cul-de-sac that it enters. */
  junction: string | undefined;
  /** How far from the node the run's lanes end. */
  setbackM: number;
  /** How far from the node turns begin. Between this and `setbackM` lies the pedestrian crossing, if there is one. */
  cornerM: number;
  /**
   * Where its junction is built from stored paths, those that start here. The run then stops just past its mouth, and
   * short of the node.
   */
  links: GivenLink[] | undefined;
  /** Where its node has a piece, the port that it meets. */
  port?: Port;
}

/** Where a road meets a piece. It stands in the middle of an edge of the road's surface, and faces out. */
export interface Port extends Pose {
  name: string;
  y: number;
  /** The rise per metre outward, and to the right. */
  grade: number;
  crossSlope: number;
  /** How far that edge runs straight to the left and to the right. */
  reachesM: [left: number, right: number];
  /** How far the whole piece reaches from its origin. */
  pieceReachM: number;
}

/** The height of the surface under a car, and its rise per metre to the car's right. */
export interface Seat {
  y: number;
  crossSlope: number;
}

/** A stored way through a junction. */
export interface GivenLink {
  fromLane: number;
  /** The id of the road that it leads to. */
  to: string;
  toLane: number;
  path: PathData;
  risesM: readonly number[] | undefined;
  /** Through a piece: the model's own surface, at even steps from end to end. */
  seats?: Seat[];
}

/** A run seen from above. A run is roads joined end to end, from one junction or dead end to the next, or all the way round. */
export interface HorizontalPlan {
  /** The least id of its roads. Runs are always listed in this order. */
  id: string;
  alignment: PathData;
  spans: Span[];
  ends: [RunEnd, RunEnd];
  /** The cross-sections and the transitions between them. They cover the run, in order. */
  stretches: Stretch[];
  /** What lies over lengths of it. The paved ones are in its stretches already. */
  strips: readonly LaidStrip[];
  isClosed: boolean;
  /** Whether it is too short to hold lanes of its own, and lies wholly inside a junction. */
  isInner: boolean;
  /** About how long each of its vertical curves is. */
  knotM: number;
  /** The side of the middle, -1 left or 1 right, whose lanes go the run's way. */
  forwardSide: -1 | 1;
  /** Short boxes that cover its asphalt, so that a run that winds does not take in the blocks beside it. */
  boxes: (Box & Range)[];
}

export type Level = 'ground' | 'deck' | 'tunnel';

export interface LevelRange extends Range {
  level: Level;
}

export interface RunLevels {
  /** They cover the run, in order. */
  ranges: LevelRange[];
  /** The decks and tunnels that its crossings need. */
  needs: LevelRange[];
  /** Where it passes over another road. */
  overRoads: Range[];
}

/** A length of the run with this id. */
export interface PlanReach extends Range {
  run: string;
}

/** A run seen from the side, and how it meets the runs that it touches. */
export interface VerticalPlan {
  /** The control values of its `VerticalProfile`. A level run has only its height. */
  controls: Float64Array;
  levels: RunLevels;
  /** Each pair of reaches touches on one level, and so must lie in one patch. The first is of this run. */
  contacts: PlanReach[][];
  diagnostics: Diagnostic[];
}

export interface RunPlan {
  horizontal: HorizontalPlan;
  vertical?: VerticalPlan;
}

export const byId = (a: { id: string }, b: { id: string }) => Number(a.id > b.id) - Number(a.id < b.id);
