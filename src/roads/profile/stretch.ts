import { lerp, smoothstep } from '../../core/geometry/vector.ts';
import { PAVED_KINDS } from '../../world/document/strip-kinds.ts';
import { pairUp } from './pair-up.ts';
import type { PavedKind, PavedStrip, Section, Side } from './section.ts';

/** A paved strip over a stretch. One that comes or goes has no width at one end. */
export interface Band {
  kind: PavedKind;
  /** -1 left of the middle, 1 right of it, 0 the middle itself. */
  side: -1 | 0 | 1;
  fromWidthM: number;
  toWidthM: number;
}

/** A length of road that keeps one section, or blends from one to another. */
export interface Stretch {
  fromM: number;
  toM: number;
  from: Section;
  to: Section;
  /** From left to right. */
  bands: readonly Band[];
  /** The node of a transition. */
  joint?: string;
  /** How far right of the axis the borders of the bands lie, where it is no transition. */
  evenBordersM?: readonly number[];
}

export function bandsBetween(from: Section, to: Section, laneChangeSide: 'inner' | 'outer' = 'outer'): Band[] {
  const middle = to.middle.widthM > from.middle.widthM ? to.middle : from.middle;
  return [
    ...sideBands(from.left, to.left, -1, laneChangeSide === 'inner').reverse(),
    { kind: middle.kind, side: 0, fromWidthM: from.middle.widthM, toWidthM: to.middle.widthM },
    ...sideBands(from.right, to.right, 1, laneChangeSide === 'inner'),
  ];
}

function sideBands(from: Side, to: Side, side: -1 | 1, keepOuterLanes: boolean): Band[] {
  const inOrder = <T>(items: readonly T[]) => (keepOuterLanes ? items.toReversed() : [...items]);
  const rankOf = ({ kind }: PavedStrip) => (PAVED_KINDS as readonly string[]).indexOf(kind) * (keepOuterLanes ? -1 : 1);
  return inOrder(pairUp(inOrder(from.paved), inOrder(to.paved), (strip) => strip.kind, rankOf)).map((pair) => ({
    kind: pair.either.kind,
    side,
    fromWidthM: pair.from?.widthM ?? 0,
    toWidthM: pair.to?.widthM ?? 0,
  }));
}

/** How far a stretch has blended at a distance along its run, from 0 to 1. */
export const blendAt = (stretch: Stretch, alongM: number) =>
  stretch.joint === undefined ? 0 : smoothstep((alongM - stretch.fromM) / (stretch.toM - stretch.fromM));

/** How far right of the axis each border of a band lies, from the left edge to the right edge. */
export function bordersOf(bands: readonly Band[], blend: number, scale = 1): number[] {
  let widthM = 0;
  for (const band of bands) widthM += lerp(band.fromWidthM, band.toWidthM, blend) * scale;
  const bordersM = [-widthM / 2];
  for (let i = 0; i < bands.length; i++)
    bordersM.push(bordersM[i] + lerp(bands[i].fromWidthM, bands[i].toWidthM, blend) * scale);
  return bordersM;
}

/** The band that a lane leads to or comes from at one end of a stretch: its own, or the nearest that has width there. */
export function bandInUse(bands: readonly Band[], index: number, end: 'fromWidthM' | 'toWidthM'): number {
  let best = -1;
  for (const [other, band] of bands.entries()) {
    if (band.kind !== 'lane' || band.side !== bands[index].side || band[end] === 0) continue;
    if (best < 0 || Math.abs(other - index) < Math.abs(best - index)) best = other;
  }
  return best;
}

/** The farthest that any lane or edge moves sideways over a transition. */
export function greatestShiftM(bands: readonly Band[]): number {
  const [before, after] = [bordersOf(bands, 0), bordersOf(bands, 1)];
  const middleOf = (bordersM: number[], i: number) => (bordersM[i] + bordersM[i + 1]) / 2;
  const laneShiftsM = bands.map((band, i) =>
    band.kind === 'lane'
      ? middleOf(after, bandInUse(bands, i, 'toWidthM')) - middleOf(before, bandInUse(bands, i, 'fromWidthM'))
      : 0,
  );
  return Math.max(Math.abs(after[0] - before[0]), ...laneShiftsM.map(Math.abs));
}
