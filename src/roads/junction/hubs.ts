import { DisjointSets, groupBy } from '../../geometry/disjoint-sets.ts';
import { lerp, positiveAngle } from '../../geometry/vector.ts';
import type { Site } from '../network.ts';
import { type Arm, armReach, type Reach, type Run } from '../run.ts';
import { layStretches } from '../section/transitions.ts';
import { armBearing } from './corners.ts';
import { isCulDeSac, neckStationM } from './cul-de-sac.ts';
import { type Setback, setbacksAt } from './setbacks.ts';

/** A cul-de-sac, or one or more junction nodes whose lanes are joined as a whole. */
export interface Hub {
  /** The id of its first node. */
  id: string;
  kind: 'junction' | 'cul-de-sac';
  /** All the arms at each node, clockwise. */
  nodes: Map<Site, Arm[]>;
  /** Runs too short to hold lanes of their own. Movements pass along them. */
  inner: Set<Run>;
  /** The arms of the other runs. */
  arms: Arm[];
}

/** Between junctions there is room for a waiting car, or else they are one. On a roundabout nobody waits. */
const SHORTEST_RUN_M = { street: 4.6, ring: 0.8, stub: 2 };
/** A ring of a smaller radius leaves no room to turn into it, and on into its next lane. */
const TIGHT_RING_M = 8;
/** Setbacks depend on the sections at the ends, and those on the room that the setbacks leave. */
const ROUNDS = 2;
const NONE: Setback = { needM: 0, wishM: 0, crossingM: 0 };

/** Finds the hubs, and sets each run's setbacks and stretches. */
export function settleHubs(runs: readonly Run[]): Hub[] {
  const open = runs.filter((run) => !run.isClosed).flatMap((run) => run.arms);
  const nodes = [...groupBy(open, (arm) => arm.site)].filter(([, arms]) => arms.length > 1 || isCulDeSac(arms[0]));
  for (const [, arms] of nodes) arms.sort((a, b) => positiveAngle(armBearing(a)) - positiveAngle(armBearing(b)));
  for (const run of runs) run.stretches = layStretches(run);
  const inner = new Set<Run>();
  let unsettled = nodes;
  const setbacks = new Map<Arm, Setback>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [, arms] of unsettled) {
      const own = arms.length > 1 ? setbacksAt(arms) : [bulbSetback(arms[0])];
      for (const [i, arm] of arms.entries()) setbacks.set(arm, own[i]);
    }
    const changed = new Set<Run>();
    inner.clear();
    for (const run of runs.filter((run) => !run.isClosed)) {
      if (
        !shareOut(
          run,
          run.arms.map((arm) => setbacks.get(arm) ?? NONE),
        )
      )
        inner.add(run);
      if (run.spans.length > 1) changed.add(run);
      run.stretches = layStretches(run);
    }
    unsettled = nodes.filter(([, arms]) => arms.some((arm) => changed.has(arm.run)));
  }
  const clusters = new DisjointSets<Site>();
  for (const { arms } of inner) clusters.join(arms[0].site, arms[1].site);
  return [...groupBy(nodes, ([site]) => clusters.find(site)).values()].map((members) => hubOf(new Map(members), inner));
}

/** What a hub takes of each run. */
export const hubReaches = (hub: Hub): Reach[] => [
  ...hub.arms.map((arm) => armReach(arm, arm.setbackM)),
  ...[...hub.inner].map((run) => ({ run, fromM: 0, toM: run.lengthM })),
];

function bulbSetback(arm: Arm): Setback {
  const needM = neckStationM(arm) + 1;
  return { needM, wishM: needM, crossingM: 0 };
}

/** Divides a run's length between its ends; false if it is too short to keep any for itself. */
function shareOut(run: Run, setbacks: Setback[]): boolean {
  const sum = (key: keyof Setback) => setbacks[0][key] + setbacks[1][key];
  const deadEnd = run.arms.findLast((arm) => arm.site.ends.length === 1);
  const isRoundabout = run.arms[0].link.isRing && run.lengthM > TIGHT_RING_M * run.path.totalTurnRad;
  const keptM = SHORTEST_RUN_M[deadEnd ? 'stub' : isRoundabout ? 'ring' : 'street'];
  const lackM = sum('needM') + keptM - run.lengthM;
  if (lackM > 0 && deadEnd && sum('needM') > 0) run.lengthen(deadEnd, lackM);
  const isKept = lackM <= 0 || deadEnd !== undefined;
  const roomM = run.lengthM - keptM;
  const share = Math.max(0, Math.min(1, (roomM - sum('needM')) / (sum('wishM') - sum('needM') || 1)));
  const hasCrossings = roomM >= sum('wishM') + sum('crossingM');
  for (const [i, arm] of run.arms.entries()) {
    arm.cornerM = isKept ? lerp(setbacks[i].needM, setbacks[i].wishM, share) : run.lengthM / 2;
    arm.setbackM = arm.cornerM + (hasCrossings ? setbacks[i].crossingM : 0);
  }
  return isKept;
}

function hubOf(nodes: Map<Site, Arm[]>, allInner: Set<Run>): Hub {
  const all = [...nodes.values()].flat();
  return {
    id: [...nodes.keys()].map((site) => site.id).sort()[0],
    kind: all.length === 1 ? 'cul-de-sac' : 'junction',
    nodes,
    inner: new Set(all.map((arm) => arm.run).filter((run) => allInner.has(run))),
    arms: all.filter((arm) => !allInner.has(arm.run)),
  };
}
