// What had no room, and the warnings that tell of it. A split build gathers the losses of all its regions first.

import { groupBy } from '../../core/collections/group-by.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';

/** One entry of a world's list. Only the first few of a list are given a place. */
interface Lost {
  id: string;
  order: number;
  at?: Vec3;
}

export interface Losses {
  blocks: Lost[];
  landmarks: Lost[];
  /** The id of a tree is its model. */
  trees: Lost[];
  buildings: Lost[];
}

/** More lost buildings than this are reported as one. */
export const MOST_LISTED = 5;

export function warningsOf(all: readonly Losses[]): Diagnostic[] {
  const lost = (kind: keyof Losses) => all.flatMap((own) => own[kind]).sort((a, b) => a.order - b.order);
  const warning = (code: Diagnostic['code'], message: string, { id, at = [0, 0, 0] }: Lost, ids = [id]) =>
    ({ code, severity: 'warning', message, at, ids }) satisfies Diagnostic;
  const andMore = (others: Lost[]) => (others.length > 0 ? ` and ${others.length} more` : '');
  const buildings = lost('buildings');
  return [
    ...lost('blocks').map((block) => {
      const message = `The point of block ${quote(block.id)} lies on a road or off the ground. Move it inside the block.`;
      return warning('block-not-found', message, block);
    }),
    ...lost('landmarks').map((landmark) => {
      const message = `Landmark ${quote(landmark.id)} would stand in a road. Move it, or move the road.`;
      return warning('building-left-out', message, landmark);
    }),
    ...Array.from(groupBy(lost('trees'), ({ id }) => id).values(), ([first, ...others]) => {
      const message = `The ${quote(first.id)} at trees[${first.order}]${andMore(others)} would stand in a road, a building or water, and ${others.length > 0 ? 'are' : 'is'} left out. Move it clear.`;
      return warning('tree-left-out', message, first);
    }),
    ...(buildings.length > MOST_LISTED ? [buildings] : buildings.map((one) => [one])).map(([first, ...others]) => {
      const message = `Building ${quote(first.id)}${andMore(others)}: too little of the outline lies clear of the roads. Move it, or narrow the road.`;
      return warning('building-left-out', message, first, [first.id, ...others.map(({ id }) => id)]);
    }),
  ];
}
