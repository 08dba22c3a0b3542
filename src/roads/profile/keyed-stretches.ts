// A road with cross-sections at places along it, from via points or a slip lane. Each strip's width, and the place of the centre line, is a smooth curve through
// those keys. A lane whose width runs down to nothing has a taper, in which it merges into its neighbour or splits from it.

import type { CurveKnot } from '../../core/geometry/curves/monotone-curve.ts';
import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import type { Range } from '../plan/ranges.ts';
import { overlapM } from '../plan/ranges.ts';
import type { Span } from '../plan/run-plan.ts';
import type { Section } from './section.ts';
import { centreOf, MIN_LANE_WIDTH_M, NO_WIDTH_M, stripsAcross } from './section.ts';
import type { Band, Stretch, StretchKeys } from './stretch.ts';
import { bandsBetween, evenStretch, sectionIn } from './stretch.ts';

const SEARCH_STEPS = 30;
/** Tapers that are nearer than this are one transition. */
const LEAST_GAP_M = 1;

/**
 * The stretches of a span that has keys: one for each taper, and one for each length between.
 * A taper that reaches out of `free`, into a junction, is left out, and the section beside it holds up to the node.
 */
export function keyedStretches(span: Span, free: Range): Stretch[] | undefined {
  const sections = span.keys;
  if (!sections) return undefined;
  const bands = bandsBetween(sections[0].section, sections[0].section);
  const knotsOf = (measure: (section: Section) => number) =>
    sections.map(({ alongM, section }) => ({ atM: alongM, value: measure(section) }));
  let keys: StretchKeys = {
    centre: knotsOf(centreOf),
    widths: bands.map((_, i) => knotsOf((section) => stripsAcross(section)[i].widthM)),
  };
  const all = joined(tapersOf(bands, keys));
  const heldFromM = Math.max(...all.filter(({ fromM }) => fromM < free.fromM).map(({ toM }) => toM));
  const heldToM = Math.min(...all.filter(({ toM }) => toM > free.toM).map(({ fromM }) => fromM));
  const held = (knots: CurveKnot[]) => heldWithin(knots, heldFromM, Math.max(heldFromM, heldToM));
  keys = { centre: held(keys.centre), widths: keys.widths.map(held) };

  const tapers = tapersOf(bands, keys);
  const stretches: Stretch[] = [];
  const add = (toM: number, isTaper: boolean) => {
    const fromM = stretches.at(-1)?.toM ?? span.fromM;
    if (toM - fromM > NO_WIDTH_M)
      stretches.push(stretchOf(span, bands, keys, { fromM, toM }, isTaper ? tapers : undefined));
  };
  for (const { fromM, toM } of joined(tapers)) {
    add(fromM, false);
    add(toM, true);
  }
  add(span.toM, false);
  return stretches;
}

/** Where one lane grows from nothing to the width that a car needs, or shrinks to nothing. */
interface Taper extends Range {
  band: number;
}

function tapersOf(bands: readonly Band[], { widths }: StretchKeys): Taper[] {
  return widths.flatMap((knots, band) => {
    if (bands[band].kind !== 'lane') return [];
    const widthAt = monotoneCurve(knots);
    return knots.flatMap(({ atM, value }, zero) =>
      [-1, 1].flatMap((way) => {
        let i = zero + way;
        if (value > 0 || !(knots[i]?.value > 0)) return [];
        while (knots[i].value < MIN_LANE_WIDTH_M && knots[i + way]?.value > 0) i += way;
        let [thinM, wideM] = [knots[i - way].atM, knots[i].atM];
        for (let step = 0; step < SEARCH_STEPS && knots[i].value > MIN_LANE_WIDTH_M; step++) {
          const middleM = (thinM + wideM) / 2;
          if (widthAt(middleM) < MIN_LANE_WIDTH_M) thinM = middleM;
          else wideM = middleM;
        }
        return { band, fromM: Math.min(atM, wideM), toM: Math.max(atM, wideM) };
      }),
    );
  });
}

function joined(tapers: readonly Range[]): Range[] {
  const ranges: Range[] = [];
  for (const { fromM, toM } of tapers.toSorted((a, b) => a.fromM - b.fromM)) {
    const last = ranges.at(-1);
    if (last && fromM < last.toM + LEAST_GAP_M) last.toM = Math.max(last.toM, toM);
    else ranges.push({ fromM, toM });
  }
  return ranges;
}

function heldWithin(knots: CurveKnot[], fromM: number, toM: number): CurveKnot[] {
  const valueAt = monotoneCurve(knots);
  const end = (atM: number) => (Number.isFinite(atM) ? [{ atM, value: valueAt(atM) }] : []);
  return [...end(fromM), ...knots.filter(({ atM }) => atM > fromM && atM < toM), ...end(toM)];
}

function stretchOf(
  span: Span,
  all: readonly Band[],
  keys: StretchKeys,
  range: Range,
  tapers: Taper[] | undefined,
): Stretch {
  const { fromM, toM } = range;
  const valuesOf = (knots: CurveKnot[]) =>
    heldWithin(knots, fromM, toM).map(({ value }) => (Math.abs(value) < NO_WIDTH_M ? 0 : value));
  const widthsM = keys.widths.map(valuesOf);
  const shown = [...all.keys()].filter((i) => all[i].side === 0 || widthsM[i].some((widthM) => widthM > 0));
  const bands = shown.map((i): Band => {
    const [fromWidthM, toWidthM] = [widthsM[i][0], widthsM[i][widthsM[i].length - 1]];
    const band = { ...all[i], fromWidthM, toWidthM };
    if (widthsM[i].every((widthM) => widthM === 0)) return { ...band, kind: 'centre' };
    // A lane that closes again before a car could use it is only asphalt.
    if (band.kind === 'lane' && fromWidthM + toWidthM === 0) return { ...band, kind: 'shoulder' };
    const taper = tapers?.find((own) => own.band === i && overlapM(own, range) > 0);
    return taper ? { ...band, taper: { fromM: taper.fromM, toM: taper.toM } } : band;
  });
  const keyed = {
    ...range,
    from: span.section,
    to: span.section,
    bands,
    keys: { centre: keys.centre, widths: shown.map((i) => keys.widths[i]) },
  };
  const [from, to] = [fromM, toM].map((alongM) => sectionIn(keyed, alongM));
  if (tapers) return { ...keyed, from, to, joint: `${span.road.id}@${Math.round(fromM - span.fromM)}` };
  const isEven = [valuesOf(keys.centre), ...widthsM].every((values) => values.every((value) => value === values[0]));
  return isEven ? evenStretch(from, range) : { ...keyed, from, to };
}
