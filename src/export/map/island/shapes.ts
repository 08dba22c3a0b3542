import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxLoop, boxOf, clippedToConvex } from '../../../core/geometry/loops.ts';
import { distanceToSegment, simplify } from '../../../core/geometry/polyline.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import { type Attributes, tag } from '../../../core/input/xml.ts';
import { lineData } from '../svg.ts';
import type { MapView } from '../view.ts';

const STRAY_PX = 0.15;
/** Lines are cut this far off the page, which is wider than any stroke, so that no cut shows. */
const BLEED_PX = 30;

/** The stretches of a line whose pieces may reach into a box. */
function stretchesIn(box: Box, line: readonly Point[]): Point[][] {
  const stretches: Point[][] = [[]];
  for (let i = 1; i < line.length; i++) {
    const last = stretches[stretches.length - 1];
    if (boxesMeet(box, boxOf([line[i - 1], line[i]]))) last.push(...(last.length > 0 ? [] : [line[i - 1]]), line[i]);
    else if (last.length > 0) stretches.push([]);
  }
  return stretches;
}

/** Path data for lines in metres. What is far off the page is cut away: the PNG's renderer aborts on such a layer. */
export function linesData(view: MapView, lines: readonly Point[][], closing: '' | 'z' = ''): string {
  const box = grown(view, BLEED_PX / view.pxPerM);
  const simplified = (line: readonly Point[]) => simplify(line, STRAY_PX / view.pxPerM, distanceToSegment);
  return lines
    .flatMap((line) => (closing ? [clippedToConvex(line, boxLoop(box))] : stretchesIn(box, line)))
    .map((line) => (line.length > 1 ? lineData(view, simplified(line), closing) : ''))
    .join('');
}

export const filled = (d: string, fill: string, look: Attributes = {}) =>
  d && tag('path', { fill, 'fill-rule': 'evenodd', ...look, d });

export const stroked = (d: string, stroke: string, widthPx: number, look: Attributes = {}) =>
  d && tag('path', { fill: 'none', stroke, 'stroke-width': widthPx, ...look, d });
