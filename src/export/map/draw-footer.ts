import { clamp } from '../../core/geometry/vector.ts';
import { tag } from '../../core/input/xml.ts';
import type { World } from '../../world/document/schema/world.ts';
import { FAINT_INK, INK } from './palette.ts';
import { LETTER_EM, label, px } from './svg.ts';
import type { MapView } from './view.ts';

export const FOOTER_PX = 48;
const PAD_PX = 14;
const LONGEST_BAR_PX = 160;
const TICK_PX = 5;
const SCALE_TEXT_PX = 90;
const SMALLEST_FONT_PX = 5;

const fontToFit = (text: string, roomPx: number, mostPx: number) =>
  px(clamp(roomPx / (text.length * LETTER_EM || 1), SMALLEST_FONT_PX, mostPx));

/** The longest of 1, 2 or 5 times a power of ten that is no longer than `mostM`. */
export function roundLengthM(mostM: number): number {
  const power = 10 ** Math.floor(Math.log10(mostM));
  return power * ([5, 2].find((factor) => factor * power <= mostM) ?? 1);
}

export const lengthText = (lengthM: number) => (lengthM >= 1000 ? `${lengthM / 1000} km` : `${lengthM} m`);

/** The strip under the map: the world's name, its credit, a scale bar and the way north. */
export function drawFooter({ widthPx, heightPx, pxPerM }: MapView, { name = '', credit = '' }: World): string {
  const barM = roundLengthM(Math.min(LONGEST_BAR_PX, widthPx / 4) / pxPerM);
  const barPx = px(barM * pxPerM);
  const [firstLine, secondLine] = [heightPx + 21, heightPx + 39];
  const barEnd = widthPx - PAD_PX;
  const barData = `M${barEnd} ${firstLine - TICK_PX}v${TICK_PX}h${-barPx}v${-TICK_PX}`;
  const scale = `N ↑  ·  ${lengthText(barM)}`;
  const roomPx = widthPx - 2 * PAD_PX;
  return [
    tag('rect', { y: heightPx, width: widthPx, height: FOOTER_PX, fill: '#fff' }),
    label(name, {
      x: PAD_PX,
      y: firstLine,
      fill: INK,
      'font-size': fontToFit(name, roomPx - barPx - SCALE_TEXT_PX, 15),
    }),
    label(credit, { x: PAD_PX, y: secondLine, fill: FAINT_INK, 'font-size': fontToFit(credit, roomPx, 11) }),
    tag('path', { class: 'scale', d: barData, fill: 'none', stroke: INK, 'stroke-width': 1.5 }),
    label(scale, { x: px(barEnd - barPx - TICK_PX), y: firstLine, 'text-anchor': 'end', fill: INK }),
  ].join('');
}
