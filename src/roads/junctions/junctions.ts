import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { groupBy } from '../../core/collections/group-by.ts';
import { lerp, positiveAngle } from '../../core/geometry/vector.ts';
import { controlOf } from '../lanes/control.ts';
import type { NetworkNode } from '../network.ts';
import { layStretches } from '../profile/transitions.ts';
import { type Arm, armReach, farArm, ownLengthM, type Reach, type Run } from '../run.ts';
import { armBearing } from './corners.ts';
import { isCulDeSac, neckStationM } from './cul-de-sac.ts';
import { mouthsToMove } from './mouths.ts';
import { routesFrom } from './routes.ts';
import { type Setback, setbacksAt } from './setbacks.ts';
import { sweptMouths } from './swept-mouths.ts';

/** A cul-de-sac, or one or more junction nodes whose lanes are joined as a whole. */
export interface PlannedJunction {
  /** The id of its first node. */
  id: string;
  kind: 'junction' | 'cul-de-sac';
  /** All the arms at each node, clockwise. */
  nodes: Map<NetworkNode, Arm[]>;
  /** Runs too short to hold lanes of their own. Movements pass along them. */
  inner: Set<Run>;
  /** The arms of the other runs. */
  arms: Arm[];
}

/** Between junctions there is room for a waiting car, or else they are one. On a roundabout nobody waits. */
const SHORTEST_RUN_M = { street: 4.6, ring: 0.8, stub: 2 };
/** Each green passes only the cars that a road holds. With room for under three, the roads that feed it would jam. */
const SHORTEST_QUEUE_M = 18;
/** A ring of a smaller radius leaves no room to turn into it, and on into its next lane. */
const TIGHT_RING_M = 8;
/** Setbacks depend on the sections at the ends, and those on the room that the setbacks leave. */
const ROUNDS = 2;
/** Joining two junctions may bring further mouths among the roads of the whole. */
const CLEARING_ROUNDS = 3;
const RETREAT_ROUNDS = 6;
/** Two divided roads that cross enclose one block, and are one junction. */
const LEAST_GRID_BLOCKS = 2;
const LEAST_SETBACK_M = 2;
const NONE: Setback = { needM: 0, wishM: 0, crossingM: 0 };

/** Finds the junctions, and sets each run's setbacks and stretches. */
export function settleJunctions(runs: readonly Run[]): PlannedJunction[] {
  const open = runs.filter((run) => !run.isClosed).flatMap((run) => run.arms);
  const nodes = [...groupBy(open, (arm) => arm.node)].filter(([, arms]) => arms.length > 1 || isCulDeSac(arms[0]));
  for (const [, arms] of nodes) arms.sort((a, b) => positiveAngle(armBearing(a)) - positiveAngle(armBearing(b)));
  for (const run of runs) run.stretches = layStretches(run);
  const inner = new Set<Run>();
  const setbacks = new Map<Arm, Setback>();
  const share = (run: Run, isForced = false) => {
    const own = run.arms.map((arm) => setbacks.get(arm) ?? NONE);
    if (shareOut(run, own, isForced)) inner.delete(run);
    else inner.add(run);
    run.stretches = layStretches(run);
  };
  const changing = new Set(runs.filter((run) => run.spans.length > 1));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [, arms] of nodes) {
      if (round > 0 && !arms.some((arm) => changing.has(arm.run))) continue;
      const own = arms.length > 1 ? setbacksAt(arms) : [bulbSetback(arms[0])];
      for (const [i, arm] of arms.entries()) setbacks.set(arm, own[i]);
    }
    for (const run of runs) if (!run.isClosed) share(run);
  }

  const grid = new Set(junctionsOf(nodes, inner).flatMap((junction) => (isGrid(junction) ? [...junction.inner] : [])));
  for (const run of grid) share(run, true);
  let junctions = junctionsOf(nodes, inner);
  for (let round = 0, unsettled = junctions; round < CLEARING_ROUNDS && unsettled.length > 0; round++) {
    const moved = new Set<Run>();
    for (const [arm, needM] of unsettled.flatMap(crowdedMouths)) {
      if (grid.has(arm.run)) continue;
      setbacks.set(arm, { needM, wishM: needM, crossingM: 0 });
      moved.add(arm.run);
    }
    for (const run of moved) share(run);
    junctions = junctionsOf(nodes, inner);
    unsettled = junctions.filter((junction) => [...junction.inner].some((run) => moved.has(run)));
  }
  return junctions.map((junction) => {
    retreatMouths(junction);
    const loops = shortLoops(junction);
    if (loops.length === 0) return junction;
    for (const run of loops) {
      for (const arm of run.arms) arm.setbackM = arm.cornerM = run.lengthM / 2;
      run.stretches = layStretches(run);
    }
    const whole = withInner(junction, loops);
    retreatMouths(whole);
    return whole;
  });
}

