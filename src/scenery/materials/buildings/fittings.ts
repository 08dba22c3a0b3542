import { lerp } from '../../../core/geometry/vector.ts';
import {
  CELL_M,
  glossy,
  grown,
  matte,
  type Rect,
  type TexturePaint,
  type TexturePainter,
  WHOLE_CELL,
} from './sheet.ts';

export const GLASS = glossy('#4d5f6e');
export const WHITE = matte('#f4f3ee');
export const STONE = matte('#b9b4aa');
export const IRON = matte('#34373a');
export const WOOD = matte('#6d4a33');
const CURTAIN = glossy('#aeb2ae');

/** The width of one texel. */
export const LINE_M = CELL_M / 128;
const FRAME_M = 0.06;

/** An opening in the middle of the bay. */
export const centred = (widthM: number, bottomM: number, topM: number): Rect => [
  (CELL_M - widthM) / 2,
  bottomM,
  (CELL_M + widthM) / 2,
  topM,
];

/** Something that sticks out from the wall, with its shadow under it. */
export function ledge(sheet: TexturePainter, ink: TexturePaint, rect: Rect, shadowM = 0.1): void {
  const [left, bottom, right] = rect;
  sheet.shade([left, Math.max(0, bottom - shadowM), right, Math.max(LINE_M, bottom)], 0.62, 0.97);
  sheet.fill(ink, rect);
}

/** The shadow that the wall casts into an opening. */
export function recess(sheet: TexturePainter, [left, bottom, right, top]: Rect): void {
  sheet.shade([left, top - 0.16, right, top], 0.5, 0.92);
  sheet.shade([left, bottom, left + 0.04, top], 0.68);
  sheet.shade([right - LINE_M, bottom, right, top], 0.8);
}

/** Glass in a frame, with curtains or a blind behind some. */
export function glazing(sheet: TexturePainter, rect: Rect, frame: TexturePaint, [across, up]: [number, number]): void {
  const { random } = sheet;
  const [left, bottom, right, top] = grown(rect, -FRAME_M);
  sheet.fill(frame, rect);
  sheet.fill(GLASS, [left, bottom, right, top], random.range(0.65, 1));
  const dressing = random.next();
  if (dressing < 0.3) {
    const drawnM = (right - left) * random.range(0.15, 0.32);
    sheet.fill(CURTAIN, [left, bottom, left + drawnM, top], 0.85);
    sheet.fill(CURTAIN, [right - drawnM, bottom, right, top], 0.85);
  } else if (dressing < 0.5) {
    sheet.fill(CURTAIN, [left, lerp(top, bottom, random.range(0.2, 0.6)), right, top], 0.9);
  }
  sheet.shade([left, bottom, right, top], 1.1, 0.72);
  for (let i = 1; i < across; i++) {
    const x = lerp(left, right, i / across);
    sheet.fill(frame, [x - LINE_M, bottom, x + LINE_M, top]);
  }
  for (let i = 1; i < up; i++) {
    const y = lerp(bottom, top, i / up);
    sheet.fill(frame, [left, y - LINE_M / 2, right, y + LINE_M]);
  }
  recess(sheet, rect);
}

export function sill(sheet: TexturePainter, ink: TexturePaint, [left, bottom, right]: Rect): void {
  sheet.shade([left - 0.05, bottom - 0.6, right + 0.05, bottom], 0.94, 1);
  ledge(sheet, ink, [left - 0.1, bottom - 0.08, right + 0.1, bottom]);
}

/** Shadow lines across a rectangle, as between boards or slats. */
export function slats(sheet: TexturePainter, [left, bottom, right, top]: Rect, everyM: number, shade: number): void {
  for (let y = bottom; y < top - LINE_M; y += everyM) sheet.shade([left, y, right, y + LINE_M], shade);
}

/** A pair of shutters, which are mostly open and now and then closed. */
export function shutters(sheet: TexturePainter, ink: TexturePaint, [left, bottom, right, top]: Rect): void {
  const widthM = (right - left) / 2;
  for (const x of sheet.random.chance(0.14) ? [left, left + widthM] : [left - widthM, right]) {
    const leaf: Rect = [x, bottom, x + widthM - LINE_M, top];
    ledge(sheet, ink, leaf, 0.05);
    slats(sheet, grown(leaf, -0.06), 3 * LINE_M, 0.68);
  }
}

export function railing(sheet: TexturePainter, [left, bottom, right, top]: Rect): void {
  for (let x = left; x <= right; x += 5 * LINE_M) sheet.fill(IRON, [x, bottom, x + LINE_M, top]);
  for (const y of [bottom + 0.08, top - 0.16, top]) sheet.fill(IRON, [left, y, right, y + 1.5 * LINE_M]);
}

/** A panelled door under a fanlight. */
export function door(sheet: TexturePainter, ink: TexturePaint, surround: TexturePaint, widthM = 1.1): void {
  const [left, , right] = centred(widthM, 0, 0);
  sheet.fill(surround, [left - 0.14, 0, right + 0.14, 2.6]);
  ledge(sheet, surround, [left - 0.26, 2.56, right + 0.26, 2.68]);
  sheet.fill(ink, [left, 0.06, right, 2.42]);
  sheet.fill(GLASS, [left + 0.07, 2.12, right - 0.07, 2.37]);
  for (const x of [left + 0.12, CELL_M / 2 + 0.06]) {
    for (const [bottom, top] of [
      [0.25, 0.9],
      [1.1, 1.95],
    ]) {
      const panel: Rect = [x, bottom, x + widthM / 2 - 0.18, top];
      sheet.shade(panel, 0.7);
      sheet.shade(grown(panel, -LINE_M), 1.35);
    }
  }
  sheet.fill(STONE, [right - 0.16, 0.98, right - 0.08, 1.04]);
  recess(sheet, [left, 0.06, right, 2.42]);
}

/** Fills the cell with blocks in a running bond. */
export function masonry(
  sheet: TexturePainter,
  inks: TexturePaint[],
  mortar: TexturePaint,
  [across, up]: [number, number],
  variety: number,
): void {
  const [widthM, heightM] = [CELL_M / across, CELL_M / up];
  sheet.fill(mortar, WHOLE_CELL, 0.72);
  for (let course = 0; course < up; course++) {
    for (let x = (-(course % 2) * widthM) / 2; x < CELL_M - LINE_M; x += widthM) {
      const block: Rect = [
        Math.max(0, x + LINE_M),
        course * heightM + LINE_M,
        Math.min(CELL_M, x + widthM),
        (course + 1) * heightM,
      ];
      const isHalf = x < 0 || x + widthM > CELL_M + LINE_M;
      // The two halves of a block that spans two cells must match.
      if (isHalf) sheet.fill(inks[0], block, 1 - variety / 2);
      else sheet.fill(sheet.random.pick(inks), block, 1 - sheet.random.range(0, variety));
    }
  }
}
