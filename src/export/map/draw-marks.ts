import { inBox } from '../../core/geometry/loops.ts';
import { bearing, clamp, planOf, shifted } from '../../core/geometry/vector.ts';
import { escaped, tag } from '../../core/input/xml.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Lane, LaneGraph } from '../../world/built/lanes.ts';
import { INK, LANE, SEVERITY } from './palette.ts';
import { HALO, label, lineData, px } from './svg.ts';
import { columnOf, type MapView, rowOf } from './view.ts';

const ARROW_M = 0.9;
const ARROWS_FROM_PX_PER_M = 2.5;
/** More labels than this would hide the map. */
const MOST_LABELS = 30;
const LABEL_PX = { width: 110, height: 14 };
const RING_PX = { error: 9, warning: 5 };

function arrowData(view: MapView, { points }: Lane): string {
  const middle = Math.floor(points.length / 2);
  if (view.pxPerM < ARROWS_FROM_PX_PER_M || middle === 0) return '';
  const [from, to] = [points[middle - 1], points[middle]].map(planOf);
  const tip = { x: (from.x + to.x) / 2, z: (from.z + to.z) / 2, headingRad: bearing(from, to) };
  const corners = [shifted(tip, -ARROW_M, -ARROW_M / 2), tip, shifted(tip, -ARROW_M, ARROW_M / 2)];
  return lineData(view, corners);
}

/** Every lane with its direction, and the ids of junctions where there is room. */
export function drawLanes(view: MapView, { lanes, junctions }: LaneGraph): string {
  const width = px(clamp(view.pxPerM * 0.16, 0.5, 1.6));
  const paths = (['road', 'junction'] as const).map((kind) => {
    const data = lanes
      .filter((lane) => lane[kind] !== undefined && lane.points.length > 0)
      .map((lane) => lineData(view, lane.points.map(planOf)) + arrowData(view, lane));
    return tag('path', { class: 'lane', fill: 'none', stroke: LANE[kind], 'stroke-width': width, d: data.join('') });
  });
  const shown = junctions.filter(({ at }) => inBox(view, planOf(at)));
  const ids = (shown.length > MOST_LABELS ? [] : shown).map(({ id, at: [x, , z] }) =>
    label(id, { x: px(columnOf(view, x)), y: px(rowOf(view, z)), 'text-anchor': 'middle', fill: INK, ...HALO }),
  );
  return [...paths, ...ids].join('');
}

/** A ring at each diagnostic, errors on top. In a browser its message shows on hover. */
export function drawDiagnostics(view: MapView, diagnostics: readonly Diagnostic[]): string {
  const shown = diagnostics.filter(({ at }) => inBox(view, planOf(at)));
  const labelled: { cx: number; cy: number }[] = [];
  const marks = (['error', 'warning'] as const).map((severity) => {
    const color = SEVERITY[severity];
    const ofSeverity = shown.filter((diagnostic) => diagnostic.severity === severity);
    const isCrowded = ofSeverity.length > MOST_LABELS;
    const r = isCrowded ? RING_PX[severity] / 2 : RING_PX[severity];
    const paint = { fill: color, 'fill-opacity': 0.25, stroke: color, 'stroke-width': isCrowded ? 1 : 2 };
    const rings: string[] = [];
    const codes: string[] = [];
    for (const { at, code, message } of ofSeverity) {
      const [cx, cy] = [px(columnOf(view, at[0])), px(rowOf(view, at[2]))];
      rings.push(tag('circle', { class: severity, cx, cy, r, ...paint }, tag('title', {}, escaped(message))));
      const isInTheWay = (other: { cx: number; cy: number }) =>
        Math.abs(other.cx - cx) < LABEL_PX.width && Math.abs(other.cy - cy) < LABEL_PX.height;
      if (isCrowded || labelled.some(isInTheWay)) continue;
      labelled.push({ cx, cy });
      codes.push(label(code, { x: px(cx + r + 4), y: px(cy + 4), fill: color, ...HALO }));
    }
    return [...rings, ...codes].join('');
  });
  return marks.reverse().join('');
}
