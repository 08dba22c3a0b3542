import { lerp } from '../../core/geometry/vector.ts';
import { type Access, accessAlong } from '../../roads/lanes/lane-rules.ts';
import {
  pairRoadsides,
  type RoadsideKind,
  type RoadsideProfile,
  stripWidthM,
} from '../../roads/profile/roadside-profile.ts';
import type { PavedKind } from '../../roads/profile/section.ts';
import { blendAt, type Stretch } from '../../roads/profile/stretch.ts';
import type { Reach } from '../../roads/run.ts';

export type RoadSide = -1 | 1;

/** A strip of a cross-section: what OpenDRIVE calls a lane, whether or not it is driven on. */
export interface Slot {
  /** 1, 2, … outward on the left, and -1, -2, … on the right. */
  id: number;
  kind: PavedKind | RoadsideKind;
  /** The strip's width in plan. */
  widthAt(alongM: number): number;
  /** The heights of its inner and its outer border above the carriageway. */
  heightsM: [number, number];
}

/** The part of a stretch that lies in one road: a lane section. */
export interface LaneSection extends Reach {
  stretch: Stretch;
  /** The strips of each side, from the middle outward. */
  slots: Record<RoadSide, Slot[]>;
}

const NO_SIZE_M = 1e-6;
const SHORTEST_SLICE_M = 1e-3;

export function slicesOf({ run, fromM, toM }: Reach): LaneSection[] {
  return run.stretches
    .map((stretch) => ({ run, stretch, fromM: Math.max(fromM, stretch.fromM), toM: Math.min(toM, stretch.toM) }))
    .filter((slice) => slice.toM - slice.fromM > SHORTEST_SLICE_M)
    .map((slice) => ({ ...slice, slots: { [-1]: slotsOf(slice, -1), 1: slotsOf(slice, 1) } }));
}

function slotsOf({ run, stretch }: Omit<LaneSection, 'slots'>, side: RoadSide): Slot[] {
  const paved = stretch.bands.flatMap((band, i): Omit<Slot, 'id'>[] => {
    const hasWidth = band.fromWidthM + band.toWidthM > NO_SIZE_M || (stretch.keys && band.kind !== 'centre');
    const widthAt = (alongM: number) => {
      const bordersM = run.bordersAt(alongM, stretch);
      return (bordersM[i + 1] - bordersM[i]) * (band.side === 0 ? 0.5 : 1);
    };
    return hasWidth && band.side !== -side ? [{ kind: band.kind, widthAt, heightsM: [0, 0] }] : [];
  });
  const key = side < 0 ? 'left' : 'right';
  const roadside = roadsideStrips(stretch.from[key].roadside, stretch.to[key].roadside).map(
    ({ widthsM, ...strip }) => ({
      ...strip,
      widthAt: (alongM: number) => lerp(widthsM[0], widthsM[1], blendAt(stretch, alongM)),
    }),
  );
  return [...(side > 0 ? paved : paved.reverse()), ...roadside].map((slot, i) => ({ ...slot, id: -side * (i + 1) }));
}

/** The strips of one roadside that becomes another, from the edge outward, with their widths at both ends. */
export function roadsideStrips(start: RoadsideProfile, end: RoadsideProfile) {
  let outerY = 0;
  return pairRoadsides(start, end)
    .map(({ from, to, either }) => {
      const innerY = outerY;
      outerY += either.points[either.points.length - 1][1];
      const widthsM = [from, to].map((strip) => (strip ? stripWidthM(strip) : 0));
      return { kind: either.kind, widthsM, heightsM: [innerY, outerY] as Slot['heightsM'] };
    })
    .filter(({ widthsM }) => Math.max(...widthsM) >= NO_SIZE_M);
}

/** The strips that have some width at one end of a slice. Those of two slices that meet pair up in order. */
export const slotsAtEnd = (slice: LaneSection, side: RoadSide, atEnd: boolean) =>
  slice.slots[side].filter((slot) => slot.widthAt(atEnd ? slice.toM : slice.fromM) > NO_SIZE_M);

/** The lanes that go one way at an end of a road, from the driver's left to right. */
export function lanesAtEnd(reach: Reach, atEnd: boolean, isForward: boolean): Slot[] {
  const { forwardSide } = reach.run;
  const slice = slicesOf(reach).at(atEnd ? -1 : 0) as LaneSection;
  const side = (isForward ? forwardSide : -forwardSide) as RoadSide;
  const lanes = slotsAtEnd(slice, side, atEnd).filter((slot) => slot.kind === 'lane');
  return forwardSide > 0 ? lanes : lanes.reverse();
}

export function accessOfSlot({ run, fromM, toM, slots }: LaneSection, side: RoadSide, slot: Slot): Access {
  const lanes = slots[side].filter(({ kind }) => kind === 'lane');
  if (run.forwardSide < 0) lanes.reverse();
  return accessAlong(run.spanAt((fromM + toM) / 2), side === run.forwardSide, lanes.length)[lanes.indexOf(slot)];
}
