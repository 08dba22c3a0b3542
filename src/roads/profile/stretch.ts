import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { CurveKnot } from '../../core/geometry/curves/monotone-curve.ts';
import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import { lerp, smoothstep } from '../../core/geometry/vector.ts';
import { PAVED_KINDS } from '../../world/document/strip-kinds.ts';
import { pairUp } from './pair-up.ts';
import type { PavedKind, PavedStrip, Section, Side } from './section.ts';
import { NO_WIDTH_M } from './section.ts';

/** A paved strip over a stretch. One that comes or goes has no width at one end. */
export interface Band {
  kind: PavedKind;
  /** -1 left of the middle, 1 right of it, 0 the middle itself. */
  side: -1 | 0 | 1;
  fromWidthM: number;
  toWidthM: number;
  /** Where a lane comes or goes, if keys give that. */
  taper?: { fromM: number; toM: number };
}

/** Values along a run that via points give: the centre line's offset to the right, and the width of each band. */
export interface StretchKeys {
  centre: CurveKnot[];
  widths: CurveKnot[][];
}

/** A length of road that keeps one section, blends from one to another, or follows keys. */
export interface Stretch {
  fromM: number;
  toM: number;
  from: Section;
  to: Section;
  /** From left to right. */
  bands: readonly Band[];
  /** The node of a transition, or the name of a taper. */
  joint?: string;
  keys?: StretchKeys;
  /** How far right of the axis the borders of the bands lie, where they do not change. */
  evenBordersM?: readonly number[];
}

/** Two sections, and how the strips of one become those of the other. */
export type Blend = Pick<Stretch, 'from' | 'to' | 'bands'>;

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
export function bordersOf({ bands, from, to }: Blend, blend: number, scale = 1): number[] {
  let widthM = 0;
  for (const band of bands) widthM += lerp(band.fromWidthM, band.toWidthM, blend) * scale;
  const bordersM = [lerp(from.shiftM, to.shiftM, blend) * scale - widthM / 2];
  for (let i = 0; i < bands.length; i++)
    bordersM.push(bordersM[i] + lerp(bands[i].fromWidthM, bands[i].toWidthM, blend) * scale);
  return bordersM;
}

const curveOf = weaklyMemoized(monotoneCurve);

/** The same, at a distance along the run. */
export function bordersIn(stretch: Stretch, alongM: number, scale = 1): number[] {
  const { bands, keys } = stretch;
  if (!keys) return bordersOf(stretch, blendAt(stretch, alongM), scale);
  const bordersM = [0];
  let middleM = 0;
  for (let i = 0; i < bands.length; i++) {
    bordersM.push(bordersM[i] + curveOf(keys.widths[i])(alongM));
    if (bands[i].side === 0) middleM = (bordersM[i] + bordersM[i + 1]) / 2;
  }
  const byM = curveOf(keys.centre)(alongM) - middleM;
  return bordersM.map((atM) => (atM + byM) * scale);
}

/** The section at one place of a stretch that keeps its roadsides, without the strips that have no width there. */
export function sectionIn(stretch: Stretch, alongM: number): Section {
  if (!stretch.keys) return stretch.from;
  const { from, bands } = stretch;
  const bordersM = bordersIn(stretch, alongM);
  const stripsOn = (side: number) =>
    bands
      .flatMap(({ kind, side: own }, i) => (own === side ? { kind, widthM: bordersM[i + 1] - bordersM[i] } : []))
      .filter(({ widthM }) => widthM >= NO_WIDTH_M);
  const [leftM, rightM] = [bordersM[0], bordersM[bands.length]];
  return {
    left: { paved: stripsOn(-1).reverse(), roadside: from.left.roadside },
    middle: stripsOn(0)[0] ?? { kind: 'centre', widthM: 0 },
    right: { paved: stripsOn(1), roadside: from.right.roadside },
    widthM: rightM - leftM,
    shiftM: (leftM + rightM) / 2,
    profile: from.profile,
  };
}

const evenly = weaklyMemoized((section: Section) => {
  const bands = bandsBetween(section, section);
  return { bands, evenBordersM: bordersOf({ bands, from: section, to: section }, 0) };
});

export function evenStretch(section: Section, { fromM, toM }: { fromM: number; toM: number }): Stretch {
  const { bands, evenBordersM } = evenly(section);
  return { fromM, toM, from: section, to: section, bands, evenBordersM };
}

/** Whether a lane comes or goes. */
export const changesLanes = ({ bands }: Stretch) =>
  bands.some((band) => band.kind === 'lane' && band.fromWidthM * band.toWidthM === 0);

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
export function greatestShiftM(blend: Blend): number {
  const { bands } = blend;
  const [before, after] = [bordersOf(blend, 0), bordersOf(blend, 1)];
  const middleOf = (bordersM: number[], i: number) => (bordersM[i] + bordersM[i + 1]) / 2;
  const laneShiftsM = bands.map((band, i) =>
    band.kind === 'lane'
      ? middleOf(after, bandInUse(bands, i, 'toWidthM')) - middleOf(before, bandInUse(bands, i, 'fromWidthM'))
      : 0,
  );
  return Math.max(
    Math.abs(after[0] - before[0]),
    Math.abs(after[bands.length] - before[bands.length]),
    ...laneShiftsM.map(Math.abs),
  );
}
