import type { MeshBuilder } from '../../geometry/mesh-builder.ts';
import { sweep } from '../../geometry/sweep.ts';
import { length2 } from '../../geometry/vector.ts';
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

/** Sweeps rows of corners. Textures run along the strip at its own pace, or lie flat on the world where `isFlat`. */
export function sweepCorners(mesh: MeshBuilder, corners: readonly (readonly SurfacePoint[])[], isFlat: boolean): void {
  const apartM = (a: SurfacePoint, b: SurfacePoint) => length2(length2(b.x - a.x, b.z - a.z), b.y - a.y);
  const last = corners[0].length - 1;
  let [acrossM, alongM] = [0, 0];
  sweep(mesh, corners.length, last + 1, (row, column, corner) => {
    const point = corners[row][column];
    acrossM = column === 0 ? 0 : acrossM + apartM(corners[row][column - 1], point);
    if (column === 0 && row > 0) {
      alongM += (apartM(corners[row - 1][0], point) + apartM(corners[row - 1][last], corners[row][last])) / 2;
    }
    corner.x = point.x;
    corner.y = point.y;
    corner.z = point.z;
    corner.u = isFlat ? point.x : acrossM;
    corner.v = isFlat ? point.z : alongM;
  });
}

/** The same, with a crease at every corner. */
export function sweepFacets(mesh: MeshBuilder, corners: readonly (readonly SurfacePoint[])[]): void {
  for (let column = 1; column < corners[0].length; column++) {
    sweepCorners(
      mesh,
      corners.map((row) => [row[column - 1], row[column]]),
      false,
    );
  }
}
