import { clamp } from '../../core/geometry/vector.ts';
import type { Turn } from '../../world/document/schema/road.ts';
import { accessOf, carRule, lookupAlong, OPEN, type TravelDirection } from './access.ts';
import { isOneWay } from './direction.ts';
import { type LaneLists, laneListsOf } from './lane-lists.ts';
import type { StreetSide, Tags } from './tag-values.ts';
import { firstValue, parseWhole } from './tag-values.ts';

/** The bus lanes one way, at the driver's left and right, from `lanes:psv`, `lanes:bus`, `busway` and `oneway:bus`. */
type BusLanes = Record<StreetSide, number>;

const BUS_KEYS = ['bus', 'psv'];
const OTHER: Record<StreetSide, StreetSide> = { left: 'right', right: 'left' };

const mentionsBuses = (tags: Tags) => Object.keys(tags).some((key) => key.includes('bus') || key.includes('psv'));
const busTag = (tags: Tags, keyOf: (key: string) => string) => BUS_KEYS.map((key) => tags[keyOf(key)]).find(Boolean);
const busLaneCount = (tags: Tags, suffix: string) => parseWhole(busTag(tags, (key) => `lanes:${key}${suffix}`));
const buswayOn = (tags: Tags, side: StreetSide) => firstValue(tags[`busway:${side}`] ?? tags['busway:both']);

const hasCountFor = (tags: Tags, way: TravelDirection) => (busLaneCount(tags, `:${way}`) ?? 0) > 0;

/** How many lanes buses have against the flow of a one-way street. */
function contraflowLanes(tags: Tags): number {
  if (!mentionsBuses(tags)) return 0;
  const isLetIn =
    firstValue(busTag(tags, (key) => `oneway:${key}`)) === 'no' ||
    OPEN.includes(firstValue(busTag(tags, (key) => `${key}:backward`))) ||
    OPEN.includes(firstValue(busTag(tags, (key) => `${key}:lanes:backward`))) ||
    [firstValue(tags.busway), buswayOn(tags, 'left'), buswayOn(tags, 'right')].includes('opposite_lane');
  return Math.max(0, busLaneCount(tags, ':backward') ?? (isLetIn ? (parseWhole(tags['lanes:backward']) ?? 1) : 0));
}

/** The bus lanes one way. They lie at the curb unless a side is named. With an odd number, `wider` gets the extra one. */
function busLanesOf(tags: Tags, way: TravelDirection, driveOn: StreetSide, wider: TravelDirection): BusLanes {
  const isLane = (side: StreetSide) => buswayOn(tags, side) === 'lane';
  const lanes = { left: 0, right: 0 };
  if (!mentionsBuses(tags)) return lanes;
  const total = busLaneCount(tags, '');
  if (isOneWay(tags)) {
    const inner = Number(isLane(OTHER[driveOn]) && contraflowLanes(tags) === 0);
    const marked = inner + Number(isLane(driveOn) || firstValue(tags.busway) === 'lane');
    const count = busLaneCount(tags, ':forward') ?? (total === undefined ? marked : total - contraflowLanes(tags));
    lanes[OTHER[driveOn]] = inner;
    lanes[driveOn] = Math.max(0, count - inner);
    return lanes;
  }
  const marked = Number(isLane(way === 'forward' ? driveOn : OTHER[driveOn]) || firstValue(tags.busway) === 'lane');
  const isPlaced = isLane('left') || isLane('right') || hasCountFor(tags, 'forward') || hasCountFor(tags, 'backward');
  const share = total === undefined || isPlaced ? marked : Math.floor((total + Number(way === wider)) / 2);
  lanes[driveOn] = Math.max(0, busLaneCount(tags, `:${way}`) ?? share);
  return lanes;
}

const MAX_LANES = 12;
/** The classes whose lanes are not for through traffic. */
const CLASS_ACCESS = new Map([
  ['service', 'service'],
  ['busway', 'bus'],
]);

/** The lanes one way, from the driver's left. */
export interface LaneRow {
  /** The `access` of each lane, which is undefined for general traffic. */
  access: (string | undefined)[];
  turns?: Turn[][];
}

export interface Lanes extends Record<TravelDirection, number> {
  /** A lane in the middle from which both directions turn. */
  hasCentreLane: boolean;
  /** Both directions share one lane. They get a narrow one each. */
  isSingleTrack: boolean;
  rows: Record<TravelDirection, LaneRow>;
}

export function countOf(tag: string | undefined): number | undefined {
  const count = parseWhole(tag);
  return count !== undefined && count > 0 && count <= 2 * MAX_LANES ? count : undefined;
}

const bounded = (count: number) => clamp(count, 1, MAX_LANES);

