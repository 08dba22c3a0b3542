import { allCorners } from './loops.ts';
import { triangulate } from './triangulate.ts';
import type { Point } from './vector.ts';

interface Fill {
  /** The corners of the loops in order, then the inner points, then any made where loops cross. */
  points: Point[];
  /** Counter-clockwise seen from above. */
  triangles: number[];
}

/** Triangles over what the loops wind round counter-clockwise. */
export function fill(loops: readonly (readonly Point[])[], inner: readonly Point[] = []): Fill {
  const points = allCorners(loops).concat(inner);
  const origin = points[0];
  const edges: number[] = [];
  for (const loop of loops) {
    const first = edges.length / 2;
    for (let i = 0; i < loop.length; i++) edges.push(first + i, first + ((i + 1) % loop.length));
  }
  const xz: number[] = [];
  for (const { x, z } of points) xz.push(x - origin.x, z - origin.z);
  const result = triangulate(xz, edges);
  for (let i = 2 * points.length; i < result.points.length; i += 2) {
    points.push({ x: result.points[i] + origin.x, z: result.points[i + 1] + origin.z });
  }
  const triangles: number[] = [];
  for (let i = 0; i < result.triangles.length; i++)
    if (result.winding[(i / 3) | 0] > 0) triangles.push(result.triangles[i]);
  return { points, triangles };
}
