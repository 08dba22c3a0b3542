// The heights of ways that are joined to each other.
// 1. Least squares smooths the ground along them.
// 2. They are lifted and lowered to meet the roads, and then to pass over and under what they cross. Each such change
//    fades along the ways at their grade, which makes the ramps.
// 3. Where the two disagree the roads win, on steeper ramps.

import FlatQueue from 'flatqueue';
import { listOf } from '../../core/collections/group-by.ts';
import { LeastSquares } from '../../core/geometry/least-squares.ts';
import { distance, toDecimals } from '../../core/geometry/vector.ts';
import type { Stage } from '../../world/built/jobs.ts';
import type { Way } from './list-ways.ts';
import type { Station } from './survey-way.ts';

export interface HeightsOrder {
  ways: { way: Way; stations: Station[] }[];
  /** The height to take where there is neither ground nor a road to meet. */
  roadY: number;
}

interface Step {
  to: number;
  /** How much of a change fades over it. */
  fadeM: number;
}

/** The length of ground that is smoothed over. */
const SMOOTHING_M = { foot: 3, rail: 30, water: 12 };
const WEIGHT = { pin: 1, idle: 1e-9 };
/** How much steeper than its grade a ramp may get to meet a road. */
const STEEPER = 3;
const STEEPEST = 0.6;
/** A river cuts through a rise of the ground that is no higher than this. */
const DEEPEST_BED_M = 2;

/** For each unknown, the most that is left there of any of the changes. */
function faded(changesM: Float64Array, steps: readonly Step[][]): Float64Array {
  const queue = new FlatQueue<number>();
  for (const [i, changeM] of changesM.entries()) if (changeM > 0) queue.push(i, -changeM);
  for (let i = queue.pop(); i !== undefined; i = queue.pop()) {
    for (const { to, fadeM } of steps[i]) {
      if (changesM[i] - fadeM <= changesM[to]) continue;
      changesM[to] = changesM[i] - fadeM;
      queue.push(to, -changesM[to]);
    }
  }
  return changesM;
}

export function wayHeights({ ways, roadY }: HeightsOrder): number[][] {
  const atNodes = new Map<string, number>();
  let count = 0;
  const unknowns = ways.map(({ way, stations }) =>
    stations.map((_, i) => {
      const node = i === 0 ? way.ends[0].node : i === stations.length - 1 ? way.ends[1].node : undefined;
      if (node === undefined) return count++;
      if (!atNodes.has(node)) atNodes.set(node, count++);
      return atNodes.get(node) as number;
    }),
  );
  const system = new LeastSquares(count);
  const [gentle, steep] = [0, 1].map(() => listOf(count, (): Step[] => []));
  for (const [w, { way, stations }] of ways.entries()) {
    for (const [i, station] of stations.entries()) {
      const [own, next] = [unknowns[w][i], unknowns[w][i + 1]];
      const wishY = station.wishY ?? station.pinY ?? station.highY;
      const weight =
        station.wishY === undefined
          ? station.pinY === undefined
            ? WEIGHT.idle * 1e3
            : WEIGHT.pin
          : 3 / SMOOTHING_M[way.use] ** 2;
      system.add([own], [1], wishY ?? roadY, wishY === undefined ? WEIGHT.idle : weight);
      if (next === undefined || next === own) continue;
      const lengthM = Math.max(0.1, distance(station, stations[i + 1]));
      system.add([own, next], [1, -1], 0, 1 / lengthM);
      for (const [steps, grade] of [
        [gentle, way.maxGrade],
        [steep, Math.min(STEEPEST, STEEPER * way.maxGrade)],
      ] as const) {
        steps[own].push({ to: next, fadeM: grade * lengthM });
        steps[next].push({ to: own, fadeM: grade * lengthM });
      }
    }
  }
  const ys = system.solve();
  const each = (visit: (station: Station, own: number) => void) => {
    for (const [w, { stations }] of ways.entries())
      for (const [i, station] of stations.entries()) visit(station, unknowns[w][i]);
  };
  const bend = (low: 'pinY' | 'lowY', high: 'pinY' | 'highY', steps: Step[][]) => {
    const [ups, downs] = [new Float64Array(count), new Float64Array(count)];
    each((station, own) => {
      ups[own] = Math.max(ups[own], (station[low] ?? -Infinity) - ys[own]);
      downs[own] = Math.max(downs[own], ys[own] - (station[high] ?? Infinity));
    });
    faded(ups, steps);
    faded(downs, steps);
    for (let i = 0; i < count; i++) ys[i] += ups[i] - downs[i];
  };
  bend('pinY', 'pinY', gentle);
  bend('lowY', 'highY', gentle);
  bend('pinY', 'pinY', steep);
  each(({ pinY }, own) => {
    ys[own] = pinY ?? ys[own];
  });
  for (const [w, { way }] of ways.entries()) {
    for (const [i, own] of way.use === 'water' ? unknowns[w].entries() : [])
      if (i > 0) ys[own] = Math.max(ys[own] - DEEPEST_BED_M, Math.min(ys[own], ys[unknowns[w][i - 1]]));
  }
  // Rounded, so that the ways far from an edit come out as they were.
  return unknowns.map((own) => own.map((i) => toDecimals(ys[i], 3)));
}

export const WAY_HEIGHTS_STAGE: Stage<HeightsOrder, number[][]> = {
  name: 'heights of ways',
  make: (orders) => orders.map(wayHeights),
};
