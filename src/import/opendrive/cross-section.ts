// A road's strips at one place, in plan, and what they are to a world: lanes, paved strips beside them, and a roadside.

import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { clamp, evenSteps } from '../../core/geometry/vector.ts';
import { MIN_LANE_WIDTH_M } from '../../roads/profile/section.ts';
import type { Strip } from '../../world/document/schema/profile.ts';
import type { DriveOn, SourceLane, Way } from './source-lane.ts';
import type { LaneSection, SourceRoad } from './source-road.ts';
import { sectionAt } from './source-road.ts';

/** A source lane at one place. Its borders are offsets to the right. */
export interface PlacedStrip {
  lane: SourceLane;
  /** The road that it belongs to, and the place on that. */
  road: SourceRoad;
  alongM: number;
  leftM: number;
  rightM: number;
  /** The way that it is driven, if it is. */
  way: Way | undefined;
}

export type SizedStrip = Required<Pick<Strip, 'kind' | 'widthM'>>;

/** One side of a street, from its centre line outward. */
export interface Half {
  lanes: PlacedStrip[];
  /** The paved strips beyond the lanes. */
  paved: SizedStrip[];
  roadside: SizedStrip[];
}

export interface CrossSection {
  /** The left half, and the right. */
  halves: [Half, Half];
  strips: PlacedStrip[];
}

const NO_STRIP_M = 0.02;
/** A lane that never gets this wide is no lane. One that does is widened to hold a car, if it must be. */
const LEAST_LANE_M = 1.5;
const MOST_STRIP_M = 8;
const MOST_ROADSIDE_STRIPS = 12;
const MOST_CURB_M = 0.6;
const CURB_M = 0.15;

const PAVED: ReadonlyMap<string, Strip['kind']> = new Map([
  ['shoulder', 'shoulder'],
  ['stop', 'shoulder'],
  ['restricted', 'shoulder'],
  ['roadworks', 'shoulder'],
  ['parking', 'parking'],
  ['biking', 'cycle'],
]);

export const widthOf = ({ leftM, rightM }: PlacedStrip) => rightM - leftM;

/** How each lane of a section is driven, and the least width that it is given. */
const usesOf = weaklyMemoized(({ left, right, fromM, toM }: LaneSection) => {
  const widestM = (lane: SourceLane) => Math.max(...evenSteps(toM - fromM, 8).map((byM) => lane.widthAt(fromM + byM)));
  const driven = [...left, ...right].filter((lane) => lane.way && widestM(lane) >= LEAST_LANE_M);
  // A lane for both ways is a turning lane where there are others. So is a lone shared lane a road for both ways.
  const oneWay = driven.filter(({ way, type }) => way !== 'both' && (type !== 'shared' || driven.length > 1));
  const used = oneWay.length > 0 ? oneWay : driven;
  return new Map(
    used.map((lane) => {
      const way = oneWay.length > 0 ? lane.way : 'both';
      const leastM = (way === 'both' && used.length === 1 ? 2 : 1) * MIN_LANE_WIDTH_M;
      return [lane, { way, scale: Math.max(1, leastM / widestM(lane)) }];
    }),
  );
});

/** The ways that a section is driven. */
export function waysOf(section: LaneSection): Way[] {
  const ways = [...usesOf(section).values()].map(({ way }) => way);
  return ([1, -1] as const).filter((way) => ways.includes(way) || ways.includes('both'));
}

/** A road's strips from left to right, looking along its reference line. */
export function stripsAt(road: SourceRoad, alongM: number, driveOn: DriveOn): PlacedStrip[] {
  const section = sectionAt(road, alongM);
  const uses = usesOf(section);
  const inPlan = Math.cos(road.rollAt(alongM));
  const strips: PlacedStrip[] = [];
  let borderM = -road.offsetAt(alongM) * inPlan;
  for (const [i, lane] of [...section.left.toReversed(), ...section.right].entries()) {
    const use = uses.get(lane);
    const ownM = lane.widthAt(alongM) * inPlan;
    const widthM = ownM * (use?.scale ?? 1);
    // The strips are laid from 0, and moved to their place below. A lane that is widened grows to both sides.
    borderM -= (i < section.left.length ? ownM : 0) + (widthM - ownM) / 2;
    const leftM = strips.at(-1)?.rightM ?? 0;
    if (widthM >= NO_STRIP_M)
      strips.push({
        lane,
        road,
        alongM,
        leftM,
        rightM: leftM + widthM,
        way: use?.way === 'both' ? undefined : use?.way,
      });
  }
  for (const strip of strips) {
    strip.leftM += borderM;
    strip.rightM += borderM;
  }
  const shared = strips.filter(({ lane }) => uses.get(lane)?.way === 'both');
  if (shared.length === 0) return strips;
  // Lanes that are driven both ways become one lane each way.
  const [first, last] = [shared[0], shared[shared.length - 1]];
  const middleM = (first.leftM + last.rightM) / 2;
  const way = driveOn === 'right' ? 1 : -1;
  const halves: PlacedStrip[] = [
    { ...first, rightM: middleM, way: -way as Way },
    { ...last, leftM: middleM, way },
  ];
  return [...strips.slice(0, strips.indexOf(first)), ...halves, ...strips.slice(strips.indexOf(last) + 1)];
}

