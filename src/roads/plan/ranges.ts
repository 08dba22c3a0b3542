// Lengths of a run, and what they share.

import { listOf } from '../../core/collections/group-by.ts';

/** A length of a run, by its distances from the start. */
export interface Range {
  fromM: number;
  toM: number;
}

const ROUNDING_M = 1e-6;

export const shared = (a: Range, b: Range): Range => ({
  fromM: Math.max(a.fromM, b.fromM),
  toM: Math.min(a.toM, b.toM),
});
export const hasLength = ({ fromM, toM }: Range) => toM - fromM > ROUNDING_M;

/** What is left of a range without some gaps. */
export function without({ fromM, toM }: Range, gaps: readonly Range[]): Range[] {
  let left = [{ fromM, toM }];
  for (const gap of gaps) {
    left = left.flatMap((range) =>
      [
        { ...range, toM: Math.min(range.toM, gap.fromM) },
        { ...range, fromM: Math.max(range.fromM, gap.toM) },
      ].filter(hasLength),
    );
  }
  return left;
}

export const overlapM = (a: Range, b: Range) => Math.max(0, Math.min(a.toM, b.toM) - Math.max(a.fromM, b.fromM));

/** The last of some items, in order, that starts at or before a distance. */
export function covering<T extends { fromM: number }>(items: readonly T[], alongM: number): T {
  let low = 0;
  for (let high = items.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (items[middle].fromM <= alongM) low = middle;
    else high = middle - 1;
  }
  return items[low];
}

/** The middles of as many bays of a length as fit in a range. */
export function baysAlong({ fromM, toM }: Range, bayM: number): number[] {
  const count = Math.floor((toM - fromM) / bayM + ROUNDING_M);
  return listOf(count, (i) => (fromM + toM) / 2 + (i - (count - 1) / 2) * bayM);
}
