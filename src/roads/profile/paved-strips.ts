import { taperEndsM } from './laid-strips.ts';
// Paved strips over a length of a road, such as a lay-by or a climbing lane. They become keys of its section, as a slip lane does.

import { lerp } from '../../core/geometry/vector.ts';
import { PAVED_KINDS } from '../../world/document/strip-kinds.ts';
import type { Span } from '../plan/run-plan.ts';
import { isMark, isRoadside, type LaidStrip, shareAt } from './laid-strips.ts';
import { lanesOf, type PavedKind, type Section, usualWidthM } from './section.ts';

/** Gives a span keys at some places, and changes the section at each of its keys. */
export function changeSections(
  span: Span,
  placesM: readonly number[],
  changed: (section: Section, alongM: number) => Section,
): void {
  const own = span.keys ?? [{ alongM: span.fromM, section: span.section }];
  const added = [...new Set(placesM)]
    .filter((alongM) => alongM > span.fromM && alongM < span.toM)
    .map((alongM) => ({ alongM, section: (own.findLast((key) => key.alongM <= alongM) ?? own[0]).section }));
  span.keys = [...own, ...added]
    .sort((a, b) => a.alongM - b.alongM)
    .map(({ alongM, section }) => ({ alongM, section: changed(section, alongM) }));
}

/** One side with other paved strips. The road grows toward `toward`, so that its other lanes stay where they are. */
function withPaved(section: Section, side: number, paved: Section['left']['paved'], toward: number): Section {
  const key = side < 0 ? 'left' : 'right';
  const totalM = (strips: typeof paved) => strips.reduce((sum, { widthM }) => sum + widthM, 0);
  const byM = totalM(paved) - totalM(section[key].paved);
  return {
    ...section,
    [key]: { paved, roadside: section[key].roadside },
    widthM: section.widthM + byM,
    shiftM: section.shiftM + (toward * byM) / 2,
  };
}

/** The lanes go beyond the outermost, or else before the first. */
export function withLanesAdded(section: Section, side: number, isOutside: boolean, widthsM: number[]): Section {
  const { paved } = side < 0 ? section.left : section.right;
  const at = isOutside ? paved.findLastIndex(({ kind }) => kind === 'lane') + 1 : 0;
  const lanes = widthsM.map((widthM) => ({ kind: 'lane' as const, widthM }));
  return withPaved(section, side, paved.toSpliced(at, 0, ...lanes), isOutside ? side : -side);
}

/** A lane is always one more. Any other strip takes the place of the profile's own of its kind, if there is one. */
function withStripShare(section: Section, { look, side }: LaidStrip, share: number): Section {
  const own = side < 0 ? section.left : section.right;
  if (look.kind === 'lane') {
    // All the lanes of a one-way road lie on one side of its middle.
    const hasLanes = lanesOf(own).length > 0;
    const widthM = share * (look.widthM ?? section.profile.laneWidthM);
    return withLanesAdded(section, hasLanes ? side : -side, hasLanes, [widthM]);
  }
  const kind = look.kind as PavedKind;
  const rankOf = (other: PavedKind) => (PAVED_KINDS as readonly string[]).indexOf(other);
  const same = own.paved.findIndex((strip) => strip.kind === kind);
  const at = same >= 0 ? same : own.paved.findLastIndex((strip) => rankOf(strip.kind) < rankOf(kind)) + 1;
  const widthM = lerp(own.paved[same]?.widthM ?? 0, look.widthM ?? usualWidthM(kind), share);
  return withPaved(section, side, own.paved.toSpliced(at, same >= 0 ? 1 : 0, { kind, widthM }), side);
}

export function layPavedStrips(spans: readonly Span[], strips: readonly LaidStrip[]): void {
  const paved = strips.filter((strip) => !isRoadside(strip) && !isMark(strip));
  for (const span of paved.length > 0 ? spans : []) {
    // A strip that runs on into the next road reaches a little past its own.
    const own = paved.filter(({ fromM, toM }) => Math.min(toM, span.toM) - Math.max(fromM, span.fromM) > 0.1);
    if (own.length === 0) continue;
    const placesM = own.flatMap(taperEndsM);
    changeSections(span, [...placesM, span.toM - 1e-6], (plain, alongM) =>
      own.reduce((section, strip) => withStripShare(section, strip, shareAt(strip, alongM)), plain),
    );
  }
}
