import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { DEG, wrapAngle } from '../../core/geometry/vector.ts';
import type { ShapePoint } from '../profile/roadside-profile.ts';
import type { SurfacePoint } from '../surface/face.ts';

/** For each row, the corners of its cross-section. */
export type Corners = readonly (readonly SurfacePoint[])[];

/** A shape is shaded smoothly over corners that turn by less than this. */
export const CREASE_RAD = 32 * DEG;

function apartM(a: SurfacePoint, b: SurfacePoint): number {
  const x = b.x - a.x;
  const y = b.y - a.y;
  const z = b.z - a.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** One smooth sheet. Textures run along it at its own pace, or lie flat on the world where `isFlat`. */
export function sweepCorners(mesh: MeshBuilder, corners: Corners, isFlat: boolean): void {
  sweepSheet(mesh, corners, 0, corners[0].length - 1, isFlat);
}

/** The same, of some columns. */
function sweepSheet(mesh: MeshBuilder, corners: Corners, first: number, last: number, isFlat: boolean): void {
  const columns = last - first + 1;
  let alongM = 0;
  for (let row = 0; row < corners.length; row++) {
    const points = corners[row];
    if (row > 0) {
      alongM += (apartM(corners[row - 1][first], points[first]) + apartM(corners[row - 1][last], points[last])) / 2;
    }
    for (let column = first, acrossM = 0; column <= last; column++) {
      const { x, y, z } = points[column];
      if (column > first) acrossM += apartM(points[column - 1], points[column]);
      const at = mesh.vertex(x, y, z, isFlat ? x : alongM, isFlat ? z : acrossM);
      if (row > 0 && column > first) mesh.quad(at - columns - 1, at - columns, at, at - 1);
    }
  }
}

/** A sheet with a crease at every corner but those of the `rounded` columns. */
export function sweepFacets(mesh: MeshBuilder, corners: Corners, rounded: readonly number[] = []): void {
  for (let first = 0, column = 1; column < corners[0].length; column++) {
    if (rounded.includes(column)) continue;
    sweepColumns(mesh, corners, first, column, false);
    first = column;
  }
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
  const hasWidth = (row: number) => apartM(corners[row][first], corners[row][last]) > 1e-9;
  for (let start = 0, row = 0; row < corners.length; row++) {
    if (row + 1 < corners.length && (hasWidth(row) || hasWidth(row + 1))) continue;
    if (row > start) sweepSheet(mesh, corners.slice(start, row + 1), first, last, isFlat);
    start = row + 1;
  }
}
