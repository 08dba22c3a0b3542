import { type Dress, pairDresses, type RoadsideStrip, type ShapePoint } from '../section/dress.ts';
import type { SurfacePoint } from '../surface/face.ts';
import type { Row } from './rows.ts';

/** One strip along an edge: for each row, its corners from the inside out. */
export interface SweptStrip {
  strip: RoadsideStrip;
  corners: SurfacePoint[][];
}

export const outFrom = (row: Row, [outM, upM]: ShapePoint): SurfacePoint => ({
  x: row.x + row.outX * outM,
  y: row.y + upM,
  z: row.z + row.outZ * outM,
});

/** Every strip that any row has, in order. In a row that lacks it, or has no room for it, a strip has no width. */
export function stripsAlong(rows: readonly Row[]): SweptStrip[] {
  const dresses = [...new Set(rows.map((row) => row.dress))];
  const all = dresses.reduce((sofar: Dress, dress) => pairDresses(sofar, dress).map(({ either }) => either));
  const shapes = new Map(dresses.map((dress) => [dress, shapesOf(all, dress)]));
  const cut = rows.map((row) => cutShapes(shapes.get(row.dress) ?? [], row.roomM));
  return all.map((strip, i) => ({
    strip,
    corners: rows.map((row, r) => cut[r][i].map((point) => outFrom(row, point))),
  }));
}

/** For each of `all`, its corners in this dress, measured from the edge. */
function shapesOf(all: Dress, dress: Dress): ShapePoint[][] {
  let start: ShapePoint = [0, 0];
  return pairDresses(all, dress).map(({ to, either }) => {
    const [outM, upM] = start;
    const shape = [
      start,
      ...either.points.map((_, i): ShapePoint => [outM + (to?.points[i][0] ?? 0), upM + (to?.points[i][1] ?? 0)]),
    ];
    start = shape[shape.length - 1];
    return shape;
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