/** The same strips, seen the other way from a line `rightM` to the right of the reference line. */
export const mirrored = (strips: readonly PlacedStrip[], rightM = 0): PlacedStrip[] =>
  strips.toReversed().map((strip) => ({
    ...strip,
    leftM: rightM - strip.rightM,
    rightM: rightM - strip.leftM,
    way: strip.way && (-strip.way as Way),
  }));

/** Forward lanes are taken to lie on the side that traffic keeps to. */
export function crossSectionOf(strips: PlacedStrip[], driveOn: DriveOn): CrossSection {
  const rightWay = driveOn === 'right' ? 1 : -1;
  const [first, last] = [strips.findIndex(({ way }) => way), strips.findLastIndex(({ way }) => way)];
  const left = halfOf(
    strips.filter(({ way }) => way === -rightWay).reverse(),
    strips.slice(0, Math.max(0, first)).reverse(),
  );
  const right = halfOf(
    strips.filter(({ way }) => way === rightWay),
    last < 0 ? [] : strips.slice(last + 1),
  );
  return { halves: [left, right], strips };
}

const isWalk = ({ lane: { type } }: PlacedStrip) => type === 'sidewalk' || type === 'walking';
const isRaised = (strip: PlacedStrip) => isWalk(strip) || strip.lane.type === 'curb';

/** What a strip that lies among the lanes is paved as. */
export const pavedKindOf = ({ lane }: PlacedStrip) => PAVED.get(lane.type) ?? 'shoulder';

function halfOf(lanes: PlacedStrip[], outer: PlacedStrip[]): Half {
  const raisedAt = outer.findIndex(isRaised);
  const pavedCount =
    outer.slice(0, raisedAt < 0 ? undefined : raisedAt).findLastIndex(({ lane }) => lane.way || PAVED.has(lane.type)) +
    1;
  const paved = outer.slice(0, pavedCount).map((strip) => ({ kind: pavedKindOf(strip), widthM: widthOf(strip) }));
  const roadside = alikeJoined(roadsideOf(outer.slice(pavedCount))).slice(0, MOST_ROADSIDE_STRIPS);
  return {
    lanes,
    paved: alikeJoined(paved),
    roadside: roadside.map(({ kind, widthM }) => ({ kind, widthM: clamp(widthM, 0.05, MOST_STRIP_M) })),
  };
}

function alikeJoined(strips: readonly SizedStrip[]): SizedStrip[] {
  const joined: SizedStrip[] = [];
  for (const { kind, widthM } of strips) {
    const last = joined.at(-1);
    if (last?.kind === kind) last.widthM += widthM;
    else joined.push({ kind, widthM });
  }
  return joined;
}

/** The strips up to the last sidewalk or curb, or one verge where there is neither. What lies beyond is terrain. */
function roadsideOf(all: PlacedStrip[]): SizedStrip[] {
  const kept = all.slice(0, all.findLastIndex(isRaised) + 1);
  if (kept.length === 0) return all.slice(0, 1).map((strip) => ({ kind: 'verge', widthM: widthOf(strip) }));
  const curbAt = kept.findIndex(({ lane }) => lane.type === 'curb');
  const strips = kept.map((strip, i): SizedStrip => {
    const widthM = widthOf(strip);
    if (isWalk(strip) || strip.lane.type === 'biking') return { kind: 'sidewalk', widthM };
    if (i < curbAt) return { kind: 'gutter', widthM };
    return { kind: i === Math.max(0, curbAt) && widthM <= MOST_CURB_M ? 'curb' : 'verge', widthM };
  });
  return strips.some(({ kind }) => kind === 'curb') ? strips : [{ kind: 'curb', widthM: CURB_M }, ...strips];
}
