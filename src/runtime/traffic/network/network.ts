import { InputError } from '../../../core/input/input-error.ts';
import { findContacts, followingReachM } from '../../../roads/conflicts/contacts.ts';
import { LanePaths } from '../../../roads/conflicts/lane-paths.ts';
import { topologyOf } from '../../../roads/conflicts/topology.ts';
import type { Lane, LaneGraph } from '../../../world/built/lanes.ts';
import { LaneIndex } from '../../spatial/lane-index.ts';
import type { Fleet } from '../vehicles.ts';
import { baysOf } from './bays.ts';
import { checkGraph, digestOf, type TrafficGraph } from './check-graph.ts';
import { type Links, linksOf } from './links.ts';
import { type Phases, phasesOf } from './phases.ts';
import { type Roles, rolesOf } from './roles.ts';
import { type Speeds, speedsOf } from './speeds.ts';
import { type ConflictZones, zonesOf } from './zones.ts';

const CELL_M = 64;
const BITS = 15;

/** The indices of lanes along a Z curve through their ends, so that a junction and its approaches come together. */
function orderByPlace(lanes: readonly Lane[]): Int32Array {
  const keys = lanes.map(({ points }) => {
    const [x, , z] = points[points.length - 1];
    const [column, row] = [Math.floor(x / CELL_M), Math.floor(z / CELL_M)];
    let key = 0;
    for (let bit = 0; bit < BITS; bit++)
      key |= (((column >> bit) & 1) << (2 * bit)) | (((row >> bit) & 1) << (2 * bit + 1));
    return key;
  });
  return Int32Array.from(lanes.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
}

/** A lane graph made ready for one fleet. Nothing in it changes while traffic runs. */
export class TrafficNetwork {
  /** The graph as the caller gave it. */
  readonly source: LaneGraph;
  readonly digest: number;
  /** The graph with its lanes in order of place. `sourceIndex` has the index of each in `source`. */
  readonly graph: LaneGraph;
  readonly sourceIndex: Int32Array;
  readonly fleet: Fleet;
  readonly indexOf: Map<string, number>;
  readonly paths: LanePaths;
  readonly links: Links;
  readonly zones: ConflictZones;
  readonly speeds: Speeds;
  readonly roles: Roles;
  readonly phases: Phases;
  readonly followingReachM: number;
  #locator: LaneIndex | undefined;

  constructor(input: TrafficGraph, fleet: Fleet) {
    this.source = checkGraph(input);
    this.digest = digestOf(this.source);
    this.sourceIndex = orderByPlace(this.source.lanes);
    const lanes = Array.from(this.sourceIndex, (index) => this.source.lanes[index]);
    const graph = { ...this.source, lanes };
    const { indexOf, next, joints } = topologyOf(lanes);
    this.graph = graph;
    this.fleet = fleet;
    this.indexOf = indexOf;
    this.followingReachM = followingReachM(fleet.largest);
    this.paths = new LanePaths(lanes, joints);
    // The graph's own conflicts are for one size of car, and leave out lanes of different roads that run too near.
    const contacts = findContacts(this.paths, next, [...lanes.keys()], fleet.largest);
    this.links = linksOf(this.paths.lengthM, next, baysOf(this.paths.lengthM, next, contacts, keepClear(graph), fleet));
    this.zones = zonesOf(contacts, this.links, lanes);
    this.speeds = speedsOf(this.links, this.paths, lanes);
    this.roles = rolesOf(graph, indexOf, this.links, fleet.largest.widthM);
    this.phases = phasesOf(graph, indexOf, this.links, this.zones);
  }

  /** Finds lanes by place. Cars never use it to find each other. */
  get locator(): LaneIndex {
    this.#locator ??= new LaneIndex(this.graph.lanes);
    return this.#locator;
  }

  /** The index of a lane that the caller names. */
  laneNamed(id: string): number {
    const lane = this.indexOf.get(id);
    if (lane !== undefined) return lane;
    throw new InputError({ cause: `There is no lane ${JSON.stringify(id)}.`, cure: 'Use an id from the lane graph.' });
  }
}

/** Cars may queue round a cul-de-sac or where lanes come and go, but never inside a junction proper. */
function keepClear({ lanes, junctions }: LaneGraph): boolean[] {
  const kinds = new Map(junctions.map(({ id, kind }) => [id, kind]));
  return lanes.map(({ junction, conflicts }) => {
    const kind = kinds.get(junction ?? '');
    return kind ? kind === 'junction' : Boolean(conflicts?.length);
  });
}
