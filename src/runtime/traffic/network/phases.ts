import { lastAtOrBefore } from '../../../core/collections/bisect.ts';
import { append } from '../../../core/collections/group-by.ts';
import { groupsOf } from '../../../roads/conflicts/topology.ts';
import type { LaneGraph } from '../../../world/built/lanes.ts';
import type { SignalPlan } from '../../../world/document/schema/node.ts';
import { entryOf, type Links } from './links.ts';
import { listOf, NONE } from './lists.ts';
import type { ConflictZones } from './zones.ts';

/** The phases of all signals. One controller runs junctions that lie too near each other to hold a queue between. */
export interface Phases {
  /** The phases of controller `c` are `first[c]` up to `first[c + 1]`. */
  first: Int32Array;
  /** The first phase of each link, or `NONE` where no signal guards it. */
  ofLink: Int32Array;
  /** The further phases of the links that a plan by hand lists more than once. */
  alsoIn: Map<number, number[]>;
  /** `turns` has only turns across oncoming traffic. `people` has no cars. */
  kinds: ('cars' | 'turns' | 'people')[];
  /** The green time of a phase of a plan by hand; 0 where it follows the traffic. */
  fixedS: Float32Array;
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
  road: string;
  /** Whether these are the lanes of an arm that only turn across oncoming traffic. */
  isTurning: boolean;
}

interface Phase {
  approaches: SignalApproach[];
  fixedS: number;
}

const COUPLED_M = 30;
const MIN_AMBER_S = 3;
const MAX_AMBER_S = 5;
const AMBER_BRAKING_MPS2 = 3;
const MIN_CLEARANCE_S = 1;
const MAX_CLEARANCE_S = 4;
/** The green time of what a plan by hand forgets, so that nobody waits for ever. */
const FORGOTTEN_S = 10;

/** All the phases of the controller that has one. */
export function phasesBeside({ first }: Phases, phase: number): number[] {
  const controller = lastAtOrBefore(first, phase);
  return Array.from({ length: first[controller + 1] - first[controller] }, (_, i) => first[controller] + i);
}

/** Gives the phase that an old one has become, or `NONE` if its controller has changed. */
export function samePhases(old: Phases, own: Phases, sameLinks: Int32Array): (phase: number) => number {
  return (phase) => {
    const beside = phasesBeside(old, phase);
    const link = old.ofLink.indexOf(beside[0]);
    const first = own.ofLink[sameLinks[link]] ?? NONE;
    const now = first === NONE ? [] : phasesBeside(own, first);
    return now[0] === first && now.length === beside.length ? now[phase - beside[0]] : NONE;
  };
}

export const isGreenIn = ({ ofLink, alsoIn }: Phases, link: number, phase: number) =>
  ofLink[link] === phase || (alsoIn.get(link)?.includes(phase) ?? false);

