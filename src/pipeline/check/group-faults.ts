import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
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
  const ranked = faults.toSorted((a, b) => rankOf(a) - rankOf(b));
  const index = new BoxIndex(ranked, ({ at }) => boxOf([{ x: at[0], z: at[2] }]));
  const taken = new Set<Fault>();
  const groups: Fault[][] = [];
  for (const first of ranked) {
    if (taken.has(first)) continue;
    const [x, y, z] = first.at;
    const isNear = ({ at }: Fault) =>
      length2(at[0] - x, at[2] - z) <= PLACE_RADIUS_M && Math.abs(at[1] - y) <= PLACE_HEIGHT_M;
    const members = index.within(boxOf([{ x, z }], PLACE_RADIUS_M), (fault) => !taken.has(fault) && isNear(fault));
    for (const fault of members) taken.add(fault);
    groups.push(members);
  }
  return groups;
}
