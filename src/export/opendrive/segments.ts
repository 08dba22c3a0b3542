import { lerp } from '../../core/geometry/vector.ts';
import type { WorldLayout } from '../../pipeline/roads/lay-out-world.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import { laneRange } from '../../roads/paint/run-lines.ts';
import type { Arm, Reach, Run } from '../../roads/run.ts';

/** A length of a run that is written as one OpenDRIVE road. */
export interface RunSegment extends Reach {
  id: number;
  before?: RunSegment;
  after?: RunSegment;
}

/** What becomes a road and a junction, and under which number. */
export interface Numbering {
  segments: RunSegment[];
  segmentAt(arm: Arm): RunSegment;
  junctionAt(arm: Arm): PlannedJunction | undefined;
  /** A number that nothing has yet. */
  nextId(): number;
  idOf(junction: PlannedJunction): number;
}

const SHORTEST_M = 4;

export function numberLayout({ runs, turns }: WorldLayout): Numbering {
  const junctions = [...turns.keys()];
  let lastId = 0;
  const nextId = () => ++lastId;
  const inner = new Set(junctions.flatMap((junction) => [...junction.inner]));
  const crossed = junctions.filter((junction) => turns.get(junction)?.length);
  const junctionsByArm = new Map(crossed.flatMap((junction) => junction.arms.map((arm) => [arm, junction])));
  const byRun = new Map<Run, RunSegment[]>();
  for (const run of runs.filter((run) => !inner.has(run))) {
    const [first, last] = run.arms.map((arm) => junctionsByArm.get(arm));
    // Readers tell a joint by the two roads that meet there, and a road by its two ends.
    const cutsM = cutsOf(run, run.isClosed ? 3 : first && first === last ? 2 : 1);
    const own = cutsM.slice(1).map((toM, i): RunSegment => ({ id: nextId(), run, fromM: cutsM[i], toM }));
    for (const [i, segment] of own.entries()) {
      segment.after = own[i + 1] ?? (run.isClosed ? own[0] : undefined);
      if (segment.after) segment.after.before = segment;
    }
    byRun.set(run, own);
  }
  const junctionIds = new Map(crossed.map((junction) => [junction, nextId()]));
  return {
    segments: [...byRun.values()].flat(),
    segmentAt: (arm) => byRun.get(arm.run)?.at(arm.atEnd ? -1 : 0) as RunSegment,
    junctionAt: (arm) => junctionsByArm.get(arm),
    nextId,
    idOf: (junction) => junctionIds.get(junction) as number,
  };
}

/** Where one road of the world gives way to the next, unless that is in a transition. */
function cutsOf(run: Run, leastSegments: number): number[] {
  const { fromM, toM } = laneRange(run);
  const isPlain = (atM: number) =>
    run.stretches.every(
      (stretch) => stretch.joint === undefined || atM < stretch.fromM - SHORTEST_M || atM > stretch.toM + SHORTEST_M,
    );
  const cutsM = [fromM];
  for (const { toM: atM } of run.spans) {
    if (atM > cutsM[cutsM.length - 1] + SHORTEST_M && atM < toM - SHORTEST_M && isPlain(atM)) cutsM.push(atM);
  }
  cutsM.push(toM);
  if (cutsM.length > leastSegments) return cutsM;
  return Array.from({ length: leastSegments + 1 }, (_, i) => lerp(fromM, toM, i / leastSegments));
}
