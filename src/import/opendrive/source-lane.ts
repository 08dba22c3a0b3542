// What a `<lane>` is for: its type, the way that it is driven, and by whom.

import type { CubicRecords } from './records.ts';
import type { Tag } from './tree.ts';
import { userData } from './tree.ts';

export type DriveOn = 'left' | 'right';

/** Along the reference line (1), or against it (-1). */
export type Way = 1 | -1;

export interface SourceLane {
  tag: Tag;
  type: string;
  widthAt: CubicRecords;
  /** Undefined where cars do not drive. */
  way: Way | 'both' | undefined;
  /** Undefined for general traffic. */
  access: string | undefined;
}

const DRIVEN = new Set(
  'driving entry exit onramp offramp connectingramp sliplane mwyentry mwyexit bus taxi hov shared bidirectional'.split(
    ' ',
  ),
);
/** Narrower restricted lanes are paths for people and bicycles. */
const LEAST_RESERVED_M = 2.4;
const TOLD_WAYS = new Map<string, SourceLane['way']>([
  ['forward', 1],
  ['backward', -1],
  ['bidirectional', 'both'],
]);
/** The users whose permission opens a lane to general traffic, and whose ban closes it. */
const GENERAL = /^(passengerCar|simulator|autonomousTraffic|throughTraffic)$/i;

/** A `restricted` lane is hatched asphalt, unless it has rules for traffic: SUMO so writes bus lanes and service roads. */
const isReserved = (tag: Tag, type: string) =>
  type === 'restricted' &&
  (tag.first('speed') ?? tag.first('access')) !== undefined &&
  tag.all('width').some((width) => width.number('a', 0) >= LEAST_RESERVED_M);

/** `side` is the side of the reference line, and `driveOn` the road's own rule. RoadRunner's `travelDir` goes before both. */
export function wayOf(tag: Tag, type: string, side: DriveOn, driveOn: DriveOn): SourceLane['way'] {
  if (!DRIVEN.has(type) && !isReserved(tag, type)) return undefined;
  const direction = tag.word('direction');
  if (type === 'bidirectional' || direction === 'both') return 'both';
  const told = TOLD_WAYS.get(tag.first('userData', 'vectorLane')?.word('travelDir') ?? '');
  return told ?? ((side === driveOn) === (direction === 'reversed') ? -1 : 1);
}

/** Up to version 1.4 an `<access>` has no `rule`, and is a ban. From 1.8 on its users may be elements. */
export function accessOf(tag: Tag, type: string): string | undefined {
  if (type === 'bus' || type === 'taxi' || type === 'hov') return type;
  const usersOf = (isAllowed: boolean) =>
    tag
      .all('access')
      .filter((access) => (access.word('rule') === 'allow') === isAllowed)
      .flatMap((access) => [access.word('restriction'), ...access.all('restriction').map((user) => user.word('type'))])
      .filter((user) => user !== '' && user !== 'none');
  const [allowed, banned] = [usersOf(true), usersOf(false)];
  if (allowed.length > 0 && !allowed.some((user) => GENERAL.test(user)))
    return allowed.includes('bus') ? 'bus' : allowed[0].toLowerCase().slice(0, 100);
  return type === 'restricted' || banned.some((user) => /^(passengerCar|throughTraffic)$/i.test(user))
    ? (userData(tag, 'access') ?? 'service')
    : undefined;
}
