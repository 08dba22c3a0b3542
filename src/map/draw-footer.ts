import type { World } from '../document/schema/world.ts';
import { FAINT_INK, INK } from './palette.ts';
import { label, px, tag } from './svg.ts';
import type { View } from './view.ts';

export const FOOTER_PX = 48;
const PAD_PX = 14;
const LONGEST_BAR_PX = 160;
const TICK_PX = 5;

/** The longest of 1, 2 or 5 times a power of ten that is no longer than `mostM`. */
function roundLengthM(mostM: number): number {
  const power = 10 ** Math.floor(Math.log10(mostM));
  return power * ([5, 2].find((factor) => factor * power <= mostM) ?? 1);
}

/** The strip under the map: the world's name, its credit, a scale bar and the way north. */
export function drawFooter({ widthPx, heightPx, pxPerM }: View, { name, credit }: World): string {
  const barM = roundLengthM(Math.min(LONGEST_BAR_PX, widthPx / 4) / pxPerM);
  const barPx = px(barM * pxPerM);
  const [firstLine, secondLine] = [heightPx + 21, heightPx + 38];
  const barEnd = widthPx - PAD_PX;
  const barData = `M${barEnd} ${secondLine - TICK_PX}v${TICK_PX}h${-barPx}v${-TICK_PX}`;
  const scale = `${barM >= 1000 ? `${barM / 1000} km` : `${barM} m`}  ·  N ↑`;
  return [
    tag('rect', { y: heightPx, width: widthPx, height: FOOTER_PX, fill: '#fff' }),
    label(name ?? '', { x: PAD_PX, y: credit ? firstLine : heightPx + 30, fill: INK, 'font-size': 15 }),
    label(credit ?? '', { x: PAD_PX, y: secondLine, fill: FAINT_INK, 'font-size': 11 }),
    tag('path', { class: 'scale', d: barData, fill: 'none', stroke: INK, 'stroke-width': 1.5 }),
    label(scale, { x: barEnd, y: firstLine + 3, 'text-anchor': 'end', fill: INK }),
  ].join('');
}
