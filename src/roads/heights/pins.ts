import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened } from '../../core/collections/group-by.ts';
import { LeastSquares } from '../../core/geometry/least-squares.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import { covering } from '../plan/ranges.ts';
import type { HorizontalPlan, PlanNode, RunEnd, Span } from '../plan/run-plan.ts';
import type { Run } from '../run.ts';
import { roundTo } from './height-system.ts';

export interface Pin {
  fromM: number;
  y: number;
  hasGrade?: boolean;
}

/** What a run follows where there is no ground to follow. */
export interface BaseHeights {
  /** Whether a height is given anywhere in the network that it is connected to. */
  isPinned: boolean;
  startY: number;
  endY: number;
}

/** Heights between pins are rounded to 5 mm, so that the faint pull of a far edit seldom moves them. */
const BASE_STEPS = 200;
const UNPINNED: BaseHeights = { isPinned: false, startY: 0, endY: 0 };

/** The heights that the world gives along a run, in order. */
export function pinsOf({ spans, ends, isClosed }: { spans: Span[]; ends: RunEnd[]; isClosed: boolean }): Pin[] {
  const pins: Pin[] = [];
  const add = (fromM: number, y: number | undefined) => y !== undefined && pins.push({ fromM, y });
  for (const [i, { fromM, entry, vias }] of spans.entries()) {
    if (i > 0 || !ends[0].links) add(fromM, entry?.stored.y);
    for (const { via, alongM } of vias)
      if (via.y !== undefined) pins.push({ fromM: alongM, y: via.y, hasGrade: via.grade !== undefined });
  }
  if (!isClosed && !ends[1].links) add(spans[spans.length - 1].toM, ends[1].node.stored.y);
  return pins;
}

export const pinsOfRun = ({ spans, arms, isClosed }: Run) => pinsOf({ spans, ends: arms, isClosed });

/**
 * The heights at the ends of every run of a world. A node without a given one lies at the mean of its neighbours,
 * weighted by nearness, which is Laplace's equation on the network. A network with no given height lies at 0.
 */
export function baseHeightsOf(runs: readonly HorizontalPlan[], hasGround: boolean): BaseHeights[] {
  const pins = runs.map(pinsOf);
  if (pins.every(({ length }) => length === 0)) return runs.map(() => UNPINNED);
  const networks = new DisjointSets<string>();
  const unknowns = new Map<string, number>();
  for (const [i, { ends }] of runs.entries()) if (pins[i].length === 0) networks.join(ends[0].node.id, ends[1].node.id);
  const pinned = new Set(
    flattened(runs.entries(), ([i, { ends }]) =>
      pins[i].length > 0 ? ends.map(({ node }) => networks.find(node.id)) : [],
    ),
  );
  const isPinned = ({ id }: PlanNode) => pinned.has(networks.find(id));
  for (const { node } of hasGround ? [] : flattened(runs, ({ ends }) => ends)) {
    if (node.stored.y === undefined && !unknowns.has(node.id) && isPinned(node)) unknowns.set(node.id, unknowns.size);
  }
  const system = new LeastSquares(unknowns.size);
  for (const [i, { ends, alignment }] of runs.entries()) {
    const [start, end] = ends.map(({ node }) => unknowns.get(node.id));
    const [first, last] = [pins[i].at(0), pins[i].at(-1)];
    const weightOver = (lengthM: number) => 1 / Math.max(1e-6, lengthM);
    if (first && start !== undefined) system.add([start], [1], first.y, weightOver(first.fromM));
    if (last && end !== undefined) system.add([end], [1], last.y, weightOver(alignment.lengthM - last.fromM));
    if (!first && start !== undefined && end !== undefined && start !== end) {
      system.add([start, end], [1, -1], 0, weightOver(alignment.lengthM));
    }
  }
  const solved = unknowns.size > 0 ? system.solve() : [];
  const heightOf = ({ id, stored }: PlanNode) => stored.y ?? roundTo(solved[unknowns.get(id) ?? -1] ?? 0, BASE_STEPS);
  return runs.map(({ ends: [{ node: start }, { node: end }] }) =>
    isPinned(start) ? { isPinned: true, startY: heightOf(start), endY: heightOf(end) } : UNPINNED,
  );
}

/** Straight slopes from one end of a run to the other, through the heights that are given on the way. */
export function slopesBetweenPins(run: Run, { startY, endY }: BaseHeights): (alongM: number) => number {
  const keys = [{ fromM: 0, y: startY }, ...pinsOfRun(run), { fromM: run.lengthM, y: endY }];
  const slopes = keys.slice(1).map((to, i) => ({ to, ...keys[i] }));
  return (alongM) => {
    const { fromM, y, to } = covering(slopes, alongM);
    return lerp(y, to.y, clamp((alongM - fromM) / (to.fromM - fromM || 1), 0, 1));
  };
}