/** The phases of a plan by hand, and then those of the usual ones that have a path which it leaves out. */
function byHand(
  plan: NonNullable<SignalPlan['phases']>,
  usual: Phase[],
  turnOf: (path: number) => string | undefined,
): Phase[] {
  const only = (approaches: SignalApproach[], has: (path: number, approach: SignalApproach) => boolean) =>
    approaches
      .map((own) => ({ ...own, paths: own.paths.filter((path) => has(path, own)) }))
      .filter(({ paths }) => paths.length > 0);
  const all = usual.flatMap(({ approaches }) => approaches);
  const given = plan.map(({ go, greenS }) => ({
    approaches: only(all, (path, { road }) =>
      go.some((own) => own.road === road && (own.turns?.some((turn) => turn === turnOf(path)) ?? true)),
    ),
    fixedS: greenS,
  }));
  const listed = new Set(given.flatMap(({ approaches }) => approaches.flatMap(({ paths }) => paths)));
  const rest = usual.map(({ approaches }) => ({
    approaches: only(approaches, (path) => !listed.has(path)),
    fixedS: FORGOTTEN_S,
  }));
  return [...given, ...rest.filter(({ approaches }) => approaches.length > 0)];
}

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
    const isKin = ([first]: SignalApproach[][]) => first[0].isTurning === stream[0].isTurning;
    const shared = phases.find((phase) => isKin(phase) && !phase.some((other) => streamsMeet(stream, other, zones)));
    if (shared) shared.push(stream);
    else phases.push([stream]);
  }

  const plans = [...controllers.values()].map((own): Phase[] => {
    const usual = own.map((streams) => ({ approaches: streams.flat(), fixedS: 0 }));
    const asked = own.flat(2).flatMap(({ junction }) => graph.junctions[junction].signals ?? []);
    const given = asked.find(({ phases }) => phases)?.phases;
    if (given) return byHand(given, usual, (path) => graph.lanes[links.lane[path]].turn);
    return asked.some(({ pedestrianPhase }) => pedestrianPhase) ? [...usual, { approaches: [], fixedS: 0 }] : usual;
  });
  const phases = plans.flat().map((phase) => phase.approaches);
  const [ofLink, alsoIn] = [new Int32Array(links.count).fill(NONE), new Map<number, number[]>()];
  phases.forEach((phase, index) => {
    for (const path of phase.flatMap(({ paths }) => paths)) {
      if (ofLink[path] === NONE) ofLink[path] = index;
      else append(alsoIn, path, index);
    }
  });
  const first = [0];
  for (const own of plans) first.push(first[first.length - 1] + own.length);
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
    alsoIn,
    kinds: phases.map((own) =>
      own.length === 0 ? 'people' : own.every(({ isTurning }) => isTurning) ? 'turns' : 'cars',
    ),
    fixedS: Float32Array.from(plans.flat(), ({ fixedS }) => fixedS),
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

function approachesOf(
  { driveOn, lanes, junctions }: LaneGraph,
  indexOf: Map<string, number>,
  links: Links,
): SignalApproach[] {
  const turnOf = (path: number) => lanes[links.lane[path]].turn;
  const crossesOncoming = (path: number) =>
    turnOf(path) === 'u-turn' || turnOf(path) === (driveOn === 'right' ? 'left' : 'right');
  return junctions.flatMap(({ control, arms, signals }, junction) => {
    if (control !== 'signals') return [];
    return arms.flatMap(({ road, priority, ...arm }) => {
      const all = arm.incoming.flatMap((id) => indexOf.get(id) ?? []).map((lane) => links.firstOfLane[lane + 1] - 1);
      const turning = signals?.protectedTurns
        ? all.filter((link) => listOf(links.next, link).every(crossesOncoming))
        : [];
      return [all.filter((link) => !turning.includes(link)), turning].flatMap((incoming) => {
        const paths = incoming.flatMap((link) => [...listOf(links.next, link)]);
        const straight = paths.filter((path) => turnOf(path) === 'straight');
        const protectedPaths = straight.length > 0 ? straight : paths;
        return paths.length > 0
          ? [{ junction, incoming, paths, protectedPaths, priority, road, isTurning: incoming === turning }]
          : [];
      });
    });
  });
}

/** Chains approaches that a car meets one right after the other, so that they turn green together. */
function streamsOf(
  approaches: SignalApproach[],
  onward: (from: SignalApproach) => SignalApproach[],
): SignalApproach[][] {
  const inner = new Set(approaches.flatMap(onward));
  const heads = approaches.toSorted(
    (a, b) =>
      Number(a.isTurning) - Number(b.isTurning) ||
      Number(inner.has(a)) - Number(inner.has(b)) ||
      b.priority - a.priority,
  );
  const taken = new Set<SignalApproach>();
  return heads.flatMap((head) => {
    if (taken.has(head)) return [];
    const stream = [head];
    taken.add(head);
    for (const from of stream) {
      for (const to of onward(from)) {
        if (taken.has(to) || to.isTurning || stream.some(({ junction }) => junction === to.junction)) continue;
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
