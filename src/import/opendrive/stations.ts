// Samples some pieces that run on into each other along one line, which lies at a fixed offset from each reference line.

import type { Pose } from '../../core/geometry/vector.ts';
import { clamp, distance, lerp, reversed, rightOf, shifted } from '../../core/geometry/vector.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { toCm } from '../common/place.ts';
import type { CrossSection, PlacedStrip } from './cross-section.ts';
import { crossSectionOf, mirrored, stripsAt } from './cross-section.ts';
import type { LinePose } from './drivable-line.ts';
import type { RoadPiece, Twin } from './pieces.ts';
import type { DriveOn } from './source-lane.ts';
import { footOn } from './twins.ts';

/** A piece, and whether it is taken from its end to its start. */
export interface Leg {
  piece: RoadPiece;
  isReversed: boolean;
}

/** One cross-section. Its offsets are from its pose, and its ways go by the line. */
export interface Station extends CrossSection, LinePose {
  leg: Leg;
  /** The distance along the leg's road, and along the line. */
  alongM: number;
  atM: number;
  y: number;
  /** Positive raises the left edge. */
  bankRad: number;
}

/** Keeps a sample inside its own geometry and lane section. */
const INSET_M = 1e-6;
/** Twins whose edges lie nearer than this touch. */
const TOUCHING_M = 0.15;
/** A reference line that lies within this share of the lanes' width from their middle is kept as the axis. */
const NEAR_MIDDLE = 0.3;

function stripsOf({ piece, isReversed }: Leg, alongM: number, driveOn: DriveOn): PlacedStrip[] {
  const { road, twin, ways, isOneWayOnly } = piece;
  let strips = stripsAt(road, alongM, driveOn);
  if (isOneWayOnly) {
    const [first, last] = [
      strips.findIndex(({ way }) => way === ways[0]),
      strips.findLastIndex(({ way }) => way === ways[0]),
    ];
    const isOther = ({ way }: PlacedStrip) => way === -ways[0];
    const [left, right] = [strips.slice(0, first), strips.slice(last + 1)].map((side) =>
      side.some(isOther) ? [] : side,
    );
    strips = [
      ...left,
      ...strips.slice(first, last + 1).map((strip) => (isOther(strip) ? { ...strip, way: undefined } : strip)),
      ...right,
    ];
  }
  if (twin) strips = withTwin(strips, piece, twin, alongM, driveOn);
  return isReversed ? mirrored(strips) : strips;
}

function withTwin(
  own: PlacedStrip[],
  { road, fromM, toM }: RoadPiece,
  twin: Twin,
  alongM: number,
  driveOn: DriveOn,
): PlacedStrip[] {
  const pose = road.poseAt(alongM);
  const foundM = footOn(twin.road, pose, lerp(twin.fromM, twin.toM, (alongM - fromM) / (toM - fromM)));
  const twinM = clamp(foundM, Math.min(twin.fromM, twin.toM) + INSET_M, Math.max(twin.fromM, twin.toM) - INSET_M);
  const rightM = rightOf(pose, twin.road.poseAt(twinM));
  const seen = stripsAt(twin.road, twinM, driveOn);
  const other = mirrored(twin.fromM > twin.toM ? seen : mirrored(seen), rightM);
  const middleOf = (strips: PlacedStrip[]) => strips.find(({ way }) => way)?.leftM ?? 0;
  const [left, right] = [own, other].sort((a, b) => middleOf(a) - middleOf(b));
  // Between the lanes, only what is paved is kept.
  const isPaved = ({ way, lane }: PlacedStrip) => way !== undefined || lane.type === 'shoulder';
  const [near, far] = [
    left.slice(0, left.findLastIndex(isPaved) + 1),
    right.slice(Math.max(0, right.findIndex(isPaved))),
  ];
  const gapM = (far[0]?.leftM ?? 0) - (near.at(-1)?.rightM ?? 0);
  if (gapM < TOUCHING_M) {
    for (const strip of other) {
      const byM = other === left ? gapM : -gapM;
      [strip.leftM, strip.rightM] = [strip.leftM + byM, strip.rightM + byM];
    }
  }
  return [...near, ...far];
}

const poseOf = ({ piece, isReversed }: Leg, alongM: number) =>
  isReversed ? reversed(piece.road.poseAt(alongM)) : piece.road.poseAt(alongM);

/** Stations about `stepM` apart, with one on each side of every joint. The line runs near the middle of the lanes. */
export function stationsOf(legs: readonly Leg[], stepM: number, driveOn: DriveOn): Station[] {
  const samples: { leg: Leg; alongM: number; isKnot: boolean; pose: Pose; strips: PlacedStrip[]; jumpM: number }[] = [];
  for (const leg of legs) {
    const { road, fromM, toM } = leg.piece;
    const knotsM = [fromM, ...road.jointsM.filter((atM) => atM > fromM + INSET_M && atM < toM - INSET_M), toM];
    const places = knotsM.slice(1).flatMap((endM, i) =>
      subdivided([knotsM[i] + INSET_M, Math.max(knotsM[i] + INSET_M, endM - INSET_M)], stepM).map((alongM, k) => ({
        alongM,
        isKnot: k === 0,
      })),
    );
    if (leg.isReversed) places.reverse();
    // Reference lines may jump sideways from one road to the next, and the line must not.
    const last = samples.at(-1);
    const jumpM = last ? last.jumpM + rightOf(last.pose, poseOf(leg, places[0].alongM)) : 0;
    for (const [i, { alongM, isKnot }] of places.entries())
      samples.push({
        leg,
        alongM,
        isKnot: isKnot || i === 0,
        pose: poseOf(leg, alongM),
        strips: stripsOf(leg, alongM, driveOn),
        jumpM,
      });
  }
  let [middleM, widthM] = [0, 0];
  const driven = samples.filter(({ strips }) => strips.some(({ way }) => way));
  for (const { strips, jumpM } of driven) {
    const lanes = strips.filter(({ way }) => way);
    middleM += (jumpM + (lanes[0].leftM + lanes[lanes.length - 1].rightM) / 2) / driven.length;
    widthM += (lanes[lanes.length - 1].rightM - lanes[0].leftM) / driven.length;
  }
  const lineM = Math.abs(middleM) < NEAR_MIDDLE * widthM ? 0 : toCm(middleM);
  let last: Station | undefined;
  return samples.map(({ leg, alongM, isKnot, pose, strips, jumpM }) => {
    const rightM = lineM - jumpM;
    for (const strip of strips) [strip.leftM, strip.rightM] = [strip.leftM - rightM, strip.rightM - rightM];
    const { x, z, headingRad } = shifted(pose, 0, rightM);
    const bankRad = leg.piece.road.rollAt(alongM) * (leg.isReversed ? -1 : 1);
    const y = leg.piece.road.heightAt(alongM) - rightM * Math.tan(bankRad);
    const atM = last ? last.atM + distance(last, { x, z }) : 0;
    last = { x, y, z, headingRad, isKnot, leg, alongM, atM, bankRad, ...crossSectionOf(strips, driveOn) };
    return last;
  });
}
