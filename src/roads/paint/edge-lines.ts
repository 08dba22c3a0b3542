import { distancesAlong, turnAt } from '../../core/geometry/polyline.ts';
import { bearing, distance, lerp, type Point, rightOf, shifted, smoothstep } from '../../core/geometry/vector.ts';
import type { Span } from '../plan/run-plan.ts';
import { lanesOf } from '../profile/section.ts';
import type { Run } from '../run.ts';
import { cornerKey, type Edge, type Face } from '../surface/face.ts';
import { paintInPlan } from './sheet.ts';
import type { PaintStyle, Pen } from './style.ts';

/** From the edge of the asphalt to the middle of the line, at least. */
const LEAST_INSET_M = 0.18;
const SHARPEST_MITRE = 0.5;

const sideOf = ({ section }: Span, side: -1 | 1) => (side < 0 ? section.left : section.right);

/** Cycle lanes and parking bays have lines of their own. */
export const hasEdgeLine = (span: Span, side: -1 | 1) =>
  span.road.profile.edgeLines && sideOf(span, side).paved.every(({ kind }) => kind !== 'cycle' && kind !== 'parking');

/** The side of a one-way road that has no lanes faces the oncoming traffic. */
export const edgePen = (style: PaintStyle, span: Span, side: -1 | 1): Pen => ({
  kind: 'edge-line',
  color: lanesOf(sideOf(span, side)).length > 0 || span.road.profile.kerbs ? 'white' : style.opposing,
  widthM: style.lineM * span.road.profile.scale,
});

/** How far right of the axis a side's edge line lies: on the border of the outermost lane. */
export function edgeOffsetM(run: Run, alongM: number, side: -1 | 1, stretch = run.stretchAt(alongM)): number {
  const bordersM = run.bordersAt(alongM, stretch);
  const isLane = ({ kind }: { kind: string }) => kind === 'lane';
  const index = side < 0 ? stretch.bands.findIndex(isLane) : stretch.bands.findLastIndex(isLane) + 1;
  return (
    side *
    Math.min(
      side * bordersM[index],
      side * bordersM[side < 0 ? 0 : stretch.bands.length] - LEAST_INSET_M * stretch.from.profile.scale,
    )
  );
}

/** The edge line with which a road arrives at a patch, if it has one. */
interface LineEnd {
  pen?: Pen;
  insetM: number;
}

function lineEnd(style: PaintStyle, run: Run, alongM: number, side: -1 | 1): LineEnd {
  const span = run.spanAt(alongM);
  return {
    pen: hasEdgeLine(span, side) ? edgePen(style, span, side) : undefined,
    insetM: run.edgeAt(alongM, side) - side * edgeOffsetM(run, alongM, side),
  };
}

/** Carries edge lines round the corners, islands and bulbs of a patch. */
export function paintPatchEdges(face: Face, style: PaintStyle): void {
  if (!face.reaches.some(({ run }) => run.spans.some(({ road }) => road.profile.edgeLines))) return;
  const ends = new Map<string | undefined, LineEnd>();
  for (const { run, alongM } of face.patch?.mouths ?? []) {
    for (const side of [-1, 1] as const) ends.set(cornerKey(run, alongM, side), lineEnd(style, run, alongM, side));
  }
  for (const edge of face.edges) {
    const [from, to] = [0, 1].map((i) => ends.get(edge.keys?.[i]) ?? nearestEnd(face, edge.points[0], style));
    if (from.pen || to.pen) paintAlong(edge, from, to);
  }
}

function nearestEnd({ reaches }: Face, point: Point, style: PaintStyle): LineEnd {
  const places = reaches.map(({ run, fromM, toM }) => {
    const alongM = run.path.nearest(point, fromM, toM);
    return { run, alongM, pose: run.poseAt(alongM, run.shiftAt(alongM)) };
  });
  const { run, alongM, pose } = places.reduce((a, b) => (distance(b.pose, point) < distance(a.pose, point) ? b : a));
  return lineEnd(style, run, alongM, rightOf(pose, point) < 0 ? -1 : 1);
}

/** Each half has the pen of the road that it starts from. */
function paintAlong({ face, points }: Edge, from: LineEnd, to: LineEnd): void {
  const alongM = distancesAlong(points);
  const lengthM = alongM[points.length - 1];
  const [fromM, toM] = [from.pen ? from.insetM : to.insetM, to.pen ? to.insetM : from.insetM];
  const inward = (i: number, byM: number): Point => {
    const [before, after] = [points[i - 1], points[i + 1]];
    const turnRad = before && after ? turnAt(before, points[i], after) : 0;
    const headingRad = (before ? bearing(before, points[i]) : bearing(points[i], after)) + turnRad / 2;
    const insetM = lerp(fromM, toM, smoothstep(alongM[i] / lengthM)) + byM;
    return shifted(
      { x: points[i].x, z: points[i].z, headingRad },
      0,
      -insetM / Math.max(SHARPEST_MITRE, Math.cos(turnRad / 2)),
    );
  };
  for (let i = 1; i < points.length; i++) {
    const { pen } = alongM[i - 1] + alongM[i] < lengthM ? from : to;
    if (!pen) continue;
    const halfM = pen.widthM / 2;
    const corners = [inward(i - 1, halfM), inward(i - 1, -halfM), inward(i, -halfM), inward(i, halfM)];
    // Inside a tight corner of the asphalt, the line's own corner cuts this piece off.
    if (Math.cos(bearing(corners[0], corners[3]) - bearing(points[i - 1], points[i])) > 0.5)
      paintInPlan(face, pen, corners);
  }
}
