import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { tag } from '../../../core/input/xml.ts';
import { lengthText, roundLengthM } from '../draw-footer.ts';
import { label, px, SVG_ROOT } from '../svg.ts';
import { type MapView, viewOf } from '../view.ts';
import { placed } from './draw-places.ts';
import { lookOf, type Typeface, widthPx } from './lettering.ts';
import { PARCHMENT, SEPIA, SERIF } from './look.ts';
import { filled, stroked } from './shapes.ts';

/** A map is laid out with this longer side and then scaled, so that every size has the same labels. */
const PAGE_PX = 1600;
const MARGIN_PX = 44;
const BAND_PX = 7;
const STRIP_PX = 132;
const TITLE_ROOM_PX = 560;
const LONGEST_BAR_PX = 360;
const KEYS = { rows: 4, columnPx: 190, rowPx: 26, samplePx: 46 };
export const COMPASS_REACH_PX = 78;

/** A line of the legend. Its sample is drawn round the origin, at most 36 wide. */
export interface LegendEntry {
  sample: string;
  text: string;
}

interface Caption {
  title: string;
  subtitle: string;
  keys: LegendEntry[];
}

export const pageView = (sizeM: number, area: Box = boxOf([{ x: 0, z: 0 }], sizeM / 2)) => viewOf(area, PAGE_PX);

export const swatch = (fill: string) =>
  tag('rect', { x: -16, y: -8, width: 32, height: 16, fill, stroke: SEPIA, 'stroke-width': 0.5 });

/** An SVG of this page, scaled so that a view's longer side is `sizePx`. */
export function svgOf(width: number, height: number, sizePx: number, content: string): string {
  const [shownWidth, shownHeight] = [width, height].map((side) => Math.max(1, Math.round((side * sizePx) / PAGE_PX)));
  const page = { ...SVG_ROOT, width: shownWidth, height: shownHeight };
  const defaults = { 'font-family': SERIF, 'stroke-linejoin': 'round' };
  return tag('svg', { ...page, viewBox: `0 0 ${width} ${height}`, ...defaults }, `\n${content}`);
}

function fitted(text: string, typeface: Typeface, roomPx: number, x: number, y: number): string {
  const shrink = Math.min(1, roomPx / widthPx(text, typeface));
  const spacingPx = typeface.spacingPx && px(typeface.spacingPx * shrink);
  return label(text, { x, y, ...lookOf({ ...typeface, sizePx: Math.max(1, typeface.sizePx * shrink), spacingPx }) });
}

export function drawCompass(middle: Point): string {
  const points = [45, 135, 225, 315, 0, 90, 180, 270].map((turnDeg) => {
    const tip = turnDeg % 90 === 0 ? -54 : -34;
    const halves = filled(`M0 0V${tip}L-8-8z`, SEPIA) + filled(`M0 0V${tip}L8-8z`, PARCHMENT);
    return tag('g', { transform: `rotate(${turnDeg})` }, halves);
  });
  const rings = [38, 42].map((r) => tag('circle', { r, fill: 'none' }));
  const north = label('N', { y: -60, 'text-anchor': 'middle', ...lookOf({ sizePx: 18, color: SEPIA, style: 'bold' }) });
  return placed(middle, tag('g', { stroke: SEPIA, 'stroke-width': 0.8 }, [...rings, ...points].join('')) + north);
}

/** A double rule, chequered in round lengths of the world's own coordinates. */
function drawBorder({ widthPx: width, heightPx: height, minX, minZ, pxPerM }: MapView): string {
  const stepM = roundLengthM(PAGE_PX / 8 / pxPerM);
  const dashes = (leastM: number) => ({
    'stroke-dasharray': px(stepM * pxPerM),
    'stroke-dashoffset': px((leastM - 2 * stepM * Math.floor(leastM / (2 * stepM))) * pxPerM),
  });
  const rule = (outPx: number, thickPx: number) =>
    stroked(`M${-outPx} ${-outPx}H${width + outPx}V${height + outPx}H${-outPx}z`, SEPIA, thickPx, {
      'stroke-linejoin': 'miter',
    });
  return [
    ...[-BAND_PX / 2, height + BAND_PX / 2].map((y) => stroked(`M0 ${y}H${width}`, SEPIA, BAND_PX, dashes(minX))),
    ...[-BAND_PX / 2, width + BAND_PX / 2].map((x) => stroked(`M${x} 0V${height}`, SEPIA, BAND_PX, dashes(minZ))),
    ...[rule(0, 1), rule(BAND_PX, 1), rule(2 * BAND_PX, 2.5)],
  ].join('');
}

function drawScale({ pxPerM }: MapView): string {
  const barM = roundLengthM(LONGEST_BAR_PX / pxPerM);
  const barPx = px(barM * pxPerM);
  return [
    tag('rect', { class: 'scale', width: barPx, height: 7, fill: 'none', stroke: SEPIA }),
    stroked(`M0 3.5H${barPx}`, SEPIA, 7, { 'stroke-dasharray': px(barPx / 5) }),
    label(lengthText(barM), { x: px(barPx + 10), y: 9, ...lookOf({ sizePx: 14, color: SEPIA }) }),
  ].join('');
}

/** The whole sheet: the plan in its border, over its title, scale and legend. */
export function framed(view: MapView, sizePx: number, plan: string, { title, subtitle, keys }: Caption): string {
  const { widthPx: width, heightPx: height } = view;
  const columns = Math.floor((PAGE_PX - TITLE_ROOM_PX) / KEYS.columnPx);
  const rows = Math.max(KEYS.rows, Math.ceil(keys.length / columns));
  const keysPx = Math.ceil(keys.length / rows) * KEYS.columnPx;
  const stripPx = Math.max(width, TITLE_ROOM_PX + keysPx);
  const legend = keys.map(({ sample, text }, i) => {
    const at = { x: stripPx - keysPx + 20 + Math.floor(i / rows) * KEYS.columnPx, z: 14 + (i % rows) * KEYS.rowPx };
    const roomPx = KEYS.columnPx - KEYS.samplePx - 4;
    return placed(at, sample + fitted(text, { sizePx: 14, color: SEPIA }, roomPx, KEYS.samplePx - 20, 5));
  });
  const strip = [
    fitted(title, { sizePx: 42, color: SEPIA, style: 'bold', spacingPx: 1 }, stripPx - keysPx - 30, 0, 38),
    fitted(subtitle, { sizePx: 15, color: SEPIA, style: 'italic' }, stripPx - keysPx - 30, 0, 66),
    placed({ x: 0, z: 88 }, drawScale(view)),
    ...legend,
  ];
  const sheet = {
    width: stripPx + 2 * MARGIN_PX,
    height: height + 2 * MARGIN_PX + STRIP_PX + (rows - KEYS.rows) * KEYS.rowPx,
  };
  const corner = { x: MARGIN_PX + (stripPx - width) / 2, z: MARGIN_PX };
  // The margin is painted over the plan: clipping it would make a layer as large as all that lies off the page.
  const mat = `M-9-9H${sheet.width + 9}V${sheet.height + 9}H-9zM${corner.x} ${corner.z}h${width}v${height}h${-width}z`;
  const content = [
    tag('rect', { ...sheet, fill: PARCHMENT }),
    placed(corner, plan),
    filled(mat, PARCHMENT),
    placed(corner, drawBorder(view)),
    placed({ x: MARGIN_PX, z: height + 2 * MARGIN_PX - 6 }, strip.join('')),
  ];
  return svgOf(sheet.width, sheet.height, sizePx, content.join(''));
}
