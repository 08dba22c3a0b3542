import { LeastSquares } from '../../core/geometry/least-squares.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import type { NetworkNode } from '../network.ts';
import { covering, type Run } from '../run.ts';

export interface Pin {
  fromM: number;
  y: number;
}

/** The heights that the world gives along a run, in order. */
export function pinsOf(run: Run): Pin[] {
  const places = run.spans.flatMap((span) => [
    { fromM: span.fromM, y: span.entry?.stored.y },
    ...span.vias.map(({ via, alongM }) => ({ fromM: alongM, y: via.y })),
  ]);
  if (!run.isClosed) places.push({ fromM: run.lengthM, y: run.arms[1].node.stored.y });
  return places.filter((place): place is Pin => place.y !== undefined);
}

const FIXED = 1e6;

/**
 * Where there is no ground to follow: straight slopes between the given heights, with every other node at the mean of
 * its neighbours, weighted by nearness. A network with no given height lies at 0.
 */
export function heightsBetweenPins(runs: readonly Run[]): (run: Run, alongM: number) => number {
  const indices = new Map<NetworkNode, number>();
  for (const { node } of runs.flatMap((run) => run.arms)) indices.set(node, indices.get(node) ?? indices.size);
  const system = new LeastSquares(indices.size);
  const pins = new Map(runs.map((run) => [run, pinsOf(run)]));
  const endsOf = (run: Run) => run.arms.map(({ node }) => indices.get(node) as number);
  for (const [run, own] of pins) {
    const [start, end] = endsOf(run);
    const last = own.at(-1);
    const weightOver = (lengthM: number) => Math.min(FIXED, 1 / lengthM);
    if (last) {
      system.add([start], [1], own[0].y, weightOver(own[0].fromM));
      system.add([end], [1], last.y, weightOver(Math.max(0, run.lengthM - last.fromM)));
    } else if (start !== end) system.add([start, end], [1, -1], 0, weightOver(run.lengthM));
  }
  const heights = system.solve();
  const slopes = new Map(
    [...pins].map(([run, own]) => {
      const [start, end] = endsOf(run).map((index) => heights[index]);
      const keys = [{ fromM: 0, y: start }, ...own, { fromM: run.lengthM, y: end }];
      return [run, keys.slice(1).map((to, i) => ({ ...keys[i], to }))];
    }),
  );
  return (run, alongM) => {
    const { fromM, y, to } = covering(slopes.get(run) ?? [], alongM);
    return lerp(y, to.y, clamp((alongM - fromM) / (to.fromM - fromM || 1), 0, 1));
  };
}
