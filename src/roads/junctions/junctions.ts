import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { groupBy } from '../../core/collections/group-by.ts';
import { lerp } from '../../core/geometry/vector.ts';
import { controlOf } from '../lanes/control.ts';
import { layStretches } from '../profile/transitions.ts';
import { type Arm, farArm, ownLengthM, type Run } from '../run.ts';
import { isCulDeSac, neckStationM } from './cul-de-sac.ts';
import { addSlipLanes, rampSetbacksM, slipForkOf } from './forks.ts';
import { hasStoredPaths, settleGivenJunctions } from './given-junctions.ts';
import { mouthsToMove } from './mouths.ts';
import type { PlannedJunction } from './planned-junction.ts';
import { allArms, armsByNode, junctionOf } from './planned-junction.ts';
import { routesFrom } from './routes.ts';
import { type Setback, setbacksAt } from './setbacks.ts';
import { isStub, overrunRuns, sweptMouths } from './swept-mouths.ts';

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

/** Sets each run's setbacks and stretches, and the junction at each end. A node that lacks some of its arms gets none. */
export function settleJunctions(runs: readonly Run[], linkPiece: (arms: Arm[]) => void): void {
  const open = runs.filter((run) => !run.isClosed).flatMap((run) => run.arms);
  const complete = [...armsByNode(open)].filter(([, arms]) => arms.length === arms[0].node.degree);
  const whole = complete.filter(
    ([, [arm, other]]) => !arm.node.stored.piece && (other || isCulDeSac(arm) || hasStoredPaths(arm.node)),
  );
  for (const [, arms] of whole) {
    const fork = slipForkOf(arms);
    if (fork) addSlipLanes(fork);
  }
  for (const run of runs) run.stretches = layStretches(run);
  for (const [, arms] of complete) if (arms[0].node.stored.piece) linkPiece(arms);
  settleGivenJunctions(whole.map(([, arms]) => arms));
  const nodes = whole.filter(([, arms]) => !arms[0].links && (arms.length > 1 || isCulDeSac(arms[0])));
  const setbacks = new Map<Arm, Setback>();
  for (const arm of open.filter(({ links }) => links)) {
    arm.junction = arm.node.id;
    setbacks.set(arm, { needM: arm.setbackM, wishM: arm.setbackM, crossingM: 0 });
  }
  const share = (run: Run, isForced = false) => {
    const own = run.arms.map((arm) => setbacks.get(arm) ?? NONE);
    run.isInner = !shareOut(run, own, isForced);
    run.stretches = layStretches(run);
  };
  const changing = new Set(runs.filter((run) => run.spans.length > 1));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [, arms] of nodes) {
      if (round > 0 && !arms.some((arm) => changing.has(arm.run))) continue;
      const own = arms.length > 1 ? setbacksAt(arms) : [bulbSetback(arms[0])];
      const fork = slipForkOf(arms);
      const wishesM = fork && rampSetbacksM(fork);
      for (const [i, arm] of arms.entries())
        setbacks.set(arm, { ...own[i], wishM: Math.max(own[i].wishM, wishesM?.get(arm) ?? 0) });
    }
    for (const run of runs) if (!run.isClosed) share(run);
  }

  const grid = new Set(clustersOf(nodes).flatMap((junction) => (isGrid(junction) ? [...junction.inner] : [])));
  for (const run of grid) share(run, true);
  let junctions = clustersOf(nodes);
  for (let round = 0, unsettled = junctions; round < CLEARING_ROUNDS && unsettled.length > 0; round++) {
    const moved = new Set<Run>();
    for (const [arm, needM] of unsettled.flatMap(crowdedMouths)) {
      if (grid.has(arm.run)) continue;
      setbacks.set(arm, { needM, wishM: needM, crossingM: 0 });
      moved.add(arm.run);
    }
    for (const run of moved) share(run);
    junctions = clustersOf(nodes);
    unsettled = junctions.filter((junction) => [...junction.inner].some((run) => moved.has(run)));
  }
  for (const junction of junctions) {
    for (const arm of allArms(junction)) arm.junction = junction.id;
    retreatMouths(junction);
    const loops = shortLoops(junction);
    for (const run of loops) takeIn(run);
    if (loops.length > 0) retreatMouths(junctionOf(junction.nodes));
  }
  const overrun = junctions.flatMap(({ nodes }) => overrunRuns(junctionOf(nodes), SHORTEST_RUN_M.street));
  const merged = new Set(overrun.filter((run) => !grid.has(run)));
  for (const run of merged) takeIn(run);
  for (const junction of merged.size > 0 ? clustersOf(nodes) : []) {
    if (![...junction.inner].some((run) => merged.has(run))) continue;
    for (const arm of allArms(junction)) arm.junction = junction.id;
    retreatMouths(junction);
  }
}