/** Moves mouths back until no path sweeps over an arm's own lanes. */
function retreatMouths(junction: PlannedJunction): void {
  for (let round = 0, isSettled = false; round < RETREAT_ROUNDS && !isSettled; round++) {
    const swept = sweptMouths(junction, SHORTEST_RUN_M.street);
    for (const [arm, setbackM] of swept) {
      Object.assign(arm, { setbackM, cornerM: arm.cornerM + setbackM - arm.setbackM });
      arm.run.stretches = layStretches(arm.run);
    }
    isSettled = swept.length === 0;
  }
}

const withInner = (junction: PlannedJunction, runs: Run[]) =>
  junctionOf(junction.nodes, new Set([...junction.inner, ...runs]));

const crowdedMouths = ({ arms, nodes }: PlannedJunction) =>
  mouthsToMove(arms, [...nodes.values()].flat(), SHORTEST_RUN_M.street);

/** The runs that leave a junction with signals and come back to it with no room for a queue. They are part of it. */
function shortLoops(junction: PlannedJunction): Run[] {
  if (controlOf(junction) !== 'signals') return [];
  const loops = junction.arms
    .filter((arm) => arm.atEnd && junction.nodes.has(farArm(arm).node) && !arm.road.isRing)
    .filter((arm) => ownLengthM(arm) < SHORTEST_QUEUE_M)
    .map((arm) => arm.run);
  if (loops.length === 0) return [];
  const whole = withInner(junction, loops);
  if (isGrid(whole)) return [];
  // A loop that no movement would pass along keeps its lanes, or nothing could drive on it.
  const passed = whole.arms
    .flatMap((arm) => (arm.lanesIn > 0 ? routesFrom(whole, arm, new Map(), false) : []))
    .flatMap(({ through }) => through.map((arm) => arm.run));
  return loops.filter((run) => passed.includes(run));
}

function junctionsOf(nodes: readonly [NetworkNode, Arm[]][], inner: Set<Run>): PlannedJunction[] {
  const clusters = new DisjointSets<NetworkNode>();
  for (const { arms } of inner) clusters.join(arms[0].node, arms[1].node);
  return [...groupBy(nodes, ([node]) => clusters.find(node)).values()].map((members) =>
    junctionOf(new Map(members), inner),
  );
}

/** Whether a junction would swallow a network of streets, or all that there is, and so is not one junction. */
function isGrid({ nodes, inner, arms }: PlannedJunction): boolean {
  const twoWay = [...inner].filter((run) => run.arms.every(({ lanesIn, lanesOut }) => lanesIn > 0 && lanesOut > 0));
  const blocks = twoWay.length - nodes.size + 1;
  return arms.length === 0 || blocks >= LEAST_GRID_BLOCKS;
}

/** What a junction takes of each run. */
export const junctionReaches = (junction: PlannedJunction): Reach[] => [
  ...junction.arms.map((arm) => armReach(arm, arm.setbackM)),
  ...[...junction.inner].map((run) => ({ run, fromM: 0, toM: run.lengthM })),
];

function bulbSetback(arm: Arm): Setback {
  const needM = neckStationM(arm) + 1;
  return { needM, wishM: needM, crossingM: 0 };
}

/** Divides a run's length between its ends; false if it is too short to keep any for itself, and not forced to. */
function shareOut(run: Run, setbacks: Setback[], isForced: boolean): boolean {
  const sum = (key: keyof Setback) => setbacks[0][key] + setbacks[1][key];
  const deadEnd = run.arms.findLast((arm) => arm.node.ends.length === 1);
  const isRoundabout = run.arms[0].road.isRing && run.lengthM > TIGHT_RING_M * run.path.totalTurnRad;
  const keptM = SHORTEST_RUN_M[deadEnd ? 'stub' : isRoundabout || isForced ? 'ring' : 'street'];
  const lackM = sum('needM') + keptM - run.lengthM;
  if (lackM > 0 && deadEnd && sum('needM') > 0) run.lengthen(deadEnd, lackM);
  const roomM = run.lengthM - keptM;
  const isKept = lackM <= 0 || deadEnd !== undefined || (isForced && roomM > 2 * LEAST_SETBACK_M);
  const squeeze = isForced ? Math.min(1, roomM / sum('needM')) : 1;
  const share = Math.max(0, Math.min(1, (roomM - sum('needM')) / (sum('wishM') - sum('needM') || 1)));
  const hasCrossings = roomM >= sum('wishM') + sum('crossingM');
  for (const [i, arm] of run.arms.entries()) {
    arm.cornerM = isKept ? squeeze * lerp(setbacks[i].needM, setbacks[i].wishM, share) : run.lengthM / 2;
    arm.setbackM = arm.cornerM + (hasCrossings ? setbacks[i].crossingM : 0);
  }
  return isKept;
}

function junctionOf(nodes: Map<NetworkNode, Arm[]>, allInner: Set<Run>): PlannedJunction {
  const all = [...nodes.values()].flat();
  return {
    id: [...nodes.keys()].map((node) => node.id).sort()[0],
    kind: all.length === 1 ? 'cul-de-sac' : 'junction',
    nodes,
    inner: new Set(all.map((arm) => arm.run).filter((run) => allInner.has(run))),
    arms: all.filter((arm) => !allInner.has(arm.run)),
  };
}