/** Adjusts the count. `lanes` should leave out cycle lanes, but where it matches a list that has some, it includes them. */
const countWith = (given: number | undefined, lists: LaneLists | undefined) =>
  lists && (given === undefined || given === lists.count + lists.cycleLanes) ? lists.count : given;

function streetAccess(tags: Tags, way: TravelDirection): string | undefined {
  const lookup = lookupAlong(tags, way);
  const ofClass = CLASS_ACCESS.get(firstValue(tags.highway));
  return accessOf(lookup) ?? (ofClass === 'bus' && carRule(lookup) === 'yes' ? undefined : ofClass);
}

interface RowFacts {
  way: TravelDirection;
  count: number;
  /** Whether the tags gave the count, which then includes the bus lanes. */
  isCounted: boolean;
  lists: LaneLists | undefined;
  wider: TravelDirection;
}

function rowOf(tags: Tags, driveOn: StreetSide, { way, count, isCounted, lists, wider }: RowFacts): LaneRow {
  const usual = streetAccess(tags, way);
  let access = lists?.count === count ? lists.access : [];
  // A list closes the last lane to cars only if it says who may use it.
  if (!access.some(Boolean) || access.every((own) => own === 'private')) {
    const { left, right } = busLanesOf(tags, way, driveOn, wider);
    const mayBeAllBus = usual === 'bus' || (!isOneWay(tags) && hasCountFor(tags, way));
    const general = isCounted ? Math.max(count - left - right, mayBeAllBus ? 0 : 1) : count;
    const length = bounded(left + general + right);
    access = Array.from({ length }, (_, lane) => (lane < left || lane >= left + general ? 'bus' : undefined));
  }
  // Arrows that are for other lanes than the road has, or that say nothing, are left out.
  const fits = lists?.turns?.length === access.length && lists.turns.flat().some((turn) => turn !== 'straight');
  return { access: access.map((own) => own ?? usual), turns: fits ? lists.turns : undefined };
}

const withRows = (forward: LaneRow, backward: LaneRow) => ({
  forward: forward.access.length,
  backward: backward.access.length,
  rows: { forward, backward },
});

function oneWayLanes(tags: Tags, driveOn: StreetSide): Lanes {
  const contraflow = Math.min(contraflowLanes(tags), MAX_LANES);
  const total = countOf(tags.lanes);
  const against = countOf(tags['lanes:backward']) ?? contraflow;
  const given = countOf(tags['lanes:forward']) ?? (total && total - against);
  const lists = laneListsOf(tags, 'forward', given);
  // The lists of a street with a contraflow lane often leave it out, and then so does `lanes`.
  const known =
    contraflow > 0 && lists?.count === total && !lists?.access.some(Boolean) ? total : countWith(given, lists);
  const usual = ['motorway', 'trunk'].includes(firstValue(tags.highway)) && !tags.junction ? 2 : 1;
  const facts = { count: bounded(known ?? usual), isCounted: known !== undefined, lists };
  const forward = rowOf(tags, driveOn, { way: 'forward', wider: 'forward', ...facts });
  const backward = { access: Array.from({ length: contraflow }, () => 'bus') };
  return { hasCentreLane: false, isSingleTrack: false, ...withRows(forward, backward) };
}

function twoWayLanes(tags: Tags, driveOn: StreetSide): Lanes {
  const centre = countOf(tags['lanes:both_ways']) ?? 0;
  const total = countOf(tags.lanes);
  const [ahead, back] = (['forward', 'backward'] as const).map((way) => {
    const given = countOf(tags[`lanes:${way}`]);
    const lists = laneListsOf(tags, way, given);
    const known = countWith(given, lists);
    const { left, right } = busLanesOf(tags, way, driveOn, 'forward');
    return { way, lists, known, bus: left + right, isCounted: (known ?? total) !== undefined };
  });
  const through = total ? total - centre : (ahead.known ?? 1) + (back.known ?? 1);
  const evenBack = back.bus + Math.floor((through - ahead.bus - back.bus) / 2);
  const forward = bounded(ahead.known ?? through - (back.known ?? evenBack));
  const backward = bounded(back.known ?? through - forward);
  const wider = backward > forward ? 'backward' : 'forward';
  const lanes = withRows(
    rowOf(tags, driveOn, { count: forward, wider, ...ahead }),
    rowOf(tags, driveOn, { count: backward, wider, ...back }),
  );
  return {
    hasCentreLane: centre > 0 && through >= 2,
    isSingleTrack: total === 1 && lanes.forward + lanes.backward === 2,
    ...lanes,
  };
}

export const lanesOf = (tags: Tags, driveOn: StreetSide): Lanes =>
  (isOneWay(tags) ? oneWayLanes : twoWayLanes)(tags, driveOn);
