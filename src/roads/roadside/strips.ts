import { memoized } from '../../core/collections/memoized.ts';
import { clamp } from '../../core/geometry/vector.ts';
import {
  cornerOf,
  pairRoadsides,
  type RoadsideProfile,
  type RoadsideStrip,
  type ShapePoint,
} from '../profile/roadside-profile.ts';
import type { SurfacePoint } from '../surface/face.ts';
import type { Outlook } from './room.ts';
import type { Row } from './rows.ts';

/** One strip along an edge: for each row, its corners from the inside out. */
export interface SweptStrip {
  strip: RoadsideStrip;
  /** For each row, the strip as its roadside has it: kind and material may change along an edge. */
  looks: RoadsideStrip[];
  corners: SurfacePoint[][];
}

const EDGE: ShapePoint = [0, 0];

export const outFrom = (row: Outlook, point: ShapePoint): SurfacePoint => ({
  x: row.x + row.outX * point[0],
  y: row.y + point[1],
  z: row.z + row.outZ * point[0],
});

/** Every strip that any row has, in order. In a row that lacks it, or has no room for it, a strip has no width. */
export function stripsAlong(rows: readonly Row[]): SweptStrip[] {
  const roadsides = new Set<RoadsideProfile>();
  for (let r = 0; r < rows.length; r++)
    if (r === 0 || rows[r].roadside !== rows[r - 1].roadside) roadsides.add(rows[r].roadside);
  const all = [...roadsides].reduce((sofar, roadside) => pairRoadsides(sofar, roadside).map(({ either }) => either));
  const layoutFor = memoized((roadside: RoadsideProfile) => layoutOf(all, roadside));
  const swept = all.map((strip): SweptStrip => ({ strip, looks: [], corners: [] }));
  let own = layoutFor(rows[0].roadside);
  for (let r = 0; r < rows.length; r++) {
    const row = rows[r];
    if (r > 0 && row.roadside !== rows[r - 1].roadside) own = layoutFor(row.roadside);
    const shapes = row.roomM < own.widthM ? cutShapes(squeezedShapes(own, row.roomM), row.roomM) : own.shapes;
    // Each strip starts on the very corner where the one before it ends.
    let last = outFrom(row, EDGE);
    for (let i = 0; i < swept.length; i++) {
      const shape = shapes[i];
      const corners = new Array<SurfacePoint>(shape.length);
      corners[0] = last;
      for (let k = 1; k < shape.length; k++) corners[k] = last = outFrom(row, shape[k]);
      swept[i].looks.push(own.strips[i]);
      swept[i].corners.push(corners);
    }
  }
  return swept;
}

/** For each strip of an edge: what one roadside has for it, and its corners there, measured from the edge. */
interface Layout {
  strips: RoadsideStrip[];
  shapes: ShapePoint[][];
  widthM: number;
}

function layoutOf(all: RoadsideProfile, roadside: RoadsideProfile): Layout {
  const pairs = pairRoadsides(all, roadside);
  let start: ShapePoint = [0, 0];
  const shapes = pairs.map(({ to, either }) => {
    const [outM, upM] = start;
    const corners = either.points.map((_, i): ShapePoint => [outM + cornerOf(to, i)[0], upM + cornerOf(to, i)[1]]);
    const shape = [start, ...corners];
    start = shape[shape.length - 1];
    return shape;
  });
  return { strips: pairs.map(({ to, either }) => to ?? either), shapes, widthM: start[0] };
}

/** Where room is short, run-off gives way first, and then the verge before it, so that the barriers behind them stay. */
function squeezedShapes({ strips, shapes, widthM }: Layout, roomM: number): ShapePoint[][] {
  const widthsM = shapes.map((shape) => shape[shape.length - 1][0] - shape[0][0]);
  const totalM = (kind: string) => widthsM.reduce((sum, ownM, i) => sum + (strips[i].kind === kind ? ownM : 0), 0);
  const [runOffM, vergeM] = [totalM('run-off'), totalM('verge')];
  if (runOffM === 0) return shapes;
  const lackM = widthM - roomM;
  const kept: Partial<Record<string, number>> = {
    'run-off': Math.max(0, 1 - lackM / runOffM),
    verge: clamp(1 - (lackM - runOffM) / (vergeM || 1), 0, 1),
  };
  let startM = 0;
  return shapes.map((shape, i) => {
    const own = shape.map(
      ([outM, upM]): ShapePoint => [startM + (outM - shape[0][0]) * (kept[strips[i].kind] ?? 1), upM],
    );
    startM = own[own.length - 1][0];
    return own;
  });
}

/** All that lies beyond `roomM` shrinks to the point where the cross-section reaches it. */
function cutShapes(shapes: ShapePoint[][], roomM: number): ShapePoint[][] {
  let last: ShapePoint = [0, 0];
  let isCut = false;
  return shapes.map((shape) =>
    shape.map((point) => {
      if (isCut) return last;
      isCut = point[0] > roomM + 1e-9;
      last = isCut ? [roomM, last[1] + ((point[1] - last[1]) * (roomM - last[0])) / (point[0] - last[0])] : point;
      return last;
    }),
  );
}
