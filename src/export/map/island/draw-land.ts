import { distance, type Point } from '../../../core/geometry/vector.ts';
import { tag } from '../../../core/input/xml.ts';
import { coastDistance } from '../../../generate/island/land/climate/coast-distance.ts';
import {
  blurred,
  contoursOf,
  type FieldMap,
  fieldMap,
  mapValueAt,
  smoothValueAt,
} from '../../../generate/island/land/field-map.ts';
import type { Channel, Channels } from '../../../generate/island/land/island.ts';
import { roundLengthM } from '../draw-footer.ts';
import type { MapView } from '../view.ts';
import { colorsOf, FRESH_WATER, LAND_SCALE, SEA_SCALE, WATER_INK } from './look.ts';
import { drawRaster } from './raster.ts';
import { filled, linesData, stroked } from './shapes.ts';

/** Lower islands do not reach the colours of rock and snow. */
const LEAST_TOP_Y = 260;
const MOST_CONTOURS = 18;
const COARSE_SIDE = 385;
/** The lines that echo the coast, as shares of the island's size. */
const RIPPLES = [0.0035, 0.008, 0.014, 0.022];
/** A river is drawn this much wider than it is, where it would otherwise be a hairline. */
const RIVER = { widening: 1.35, leastPx: 0.5, trueFromPx: 12 };

/** The ground with its lakes filled, so that all that lies under 0 is sea. */
export const reliefOf = ({ surface, stillY }: Channels): FieldMap => ({
  ...surface,
  values: surface.values.map((y, at) => (stillY.values[at] > 0 ? Math.max(y, stillY.values[at]) : y)),
});

const highestOf = ({ values }: FieldMap) => values.reduce((most, y) => Math.max(most, y), 0);

export const contourStepM = (surface: FieldMap) =>
  roundLengthM(Math.max(1, (2.5 * highestOf(surface)) / MOST_CONTOURS));

/** The colour of sea and land at each height. */
export function heightColors(topY: number): (y: number) => number[] {
  const [sea, land] = [colorsOf(SEA_SCALE), colorsOf(LAND_SCALE)];
  return (y) => (y < 0 ? sea(-y) : land(y / Math.max(LEAST_TOP_Y, topY)));
}

/** Shaded relief, with contours on land and ripples at sea. */
export function drawRelief(view: MapView, sizePx: number, surface: FieldMap): string {
  const topY = highestOf(surface);
  const colorFor = heightColors(topY);
  const heightAt = (x: number, z: number) => {
    const roughY = mapValueAt(surface, x, z);
    return roughY < -2 ? roughY : smoothValueAt(surface, x, z);
  };
  const coarse = fieldMap(surface.sizeM, COARSE_SIDE, heightAt);
  const stepM = contourStepM(surface);
  const contours = Array.from({ length: topY / stepM }, (_, i) => contoursOf(coarse, (i + 1) * stepM)).flat();
  const inlandM = blurred(coastDistance(coarse), 1, 1);
  const ripples = RIPPLES.map((share, i) =>
    stroked(linesData(view, contoursOf(inlandM, -share * surface.sizeM)), WATER_INK, 0.7, {
      'stroke-opacity': (4 - i) / 12,
    }),
  );
  return [
    drawRaster(view, sizePx, { heightAt, colorAt: (_x, _z, y) => colorFor(y), shading: 1 }),
    stroked(linesData(view, contours), '#7a5a30', 0.5, { class: 'contours', 'stroke-opacity': 0.28 }),
    ...ripples,
  ].join('');
}

/** The outline of a river between its banks. Its width goes with the root of its flow. */
function outlineOf(view: MapView, { points }: Channel): Point[] {
  const bank = (side: number) =>
    points.map(({ x, z, widthM }, i) => {
      const [before, after] = [points[Math.max(0, i - 1)], points[Math.min(points.length - 1, i + 1)]];
      const truePx = widthM * view.pxPerM;
      const widthPx = Math.max(RIVER.leastPx, truePx, Math.min(RIVER.widening * truePx, RIVER.trueFromPx));
      const out = (side * widthPx) / view.pxPerM / 2 / (distance(before, after) || 1);
      return { x: x + (before.z - after.z) * out, z: z + (after.x - before.x) * out };
    });
  return [...bank(1), ...bank(-1).reverse()];
}

export const coastData = (view: MapView, surface: FieldMap) => linesData(view, contoursOf(surface, 0), 'z');

export const drawCoast = (coast: string) => stroked(coast, WATER_INK, 1.2, { class: 'coast' });

/** Clips markup to the inside of some path data. The id must be unique on the page. */
export const inside = (id: string, outline: string, markup: string) =>
  tag('clipPath', { id }, tag('path', { d: outline, 'clip-rule': 'evenodd' })) +
  tag('g', { 'clip-path': `url(#${id})` }, markup);

/** The coast, and the rivers and lakes inside one line. */
export function drawWaters(view: MapView, { rivers, surface, stillY }: Channels, coast: string): string {
  const depths = { ...surface, values: stillY.values.map((y, at) => (y > 0 ? y - surface.values[at] : -1)) };
  const lakes = linesData(view, contoursOf(depths, 0), 'z');
  const outlines = rivers.map((river) => outlineOf(view, river));
  const courses = linesData(view, outlines, 'z');
  const fresh = [
    stroked(lakes + courses, WATER_INK, 1.3),
    filled(courses, FRESH_WATER, { class: 'rivers', 'fill-rule': 'nonzero' }),
    filled(lakes, FRESH_WATER, { class: 'lakes' }),
  ];
  return drawCoast(coast) + inside('shore', coast, fresh.join(''));
}
