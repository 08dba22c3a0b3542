// The `*:lanes` tags, which give a value for each lane from the driver's left, cycle lanes too.
import type { Turn } from '../../world/document/schema/road.ts';
import { accessOf, CAR_KEYS, carRule, exceptionOf, type Lookup, type TravelDirection } from './access.ts';
import { isOneWay } from './direction.ts';
import type { Tags } from './tag-values.ts';
import { firstValue, valuesOf } from './tag-values.ts';

/** What the lists say of the lanes for motor traffic, one way. */
export interface LaneLists {
  count: number;
  /** The cycle lanes that are listed. They are not part of `count`. */
  cycleLanes: number;
  turns?: Turn[][];
  access: (string | undefined)[];
}

const LISTED_KEYS = ['turn', ...CAR_KEYS, 'bus', 'psv', 'taxi', 'hov', 'bicycle', 'cycleway'];

function turnOf(value: string): Turn {
  if (value === 'reverse') return 'u-turn';
  if (/^(slight_|sharp_)?left$/.test(value)) return 'left';
  return /^(slight_|sharp_)?right$/.test(value) ? 'right' : 'straight';
}

/** A lane that is designated for buses is theirs, unless cars are let in by name. */
const laneAccess = (lane: Lookup) => (carRule(lane) ? accessOf(lane) : exceptionOf(lane, ['designated']));

function isCycleLane(lane: Lookup, isListTooLong: boolean): boolean {
  const isMarked = firstValue(lane('bicycle')) === 'designated' || /^(lane|track)$/.test(firstValue(lane('cycleway')));
  const access = laneAccess(lane);
  return isMarked && (access === 'private' || (access === undefined && isListTooLong && carRule(lane) !== 'yes'));
}

/** `given` is the number of lanes that other tags give this way. */
export function laneListsOf(tags: Tags, way: TravelDirection, given: number | undefined): LaneLists | undefined {
  if (!Object.keys(tags).some((key) => key.includes(':lanes'))) return undefined;
  const isWhole = way === 'forward' && isOneWay(tags);
  const listOf = (key: string) =>
    (tags[`${key}:lanes:${way}`] ?? (isWhole ? tags[`${key}:lanes`] : undefined))?.split('|');
  const lists = new Map(LISTED_KEYS.map((key) => [key, listOf(key)]));
  const lengths = [...lists.values()].flatMap((list) => list?.length ?? []);
  if (lengths.length === 0) return undefined;
  const length = Math.max(...lengths);
  const all = Array.from(
    { length },
    (_, lane): Lookup =>
      (key) => {
        const list = lists.get(key);
        return list?.length === length ? list[lane] : undefined;
      },
  );
  const lanes = all.filter((lane) => !isCycleLane(lane, length > (given ?? 0)));
  // Arrows are often listed without the cycle lanes.
  const arrows = lists.get('turn')?.length === length ? lanes.map((lane) => lane('turn')) : lists.get('turn');
  return {
    count: lanes.length,
    cycleLanes: length - lanes.length,
    turns: arrows?.map((lane) => [...new Set(valuesOf(lane).map(turnOf))]),
    access: lanes.map(laneAccess),
  };
}
