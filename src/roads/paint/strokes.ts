import type { Range } from '../plan/ranges.ts';
import { shared } from '../plan/ranges.ts';
import { type Offset, offsetAt, type Sheet } from './sheet.ts';
import type { Ink, Pen, Rhythm } from './style.ts';

const HATCH = { widthM: 0.35, periodM: 2.4, marginM: 0.2, narrowestM: 0.3 };

/** A solid or dashed line. Dashes count from the start of the axis, so they keep their rhythm from range to range. */
export function drawLine(sheet: Sheet, pen: Pen, range: Range, offset: Offset): void {
  if (!pen.rhythm) {
    if (range.toM > range.fromM) sheet.stripe(pen, range, offset);
    return;
  }
  const { dashM, periodM } = pen.rhythm;
  for (let i = Math.floor(range.fromM / periodM); i * periodM < range.toM; i++) {
    const fromM = (i + 0.5) * periodM - dashM / 2;
    const dash = shared(range, { fromM, toM: fromM + dashM });
    if (dash.toM > dash.fromM) sheet.stripe(pen, dash, offset);
  }
}

/** The nearest rhythm that goes into a length a whole number of times. */
export function fitted({ dashM, periodM }: Rhythm, lengthM: number): Rhythm {
  const ownM = lengthM / Math.max(1, Math.round(lengthM / periodM));
  return { dashM: Math.min(dashM, (dashM * ownM) / periodM), periodM: ownM };
}

export const moved = (offset: Offset, byM: number): Offset =>
  typeof offset === 'number' ? offset + byM : (alongM) => offset(alongM) + byM;

/** Bars at 45 degrees between two lines. `lean` is 1 where their right end lies ahead, and -1 where it lies behind. */
export function drawHatching(sheet: Sheet, ink: Ink, range: Range, left: Offset, right: Offset, lean: -1 | 1): void {
  for (let i = Math.ceil(range.fromM / HATCH.periodM); i * HATCH.periodM < range.toM; i++) {
    const middleM = i * HATCH.periodM;
    const halfM = (offsetAt(right, middleM) - offsetAt(left, middleM)) / 2 - HATCH.marginM;
    const reachM = halfM + HATCH.widthM;
    if (2 * halfM < HATCH.narrowestM || middleM - reachM < range.fromM || middleM + reachM > range.toM) continue;
    const [leftAtM, rightAtM] = [middleM - lean * halfM, middleM + lean * halfM];
    const [leftM, rightM] = [offsetAt(left, leftAtM) + HATCH.marginM, offsetAt(right, rightAtM) - HATCH.marginM];
    drawBar(sheet, ink, [leftM, leftAtM], [rightM, rightAtM]);
  }
}

/** Pairs of bars that meet midway between two lines, and point to the start of the axis. */
export function drawChevrons(sheet: Sheet, ink: Ink, range: Range, left: Offset, right: Offset): void {
  for (let tipM = range.fromM; tipM < range.toM; tipM += HATCH.periodM) {
    const halfM = (offsetAt(right, tipM) - offsetAt(left, tipM)) / 2 - HATCH.marginM;
    const endM = tipM + halfM;
    if (2 * halfM < HATCH.narrowestM || endM + HATCH.widthM > range.toM) continue;
    const tip = [(offsetAt(left, tipM) + offsetAt(right, tipM)) / 2, tipM] as const;
    drawBar(sheet, ink, [offsetAt(left, endM) + HATCH.marginM, endM], tip);
    drawBar(sheet, ink, tip, [offsetAt(right, endM) - HATCH.marginM, endM]);
  }
}

type Spot = readonly [rightM: number, alongM: number];

function drawBar(sheet: Sheet, ink: Ink, [u0, v0]: Spot, [u1, v1]: Spot): void {
  const halfM = HATCH.widthM / Math.SQRT2;
  sheet.shape(ink, [u0, v0 - halfM, u1, v1 - halfM, u1, v1 + halfM, u0, v0 + halfM]);
}
