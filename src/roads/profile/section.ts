import { listOf } from '../../core/collections/group-by.ts';
import type { ResolvedProfile } from '../../world/document/presets.ts';
import type { Strip } from '../../world/document/schema/profile.ts';
import type { Road, SectionWidths } from '../../world/document/schema/road.ts';
import { type MEDIAN_KINDS, PAVED_KINDS } from '../../world/document/strip-kinds.ts';
import { isWay, lanesOfWay, listedLanes, stripsOfLane } from '../../world/document/typed-lanes.ts';
import { type RoadsideKind, type RoadsideProfile, roadsideStrip, usualRoadsideWidthM } from './roadside-profile.ts';

type SideKind = (typeof PAVED_KINDS)[number];

/** `centre` is the middle of a road that has no median. It has no width. */
export type PavedKind = SideKind | (typeof MEDIAN_KINDS)[number] | 'centre';

export interface PavedStrip {
  kind: PavedKind;
  widthM: number;
}

export interface Side {
  /** From the middle outward. */
  paved: readonly PavedStrip[];
  roadside: RoadsideProfile;
}

/**
 * A road's cross-section. Lanes on the driving side run forward, and the others backward, so all the lanes of a one-way
 * road lie on one side of `middle`. Roads that look alike share one object.
 */
export interface Section {
  left: Side;
  middle: PavedStrip;
  right: Side;
  /** Of the carriageway. */
  widthM: number;
  /** How far right of the road's axis the middle of the carriageway lies. */
  shiftM: number;
  profile: ResolvedProfile;
}

const reversals = new WeakMap<Section, Section>();

/** The same, seen from the other end. */
export function reversedSection(section: Section): Section {
  const reversed = reversals.get(section) ?? {
    ...section,
    left: section.right,
    right: section.left,
    shiftM: 0 - section.shiftM,
  };
  reversals.set(section, reversed).set(reversed, section);
  return reversed;
}

/** Narrower, and two cars could not pass. */
export const MIN_LANE_WIDTH_M = 2.1;

const DEFAULT_WIDTHS_M = {
  shoulder: 0.5,
  parking: 2.2,
  cycle: 1.5,
  divider: 2,
  'raised-median': 1.4,
  'planted-median': 3,
};

/** Of a strip that gives none. */
export const usualWidthM = (kind: string): number =>
  DEFAULT_WIDTHS_M[kind as keyof typeof DEFAULT_WIDTHS_M] ?? usualRoadsideWidthM(kind);

export const lanesOf = (side: Side) => side.paved.filter((strip) => strip.kind === 'lane');

const isPaved = (strip: Strip): strip is Strip & { kind: SideKind } => PAVED_KINDS.some((kind) => kind === strip.kind);
const isRoadside = (strip: Strip): strip is Strip & { kind: RoadsideKind } => !isPaved(strip);
const totalM = (strips: readonly PavedStrip[]) => strips.reduce((sum, strip) => sum + strip.widthM, 0);

/** A way is aligned and measured as a road with a lane each way and no roadside is. */
function sectionOfWay(road: Road, profile: ResolvedProfile): Section {
  const widthM = lanesOfWay(road, profile).reduce((sum, lane) => sum + lane.widthM, 0);
  const side: Side = { paved: [{ kind: 'lane', widthM: widthM / 2 }], roadside: [] };
  return { left: side, middle: { kind: 'centre', widthM: 0 }, right: side, widthM, shiftM: 0, profile };
}

/** Makes the sections of one world. */
export class Sections {
  readonly #known = new Map<string, Section>();
  readonly #roadsides = new Map<string, RoadsideProfile>();
  readonly #driveOn: 'left' | 'right';

  constructor(driveOn: 'left' | 'right') {
    this.#driveOn = driveOn;
  }

  of(road: Road, profile: ResolvedProfile): Section {
    if (isWay(road, profile)) return sectionOfWay(road, profile);
    const forward = road.lanesForward ?? profile.lanesForward;
    const backward = road.lanesBackward ?? profile.lanesBackward;
    const [left, right] = this.#driveOn === 'right' ? [backward, forward] : [forward, backward];
    const key = JSON.stringify([road.profile, left, right, road.widthM, road.section]);
    const section =
      this.#known.get(key) ?? withWidths(this.#make(profile, left, right, road.widthM), road.section, MIN_LANE_WIDTH_M);
    this.#known.set(key, section);
    return section;
  }

