import { groupsOf } from '../../../roads/conflicts/topology.ts';
import type { LaneGraph } from '../../../world/built/lanes.ts';
import { entryOf, type Links } from './links.ts';
import { listOf, NONE } from './lists.ts';
import type { ConflictZones } from './zones.ts';

/** The phases of all signals. One controller runs junctions that lie too near each other to hold a queue between. */
export interface Phases {
  /** The phases of controller `c` are `first[c]` up to `first[c + 1]`. */
  first: Int32Array;
  /** The phase of each link, or `NONE` where no signal guards it. */
  ofLink: Int32Array;
  /** The time of amber, which is long enough for a car at the limit to stop or pass. */
  amberS: Float32Array;
  /** The time of all red, which lasts until the last car is across. */
  clearanceS: Float32Array;
}

/** The paths from one arm of a junction with signals. They share a head, so they share a phase. */
interface SignalApproach {
  junction: number;
  incoming: number[];
  paths: number[];
  /** The paths that must not meet those of another green: straight on, or all if none goes straight on. */
  protectedPaths: number[];
  priority: number;
}

const COUPLED_M = 30;
const MIN_AMBER_S = 3;
const MAX_AMBER_S = 5;
const AMBER_BRAKING_MPS2 = 3;
const MIN_CLEARANCE_S = 1;
const MAX_CLEARANCE_S = 4;

export function phasesOf(graph: LaneGraph, indexOf: Map<string, number>, links: Links, zones: ConflictZones): Phases {
  const approaches = approachesOf(graph, indexOf, links);
  const byIncoming = new Map(approaches.flatMap((approach) => approach.incoming.map((link) => [link, approach])));
  const nearAfter = (paths: number[]) =>
    paths
      .flatMap((path) => [...listOf(links.next, path)])
      .flatMap((link) => (links.lengthM[link] < COUPLED_M && byIncoming.get(link)) || []);
  const controllerOf = groupsOf(
    graph.junctions.length,
    approaches.flatMap((from) => nearAfter(from.paths).map((to) => [from.junction, to.junction] as const)),
  );
  const controllers = new Map<number, SignalApproach[][][]>();
  for (const stream of streamsOf(approaches, (from) => nearAfter(from.protectedPaths))) {
    const phases = controllers.get(controllerOf[stream[0].junction]) ?? [];
    controllers.set(controllerOf[stream[0].junction], phases);
    const shared = phases.find((phase) => !phase.some((other) => streamsMeet(stream, other, zones)));
    if (shared) shared.push(stream);
    else phases.push([stream]);
  }

  const phases = [...controllers.values()].flat().map((phase) => phase.flat());
  const ofLink = new Int32Array(links.count).fill(NONE);
  phases.forEach((phase, index) => {
    for (const { paths } of phase) for (const path of paths) ofLink[path] = index;
  });
  const first = [0];
  for (const own of controllers.values()) first.push(first[first.length - 1] + own.length);
  const limitMps = (link: number) => graph.lanes[links.lane[link]].speedMps || 1;
  const longestS = (
    least: number,
    most: number,
    linksOf: (approach: SignalApproach) => number[],
    seconds: (link: number) => number,
  ) => Float32Array.from(phases, (phase) => Math.min(most, Math.max(least, ...phase.flatMap(linksOf).map(seconds))));
  return {
    first: Int32Array.from(first),
    ofLink,
    amberS: longestS(
      MIN_AMBER_S,
      MAX_AMBER_S,
      ({ incoming }) => incoming,
      (link) => 1 + limitMps(link) / (2 * AMBER_BRAKING_MPS2),
    ),
    clearanceS: longestS(
      MIN_CLEARANCE_S,
      MAX_CLEARANCE_S,
      ({ protectedPaths }) => protectedPaths,
      (link) => links.lengthM[link] / limitMps(link),
    ),
  };
}

function approachesOf({ lanes, junctions }: LaneGraph, indexOf: Map<string, number>, links: Links): SignalApproach[] {
  return junctions.flatMap(({ control, arms }, junction) => {
    if (control !== 'signals') return [];
    return arms.flatMap((arm) => {
      const incoming = arm.incoming
        .flatMap((id) => indexOf.get(id) ?? [])
        .map((lane) => links.firstOfLane[lane + 1] - 1);
      const paths = incoming.flatMap((link) => [...listOf(links.next, link)]);
      const straight = paths.filter((path) => lanes[links.lane[path]].turn === 'straight');
      const protectedPaths = straight.length > 0 ? straight : paths;
      return paths.length > 0 ? [{ junction, incoming, paths, protectedPaths, priority: arm.priority }] : [];
    });
  });
}

/** Chains approaches that a car meets one right after the other, so that they turn green together. */
function streamsOf(
  approaches: SignalApproach[],
  onward: (from: SignalApproach) => SignalApproach[],
): SignalApproach[][] {
  const inner = new Set(approaches.flatMap(onward));
  const heads = approaches.toSorted((a, b) => Number(inner.has(a)) - Number(inner.has(b)) || b.priority - a.priority);
  const taken = new Set<SignalApproach>();
  return heads.flatMap((head) => {
    if (taken.has(head)) return [];
    const stream = [head];
    taken.add(head);
    for (const from of stream) {
      for (const to of onward(from)) {
        if (taken.has(to) || stream.some(({ junction }) => junction === to.junction)) continue;
        taken.add(to);
        stream.push(to);
      }
    }
    return [stream];
  });
}

function streamsMeet(a: SignalApproach[], b: SignalApproach[], zones: ConflictZones): boolean {
  const theirs = new Set(b.flatMap((approach) => approach.protectedPaths).map(entryOf));
  const ours = a.flatMap((approach) => approach.protectedPaths).map(entryOf);
  return ours.some((part) =>
    zones.otherPart.subarray(zones.first[part], zones.first[part + 1]).some((other) => theirs.has(other)),
  );
}
