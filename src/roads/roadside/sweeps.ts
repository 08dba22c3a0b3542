import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { sweep } from '../../core/geometry/sweep.ts';
import { DEG, distance, length2, wrapAngle } from '../../core/geometry/vector.ts';
import type { ShapePoint } from '../profile/roadside-profile.ts';
import type { SurfacePoint } from '../surface/face.ts';

/** For each row, the corners of its cross-section. */
export type Corners = readonly (readonly SurfacePoint[])[];

/** A shape is shaded smoothly over corners that turn by less than this. */
const CREASE_RAD = 32 * DEG;

const apartM = (a: SurfacePoint, b: SurfacePoint) => length2(distance(a, b), b.y - a.y);

/** One smooth sheet. Textures run along it at its own pace, or lie flat on the world where `isFlat`. */
export function sweepCorners(mesh: MeshBuilder, corners: Corners, isFlat: boolean): void {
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
    corner.u = isFlat ? point.x : alongM;
    corner.v = isFlat ? point.z : acrossM;
  });
}

/** A sheet with a crease at every corner. */
export function sweepFacets(mesh: MeshBuilder, corners: Corners): void {
  for (let column = 1; column < corners[0].length; column++) sweepColumns(mesh, corners, column - 1, column, false);
}

/** A sheet with a crease wherever `shape`, the cross-section that it is made from, turns sharply. */
export function sweepShape(mesh: MeshBuilder, corners: Corners, shape: readonly ShapePoint[], isFlat: boolean): void {
  const slopeRad = (i: number) =>
    Math.atan2(shape[i][1] - (shape[i - 1]?.[1] ?? 0), shape[i][0] - (shape[i - 1]?.[0] ?? 0));
  let first = 0;
  for (let column = 1; column <= shape.length; column++) {
    if (column < shape.length && Math.abs(wrapAngle(slopeRad(column) - slopeRad(column - 1))) < CREASE_RAD) continue;
    sweepColumns(mesh, corners, first, column, isFlat);
    first = column;
  }
}

/** Leaves out the lengths over which these columns have shrunk to a line. */
function sweepColumns(mesh: MeshBuilder, corners: Corners, first: number, last: number, isFlat: boolean): void {
  const hasWidth = (row: number) => row < corners.length && apartM(corners[row][first], corners[row][last]) > 1e-9;
  let sheet: SurfacePoint[][] = [];
  for (let row = 0; row < corners.length; row++) {
    sheet.push(corners[row].slice(first, last + 1));
    if (row + 1 < corners.length && (hasWidth(row) || hasWidth(row + 1))) continue;
    if (sheet.length > 1) sweepCorners(mesh, sheet, isFlat);
    sheet = [];
  }
}