  #make(profile: ResolvedProfile, leftLanes: number, rightLanes: number, widthM: number | undefined): Section {
    const median = leftLanes > 0 && rightLanes > 0 ? profile.median : null;
    const middle: PavedStrip = {
      kind: median?.kind ?? 'centre',
      widthM: median ? (median.widthM ?? DEFAULT_WIDTHS_M[median.kind]) : 0,
    };
    const left = this.#side(profile, 'left', leftLanes);
    const right = this.#side(profile, 'right', rightLanes);
    const strips = [...left.paved, middle, ...right.paved];
    const scale = (widthM ?? totalM(strips)) / totalM(strips);
    for (const strip of strips) {
      strip.widthM = Math.max(strip.widthM * scale, strip.kind === 'lane' ? MIN_LANE_WIDTH_M * profile.scale : 0);
    }
    return { left, middle, right, widthM: totalM(strips), shiftM: 0, profile };
  }

  #side(profile: ResolvedProfile, side: 'left' | 'right', lanes: number): Side {
    const strips = profile[side];
    const listed = listedLanes(profile, side === this.#driveOn, lanes);
    const outward = this.#driveOn === 'right' ? listed : listed?.toReversed();
    const counted = outward?.flatMap(stripsOfLane) ?? listOf(lanes, (): Strip => ({ kind: 'lane' }));
    // A profile's own lane strips run the way of their side, so a side with no traffic leaves them out.
    const own = strips.filter(isPaved).filter((strip) => lanes > 0 || strip.kind !== 'lane');
    const paved = [...counted.filter(isPaved), ...own].map(({ kind, widthM }) => ({
      kind,
      widthM: widthM ?? (kind === 'lane' ? profile.laneWidthM : DEFAULT_WIDTHS_M[kind]),
    }));
    const beside = strips.filter(isRoadside);
    const key = JSON.stringify(beside);
    const roadside = this.#roadsides.get(key) ?? beside.map(roadsideStrip);
    this.#roadsides.set(key, roadside);
    return { paved, roadside };
  }
}

/** The paved strips from the left edge to the right. */
export const stripsAcross = ({ left, middle, right }: Section) => [...left.paved.toReversed(), middle, ...right.paved];

/** How far right of the axis the line between the two directions lies. */
export const centreOf = ({ left, right, shiftM }: Section) => shiftM + (totalM(left.paved) - totalM(right.paved)) / 2;

/** A section with the widths that a road or a via point gives. Each direction keeps one lane that a car fits in. */
export function withWidths(section: Section, given: SectionWidths | undefined, leastLaneM: number): Section {
  if (!given) return section;
  const sized = ({ paved, roadside }: Side, widthsM: readonly number[] = []): Side => {
    const side = { paved: paved.map(({ kind, widthM }, i) => ({ kind, widthM: widthsM[i] ?? widthM })), roadside };
    for (const [rank, lane] of lanesOf(side)
      .sort((a, b) => b.widthM - a.widthM)
      .entries())
      lane.widthM = Math.max(lane.widthM, rank === 0 ? MIN_LANE_WIDTH_M : leastLaneM);
    return side;
  };
  const [left, right] = [sized(section.left, given.leftM), sized(section.right, given.rightM)];
  const { kind, widthM } = section.middle;
  const middle = { kind, widthM: kind === 'centre' ? 0 : (given.medianM ?? widthM) };
  const centred = {
    left,
    middle,
    right,
    widthM: totalM([...left.paved, middle, ...right.paved]),
    shiftM: 0,
    profile: section.profile,
  };
  return given.centreM === undefined ? centred : { ...centred, shiftM: given.centreM - centreOf(centred) };
}

/** Widths that differ by less than this are the same, and a strip that is narrower is not there. */
export const NO_WIDTH_M = 1e-4;

/** Whether nothing would change from one to the other but the paint. */
export function haveSameShape(a: Section, b: Section): boolean {
  const same = (x: PavedStrip, y: PavedStrip) => x.kind === y.kind && Math.abs(x.widthM - y.widthM) < NO_WIDTH_M;
  const sameSide = (x: Side, y: Side) =>
    x.roadside === y.roadside &&
    x.paved.length === y.paved.length &&
    x.paved.every((strip, i) => same(strip, y.paved[i]));
  return (
    a === b ||
    (Math.abs(a.shiftM - b.shiftM) < NO_WIDTH_M &&
      same(a.middle, b.middle) &&
      sameSide(a.left, b.left) &&
      sameSide(a.right, b.right))
  );
}

/** From the axis to the middle of the lane that lies farthest from it. */
export function outermostLaneM(section: Section): number {
  const insetsM = [section.left, section.right].flatMap(({ paved }) => {
    const last = paved.findLastIndex((strip) => strip.kind === 'lane');
    return last < 0 ? [] : [paved[last].widthM / 2 + totalM(paved.slice(last + 1))];
  });
  return Math.abs(section.widthM / 2 - Math.min(section.widthM / 2, ...insetsM)) + Math.abs(section.shiftM);
}
