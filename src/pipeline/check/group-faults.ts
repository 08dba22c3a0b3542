import Flatbush from 'flatbush';
import { length2 } from '../../core/geometry/vector.ts';
import { FAULT_KINDS, type Fault } from './fault.ts';

/** Small enough that every fault has a marker in sight, large enough that one cause seldom gets several. */
const PLACE_RADIUS_M = 10;
/** Farther apart in height, two faults are on different levels. */
const PLACE_HEIGHT_M = 3;

/** Measured faults come first, since a figure tells the user more. */
const rankOf = ({ kind, amount }: Fault) => FAULT_KINDS.indexOf(kind) * 2 + (amount === undefined ? 1 : 0);

/** The faults of each place. The first of a group is the likeliest cause, and the rest lie near it. */
export function groupByPlace(faults: readonly Fault[]): Fault[][] {
  if (faults.length === 0) return [];
  const ranked = faults.toSorted((a, b) => rankOf(a) - rankOf(b));
  const index = new Flatbush(ranked.length);
  for (const { at } of ranked) index.add(at[0], at[2]);
  index.finish();

  const isTaken = new Uint8Array(ranked.length);
  const groups: Fault[][] = [];
  for (const [first, { at }] of ranked.entries()) {
    if (isTaken[first]) continue;
    const [x, y, z] = at;
    const belongs = (i: number) => {
      const other = ranked[i].at;
      return (
        !isTaken[i] && length2(other[0] - x, other[2] - z) <= PLACE_RADIUS_M && Math.abs(other[1] - y) <= PLACE_HEIGHT_M
      );
    };
    const members = index.search(
      x - PLACE_RADIUS_M,
      z - PLACE_RADIUS_M,
      x + PLACE_RADIUS_M,
      z + PLACE_RADIUS_M,
      belongs,
    );
    for (const i of members) isTaken[i] = 1;
    groups.push(members.sort((a, b) => a - b).map((i) => ranked[i]));
  }
  return groups;
}