/** Makes a run a part of the junctions at its ends. */
function takeIn(run: Run): void {
  for (const arm of run.arms) arm.setbackM = arm.cornerM = run.lengthM / 2;
  run.isInner = true;
  run.stretches = layStretches(run);
}

/** Moves mouths back until no path sweeps over an arm's own lanes. */
function retreatMouths(junction: PlannedJunction): void {
  for (let round = 0, isSettled = false; round < RETREAT_ROUNDS && !isSettled; round++) {
    const swept = sweptMouths(junction, SHORTEST_RUN_M.street);
    for (const [arm, setbackM] of swept) {
      const lackM = setbackM + SHORTEST_RUN_M.stub - arm.run.lengthM;
      if (lackM > 0 && isStub(arm)) arm.run.lengthen(farArm(arm), lackM);
      Object.assign(arm, { setbackM, cornerM: arm.cornerM + setbackM - arm.setbackM });
      arm.run.stretches = layStretches(arm.run);
    }
    isSettled = swept.length === 0;
  }
}

const crowdedMouths = (junction: PlannedJunction) =>
  mouthsToMove(junction.arms, allArms(junction), SHORTEST_RUN_M.street);

/** The runs that leave a junction with signals and come back to it with no room for a queue. They are part of it. */
function shortLoops(junction: PlannedJunction): Run[] {
  if (controlOf(junction) !== 'signals') return [];
  const loops = junction.arms
    .filter((arm) => arm.atEnd && junction.nodes.has(farArm(arm).node.id) && !arm.road.isRing)
    .filter((arm) => ownLengthM(arm) < SHORTEST_QUEUE_M)
    .map((arm) => arm.run);
  if (loops.length === 0) return [];
  const whole = junctionOf(junction.nodes, loops);
  if (isGrid(whole)) return [];
  // A loop that no movement would pass along keeps its lanes, or nothing could drive on it.
  const passed = whole.arms
    .flatMap((arm) => (arm.lanesIn > 0 ? routesFrom(whole, arm, { isLegal: false }) : []))
    .flatMap(({ through }) => through.map((arm) => arm.run));
  return loops.filter((run) => passed.includes(run));
}

function clustersOf(nodes: readonly [string, Arm[]][]): PlannedJunction[] {
  const clusters = new DisjointSets<string>();
  for (const arm of nodes.flatMap(([, arms]) => arms))
    if (arm.run.isInner) clusters.join(arm.node.id, farArm(arm).node.id);
  return [...groupBy(nodes, ([id]) => clusters.find(id)).values()].map((members) => junctionOf(new Map(members)));
}

/** Whether a junction would swallow a network of streets, or all that there is, and so is not one junction. */
function isGrid({ nodes, inner, arms }: PlannedJunction): boolean {
  const twoWay = [...inner].filter((run) => run.arms.every(({ lanesIn, lanesOut }) => lanesIn > 0 && lanesOut > 0));
  const blocks = twoWay.length - nodes.size + 1;
  return arms.length === 0 || blocks >= LEAST_GRID_BLOCKS;
}

function bulbSetback(arm: Arm): Setback {
  const needM = neckStationM(arm) + 1;
  return { needM, wishM: needM, crossingM: 0 };
}

/** Divides a run's length between its ends; false if it is too short to keep any for itself, and not forced to. */
function shareOut(run: Run, setbacks: Setback[], isForced: boolean): boolean {
  const sum = (key: keyof Setback) => setbacks[0][key] + setbacks[1][key];
  const deadEnd = run.arms.findLast((arm) => arm.node.degree === 1 && !arm.links);
  const isRoundabout = run.arms[0].road.isRing && run.lengthM > TIGHT_RING_M * run.path.totalTurnRad;
  const keptM = SHORTEST_RUN_M[deadEnd ? 'stub' : isRoundabout || isForced ? 'ring' : 'street'];
  const lackM = sum('needM') + keptM - run.lengthM;
  if (lackM > 0 && deadEnd && sum('needM') > 0) run.lengthen(deadEnd, lackM);
  const roomM = run.lengthM - keptM;
  const isKept =
    lackM <= 0 ||
    deadEnd !== undefined ||
    run.arms.some(({ links }) => links) ||
    (isForced && roomM > 2 * LEAST_SETBACK_M);
  const squeeze = isForced ? Math.min(1, roomM / sum('needM')) : 1;
  const share = Math.max(0, Math.min(1, (roomM - sum('needM')) / (sum('wishM') - sum('needM') || 1)));
  const hasCrossings = roomM >= sum('wishM') + sum('crossingM');
  for (const [i, arm] of run.arms.entries()) {
    if (arm.links) continue;
    arm.cornerM = isKept ? squeeze * lerp(setbacks[i].needM, setbacks[i].wishM, share) : run.lengthM / 2;
    arm.setbackM = arm.cornerM + (hasCrossings ? setbacks[i].crossingM : 0);
  }
  return isKept;
}
