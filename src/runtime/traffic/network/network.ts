import { InputError } from '../../../core/input/input-error.ts';
import { followingReachM, type LaneContact } from '../../../roads/conflicts/contacts.ts';
import { LanePaths } from '../../../roads/conflicts/lane-paths.ts';
import { topologyOf } from '../../../roads/conflicts/topology.ts';
import type { Lane, LaneGraph } from '../../../world/built/lanes.ts';
import type { Fleet } from '../vehicles.ts';
import { baysOf } from './bays.ts';
import { contactsOf, type Geometry, keptLanes } from './changes.ts';
import type { ReadGraph } from './check-graph.ts';
import { type Links, linkAt, linksOf } from './links.ts';
import { NONE } from './lists.ts';
import { Locator } from './locator.ts';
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
  readonly walkShapes: Int32Array;
  /** Finds lanes by place. Cars never use it to find each other. */
  readonly locator: Locator;
  /** For each link, the one of the network before that lies just where it does, or `NONE`. */
  readonly linkBefore: Int32Array;
  readonly #geometry: Geometry;
  readonly #contacts: LaneContact[];

  /** What has not changed since `before` is taken from it. */
  constructor({ source, digest, laneShapes, walkShapes }: ReadGraph, fleet: Fleet, before?: TrafficNetwork) {
    [this.source, this.digest, this.walkShapes, this.fleet] = [source, digest, walkShapes, fleet];
    this.sourceIndex = orderByPlace(source.lanes);
    const lanes = Array.from(this.sourceIndex, (index) => source.lanes[index]);
    const graph = { ...source, lanes };
    const topology = topologyOf(lanes);
    const { indexOf, next, joints } = topology;
    const paths = new LanePaths(lanes, joints);
    [this.graph, this.indexOf, this.paths, this.locator] = [graph, indexOf, paths, new Locator(paths)];
    this.followingReachM = followingReachM(fleet.largest);
    this.#geometry = { ...topology, paths, locator: this.locator, shapes: this.sourceIndex.map((i) => laneShapes[i]) };
    const kept = before ? keptLanes(before.#geometry, this.#geometry, fleet.largest) : this.sourceIndex.map(() => NONE);
    // The graph's own conflicts are for one size of car, and leave out lanes of different roads that run too near.
    const contacts = contactsOf(this.#geometry, kept, before ? before.#contacts : [], fleet.largest);
    const links = linksOf(paths.lengthM, next, baysOf(paths.lengthM, next, contacts, keepClear(graph), fleet));
    [this.#contacts, this.links] = [contacts, links];
    this.linkBefore = links.lane.map((lane, link) => (before ? twinOf(links, link, before.links, kept[lane]) : NONE));
    this.zones = zonesOf(contacts, links, lanes);
    this.speeds = speedsOf(links, paths, lanes, before && { speeds: before.speeds, links: this.linkBefore });
    this.roles = rolesOf(graph, indexOf, links, fleet.largest.widthM);
    this.phases = phasesOf(graph, indexOf, links, this.zones);
  }

  /** The index of a lane that the caller names. */
  laneNamed(id: string): number {
    const lane = this.indexOf.get(id);
    if (lane !== undefined) return lane;
    throw new InputError({ cause: `There is no lane ${JSON.stringify(id)}.`, cure: 'Use an id from the lane graph.' });
  }
}

function twinOf(links: Links, link: number, old: Links, oldLane: number): number {
  const twin = oldLane === NONE ? NONE : linkAt(old, oldLane, links.offsetM[link]);
  return old.offsetM[twin] === links.offsetM[link] && old.lengthM[twin] === links.lengthM[link] ? twin : NONE;
}

/** Cars may queue round a cul-de-sac or where lanes come and go, but never inside a junction proper. */
function keepClear({ lanes, junctions }: LaneGraph): boolean[] {
  const kinds = new Map(junctions.map(({ id, kind }) => [id, kind]));
  return lanes.map(({ junction, conflicts }) => {
    const kind = kinds.get(junction ?? '');
    return kind ? kind === 'junction' : Boolean(conflicts?.length);
  });
}
