import { LanePaths } from '../../src/roads/conflicts/lane-paths.ts';
import { topologyOf } from '../../src/roads/conflicts/topology.ts';
import { POSE, type Traffic, VEHICLE_SIZES } from '../../src/runtime/traffic/public.ts';
import { traceOf } from '../../src/runtime/traffic/trace.ts';
import type { LaneGraph } from '../../src/world/built/lanes.ts';
import { judgeTrace, type Size, type Verdict } from './trace-judge.ts';

const LONGEST_STAND_S = 180;

export const laneKmOf = ({ lanes }: LaneGraph) =>
  new LanePaths(lanes, topologyOf(lanes).joints).lengthM.reduce((sum, lengthM) => sum + lengthM / 1000, 0);

export interface RunOptions {
  /** Called before each half second. */
  each?: () => void;
  /** Cars may vanish away from open ends, as they do at the rim of an area. */
  mayVanish?: boolean;
}

/** Runs traffic and judges the trace that the command line would write. */
export function judgedRun(traffic: Traffic, seconds: number, { each, mayVanish }: RunOptions = {}): Verdict {
  const sizes = new Map<string, Size>();
  const noteSizes = () => {
    const poses = traffic.poses();
    for (let at = 0; at < poses.length; at += POSE.stride)
      sizes.set(String(poses[at + POSE.id]), VEHICLE_SIZES[poses[at + POSE.vehicle]]);
  };
  noteSizes();
  const trace = traceOf(traffic, seconds, (frameS) => {
    each?.();
    traffic.advance(frameS);
    noteSizes();
  });
  const ends = traffic.graph.lanes
    .filter(({ next }) => next.length === 0)
    .map(({ points }) => points[points.length - 1]);
  return judgeTrace(trace, {
    sizeOf: (car) => sizes.get(car) ?? VEHICLE_SIZES[0],
    openEnds: mayVanish ? undefined : ends,
  });
}

/** What the verdict holds against the traffic; empty if nothing. */
export function faultsOf({ rows, overlaps, jumps, longestStandS, longestStandAt }: Verdict): string[] {
  return [
    ...(rows === 0 ? ['the trace is empty'] : []),
    ...overlaps.slice(0, 3).map((overlap) => `overlap: ${overlap}`),
    ...jumps.slice(0, 3).map((jump) => `jump: ${jump}`),
    ...(longestStandS > LONGEST_STAND_S ? [`stands ${longestStandS} s: ${longestStandAt}`] : []),
  ];
}
