// A lane graph as a driver may use it. A leg is a lane in one direction: twice its index, and 1 more against its traffic.

import { groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { LanePaths, PathPose } from '../../roads/conflicts/lane-paths.ts';
import { type Topology, topologyOf } from '../../roads/conflicts/topology.ts';
import type { Junction, Lane, LaneGraph } from '../../world/built/lanes.ts';
import { checkGraph, type TrafficGraph } from '../traffic/network/check-graph.ts';
import { transposed } from '../traffic/network/lists.ts';
import { Locator } from '../traffic/network/locator.ts';

export const laneOfLeg = (leg: number) => leg >> 1;
export const isBackward = (leg: number) => (leg & 1) === 1;

export class RoadMap {
  readonly graph: LaneGraph;
  readonly topology: Topology;
  readonly previous: number[][];
  readonly paths: LanePaths;
  readonly locator: Locator;
  readonly junctions: Map<string | undefined, Junction>;
  readonly twoWayRoads: Set<string | undefined>;
  /** For each junction, the legs that leave it. */
  readonly #leaving: Map<string | undefined, number[]>;

  constructor(graph: TrafficGraph) {
    this.graph = checkGraph(graph);
    const { lanes, junctions } = this.graph;
    this.topology = topologyOf(lanes);
    this.previous = transposed(this.topology.next);
    this.paths = new LanePaths(lanes, this.topology.joints);
    this.locator = new Locator(this.paths);
    this.junctions = new Map(junctions.map((junction) => [junction.id, junction]));
    const twoWay = junctions.flatMap(({ arms }) => arms.filter(({ incoming, outgoing }) => incoming[0] && outgoing[0]));
    this.twoWayRoads = new Set(twoWay.map(({ road }) => road));
    const legs = lanes.flatMap(({ road }, lane) => (road === undefined ? [] : [2 * lane, 2 * lane + 1]));
    this.#leaving = groupBy(legs, (leg) => this.junctionAfter(leg ^ 1));
  }

  laneOf(leg: number): Lane {
    return this.graph.lanes[laneOfLeg(leg)];
  }

  lengthM(leg: number): number {
    return this.paths.lengthM[laneOfLeg(leg)];
  }

  /** Turns a distance along a lane into one along a leg, or back. */
  along(leg: number, distanceM: number): number {
    return isBackward(leg) ? this.lengthM(leg) - distanceM : distanceM;
  }

  poseAt(leg: number, atM: number): PathPose {
    const pose = this.paths.poseAt(laneOfLeg(leg), this.along(leg, atM), new PathPose());
    if (isBackward(leg)) pose.headingRad += Math.PI;
    return pose;
  }

  /** The legs that start where one ends. */
  onward(leg: number): number[] {
    return (isBackward(leg) ? this.previous : this.topology.next)[laneOfLeg(leg)].map((lane) => 2 * lane + (leg & 1));
  }

  beside(leg: number): number[] {
    const { left, right } = this.laneOf(leg);
    return [left, right].flatMap((id) => this.topology.indexOf.get(id ?? '') ?? []).map((lane) => 2 * lane + (leg & 1));
  }

  junctionAfter(leg: number): string | undefined {
    return this.onward(leg).map((next) => this.laneOf(next).junction)[0];
  }

  /** Every leg that leaves the junction at the end of a road's leg, whatever the law says. */
  across(leg: number): number[] {
    const junction = this.laneOf(leg).road === undefined ? undefined : this.junctionAfter(leg);
    return junction === undefined ? [] : (this.#leaving.get(junction) ?? []);
  }
}

/** One for each graph, which a `Gps` and a `Minimap` share. */
export const roadMapOf = weaklyMemoized((graph: TrafficGraph) => new RoadMap(graph));
