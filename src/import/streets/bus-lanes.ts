// Bus lanes as counts and sides give them: `lanes:psv`, `lanes:bus`, `busway` and `oneway:bus`.

import { OPEN, type TravelDirection } from './access.ts';
import { isOneWay } from './direction.ts';
import type { StreetSide, Tags } from './tag-values.ts';
import { firstValue, parseWhole } from './tag-values.ts';

/** The bus lanes one way, at the driver's left and right. */
export type BusLanes = Record<StreetSide, number>;

const BUS_KEYS = ['bus', 'psv'];
const OTHER: Record<StreetSide, StreetSide> = { left: 'right', right: 'left' };

const busTag = (tags: Tags, keyOf: (key: string) => string) => BUS_KEYS.map((key) => tags[keyOf(key)]).find(Boolean);
const countOf = (tags: Tags, suffix: string) => parseWhole(busTag(tags, (key) => `lanes:${key}${suffix}`));
const buswayOn = (tags: Tags, side: StreetSide) => firstValue(tags[`busway:${side}`] ?? tags['busway:both']);

export const hasCountFor = (tags: Tags, way: TravelDirection) => (countOf(tags, `:${way}`) ?? 0) > 0;

/** How many lanes buses have against the flow of a one-way street. */
export function contraflowLanes(tags: Tags): number {
  const isLetIn =
    firstValue(busTag(tags, (key) => `oneway:${key}`)) === 'no' ||
    OPEN.includes(firstValue(busTag(tags, (key) => `${key}:backward`))) ||
    OPEN.includes(firstValue(busTag(tags, (key) => `${key}:lanes:backward`))) ||
    [firstValue(tags.busway), buswayOn(tags, 'left'), buswayOn(tags, 'right')].includes('opposite_lane');
  return Math.max(0, countOf(tags, ':backward') ?? (isLetIn ? (parseWhole(tags['lanes:backward']) ?? 1) : 0));
}

/** They lie at the kerb unless a side is named. Of an odd number on a two-way street, `wider` has the last. */
export function busLanesOf(tags: Tags, way: TravelDirection, driveOn: StreetSide, wider: TravelDirection): BusLanes {
  const isLane = (side: StreetSide) => buswayOn(tags, side) === 'lane';
  const total = countOf(tags, '');
  const lanes = { left: 0, right: 0 };
  if (isOneWay(tags)) {
    const inner = Number(isLane(OTHER[driveOn]) && contraflowLanes(tags) === 0);
    const marked = inner + Number(isLane(driveOn) || firstValue(tags.busway) === 'lane');
    const count = countOf(tags, ':forward') ?? (total === undefined ? marked : total - contraflowLanes(tags));
    lanes[OTHER[driveOn]] = inner;
    lanes[driveOn] = Math.max(0, count - inner);
    return lanes;
  }
  const marked = Number(isLane(way === 'forward' ? driveOn : OTHER[driveOn]) || firstValue(tags.busway) === 'lane');
  const isPlaced = isLane('left') || isLane('right') || hasCountFor(tags, 'forward') || hasCountFor(tags, 'backward');
  const share = total === undefined || isPlaced ? marked : Math.floor((total + Number(way === wider)) / 2);
  lanes[driveOn] = Math.max(0, countOf(tags, `:${way}`) ?? share);
  return lanes;
}
