import type { Outline } from '../../document/schema/land-use.ts';
import { type Attributes, tag } from '../../document/xml.ts';
import { distanceToSegment, simplify } from '../../geometry/polyline.ts';
import type { Point } from '../../geometry/vector.ts';
import { pathData } from '../svg.ts';
import { columnOf, rowOf, type View } from '../view.ts';

const STRAY_PX = 0.15;

export const onPage = (view: View, { x, z }: Point): Point => ({ x: columnOf(view, x), z: rowOf(view, z) });

export const loopOf = (outline: Outline): Point[] => outline.map(([x, z]) => ({ x, z }));

/** Path data for lines in metres. */
export function linesData(view: View, lines: readonly (readonly Point[])[], closing: '' | 'z' = ''): string {
  const planOf = (line: readonly Point[]) =>
    simplify(line, STRAY_PX / view.pxPerM, distanceToSegment).flatMap(({ x, z }) => [x, z]);
  return lines.map((line) => pathData(view, planOf(line), closing)).join('');
}

export const filled = (d: string, fill: string, look: Attributes = {}) =>
  d && tag('path', { fill, 'fill-rule': 'evenodd', ...look, d });

export const stroked = (d: string, stroke: string, widthPx: number, look: Attributes = {}) =>
  d && tag('path', { fill: 'none', stroke, 'stroke-width': widthPx, ...look, d });
