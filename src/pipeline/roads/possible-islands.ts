// Whether an edge lies round a traffic island depends on its whole loop, which may be long and thin. So the loops are first
// walked in plan, from mouth to mouth, to find the few that enclose little enough to be one.

import { flattened, groupBy, listOf } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf, boxOfBoxes } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import { LARGEST_ISLAND_M2 } from '../../roads/roadside/islands.ts';
import type { Run } from '../../roads/run.ts';
import { runOf } from '../../roads/run.ts';
import { edgePoint } from '../../roads/surface/footprints.ts';
import type { Mouth } from '../../roads/surface/outline.ts';
import type { PatchPlan } from '../../roads/surface/patches.ts';
import { mouthsOf } from '../../roads/surface/patches.ts';
import { subdivided } from '../../roads/surface/stations.ts';

/** A length of a loop. */
interface IslandSide {
  box: Box;
  lengthM: number;
  /** Its share of the area on the loop's right, by the shoelace formula. */
  areaM2: number;
}

type NamedMouth = Mouth<string>;

const STEP_M = 10;
/** Chords of that length may stray this far from a road's edge, on average. */
const STRAY_M = 1;

function legOf(points: readonly Point[]): IslandSide {
  const leg = { box: boxOf(points), lengthM: 0, areaM2: 0 };
  for (let i = 1; i < points.length; i++) {
    leg.lengthM += distance(points[i - 1], points[i]);
    leg.areaM2 += (points[i - 1].x * points[i].z - points[i].x * points[i - 1].z) / 2;
  }
  return leg;
}

/** For each mouth of a patch: the edge that starts at it, and the mouth at which that edge ends. */
const edgesOf = weaklyMemoized((patch: PatchPlan) => {
  const opening = new Map(mouthsOf(patch).map((mouth) => [mouth.corners[0], mouth]));
  const edges = new Map<NamedMouth, { leg: IslandSide; exit: NamedMouth }>();
  for (const loop of patch.region) {
    const starts = listOf(loop.length, (i) => i).filter((i) => opening.has(loop[i]));
    for (const [n, start] of starts.entries()) {
      const end = starts[n + 1] ?? starts[0] + loop.length;
      const points = listOf(end - start, (i) => loop[(start + 1 + i) % loop.length]);
      const [entry, exit] = [start, end % loop.length].map((i) => opening.get(loop[i]) as NamedMouth);
      edges.set(entry, { leg: legOf(points), exit });
    }
  }
  return edges;
});

const sidesFound = weaklyMemoized((_: Run) => new WeakMap<NamedMouth, { entry: NamedMouth; leg: IslandSide }>());

/** The edge of a run from one mouth to the next. */
function sideOf(run: Run, exit: NamedMouth, entry: NamedMouth): IslandSide {
  const known = sidesFound(run).get(exit);
  if (known?.entry === entry) return known.leg;
  const way = exit.isForward ? 1 : -1;
  const lengthM = (way * (entry.alongM - exit.alongM) + run.lengthM) % run.lengthM;
  const pointAt = (goneM: number) => edgePoint({ run }, (exit.alongM + way * goneM + run.lengthM) % run.lengthM, way);
  const leg = legOf([exit.corners[0], ...subdivided([0, lengthM], STEP_M).slice(1, -1).map(pointAt), entry.corners[1]]);
  sidesFound(run).set(exit, { entry, leg });
  return leg;
}

export function possibleIslands(patches: readonly PatchPlan[], runNamed: ReadonlyMap<string, PatchedRun>) {
  const patchOf = new Map(flattened(patches, (patch) => mouthsOf(patch).map((mouth) => [mouth, patch] as const)));
  const onRuns = groupBy(patchOf.keys(), ({ run }) => run);
  for (const mouths of onRuns.values()) mouths.sort((a, b) => a.alongM - b.alongM);
  const islands: { members: (PatchedRun | PatchPlan)[]; box: Box }[] = [];
  const seen = new Set<NamedMouth>();
  for (const first of patchOf.keys()) {
    const [legs, members] = [[] as IslandSide[], [] as (PatchedRun | PatchPlan)[]];
    let [entry, isOnRing] = [first as NamedMouth | undefined, false];
    while (entry && !seen.has(entry)) {
      seen.add(entry);
      const patch = patchOf.get(entry) as PatchPlan;
      const { leg, exit } = edgesOf(patch).get(entry) as { leg: IslandSide; exit: NamedMouth };
      const [mouths, unit] = [onRuns.get(exit.run) as NamedMouth[], runNamed.get(exit.run) as PatchedRun];
      const run = runOf(unit.plan);
      const next = mouths.indexOf(exit) + (exit.isForward ? 1 : -1);
      entry = run.isClosed ? mouths.at(next % mouths.length) : mouths[next];
      legs.push(leg, ...(entry ? [sideOf(run, exit, entry)] : []));
      members.push(patch, unit);
      isOnRing ||= run.spans[0].road.isRing;
    }
    if (entry !== first || legs.length === 0) continue;
    const [areaM2, lengthM] = (['areaM2', 'lengthM'] as const).map((key) =>
      legs.reduce((sum, leg) => sum + leg[key], 0),
    );
    const slackM2 = STRAY_M * lengthM;
    if (areaM2 < -slackM2 || areaM2 > LARGEST_ISLAND_M2[isOnRing ? 'roundabout' : 'plain'] + slackM2) continue;
    islands.push({ members, box: boxOfBoxes(legs.map(({ box }) => box)) });
  }
  return islands;
}
