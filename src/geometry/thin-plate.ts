import { LeastSquares } from './least-squares.ts';
import { distance, type Point } from './vector.ts';

export interface PlateWishes {
  /** For each point, the height that it would like, and how much. */
  heights: readonly number[];
  weights: readonly number[];
  /** The rise per metre inward across a border edge from `a` to `b`, where one is wanted. */
  slopeInward(a: number, b: number): number | undefined;
}

const BORDER_WEIGHT = 4;
const THINNEST_M = 0.02;

/** The heights of a triangle mesh that bend it least: the fold at each edge, squared, is summed over its share of area. */
export function thinPlate(points: readonly Point[], triangles: ArrayLike<number>, wishes: PlateWishes): Float64Array {
  const system = new LeastSquares(points.length);
  for (const [i, height] of wishes.heights.entries()) system.add([i], [1], height, wishes.weights[i]);
  const apexes = new Map<number, number>();
  for (let i = 0; i < triangles.length; i++) {
    const first = i - (i % 3);
    apexes.set(triangles[i] * points.length + triangles[first + ((i + 1) % 3)], triangles[first + ((i + 2) % 3)]);
  }
  for (const [key, apex] of apexes) {
    const [a, b] = [Math.floor(key / points.length), key % points.length];
    const other = apexes.get(b * points.length + a);
    if (other !== undefined && a > b) continue;
    const lengthM = distance(points[a], points[b]);
    const own = slopeToward(points[a], points[b], points[apex]);
    if (other === undefined) {
      const slope = wishes.slopeInward(a, b);
      if (slope !== undefined)
        system.add([a, b, apex], own.coefficients, slope, (BORDER_WEIGHT * lengthM) / own.heightM);
      continue;
    }
    const far = slopeToward(points[a], points[b], points[other]);
    system.add(
      [a, b, apex, a, b, other],
      [...own.coefficients, ...far.coefficients],
      0,
      lengthM / (own.heightM + far.heightM),
    );
  }
  return system.solve();
}

/** The rise per metre from an edge toward the apex of its triangle, in terms of the heights at `a`, `b` and the apex. */
function slopeToward(a: Point, b: Point, apex: Point): { coefficients: number[]; heightM: number } {
  const [dx, dz, ex, ez] = [b.x - a.x, b.z - a.z, apex.x - a.x, apex.z - a.z];
  const squaredM2 = dx * dx + dz * dz;
  const foot = (ex * dx + ez * dz) / squaredM2;
  const heightM = Math.max(THINNEST_M, Math.abs(ex * dz - ez * dx) / Math.sqrt(squaredM2));
  return { coefficients: [(foot - 1) / heightM, -foot / heightM, 1 / heightM], heightM };
}
