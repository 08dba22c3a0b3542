import type { Region } from './polygons.ts';
import { distanceToSegment } from './polyline.ts';
import { lerp, type Point } from './vector.ts';

/** The points of a triangular lattice that lie inside a region, and at least `marginM` from its edge. */
export function innerGrid(region: Region, spacingM: number, marginM: number): Point[] {
  const rowM = (spacingM * Math.sqrt(3)) / 2;
  const rows = new Map<number, { crossingsX: number[]; near: { a: Point; b: Point }[] }>();
  for (const loop of region) {
    for (let i = 0; i < loop.length; i++) {
      const a = loop[i];
      const b = loop[(i + 1) % loop.length];
      const maxZ = Math.max(a.z, b.z) + marginM;
      for (let row = Math.ceil((Math.min(a.z, b.z) - marginM) / rowM); row * rowM <= maxZ; row++) {
        const own = rows.get(row) ?? { crossingsX: [], near: [] };
        rows.set(row, own);
        own.near.push({ a, b });
        const z = row * rowM;
        if (a.z > z !== b.z > z) own.crossingsX.push(lerp(a.x, b.x, (z - a.z) / (b.z - a.z)));
      }
    }
  }
  const points: Point[] = [];
  for (const [row, { crossingsX, near }] of rows) {
    crossingsX.sort((p, q) => p - q);
    const shift = row % 2 === 0 ? 0 : 0.5;
    for (let i = 1; i < crossingsX.length; i += 2) {
      for (
        let column = Math.ceil(crossingsX[i - 1] / spacingM - shift);
        (column + shift) * spacingM < crossingsX[i];
        column++
      ) {
        const point = { x: (column + shift) * spacingM, z: row * rowM };
        if (near.every(({ a, b }) => distanceToSegment(a, b, point) >= marginM)) points.push(point);
      }
    }
  }
  return points;
}
