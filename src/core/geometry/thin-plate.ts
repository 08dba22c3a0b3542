import { LeastSquares } from './least-squares.ts';
import { distance, type Point } from './vector.ts';

interface PlateWishes {
  /** The target height of each point, and the weight of that target. */
  heights: readonly number[];
  weights: readonly number[];
  /** The rise per metre inward across a border edge from `a` to `b`, where one is wanted. */
  slopeInward(a: number, b: number): number | undefined;
}

const BORDER_WEIGHT = 4;
const THINNEST_M = 0.02;

interface Plate {
  heights: Float64Array;
  /** The greatest change of slope across an edge. */
  sharpestFold: number;
}

interface Fold {
  corners: number[];
  coefficients: number[];
  wanted: number;
}

/** A thin-plate spline on a triangle mesh: the heights that minimise the squared fold at each edge, weighted by area. */
export function thinPlate(points: readonly Point[], triangles: ArrayLike<number>, wishes: PlateWishes): Plate {
  const system = new LeastSquares(points.length);
  for (const [i, height] of wishes.heights.entries()) system.add([i], [1], height, wishes.weights[i]);
  const apexes = new Map<number, number>();
  for (let i = 0; i < triangles.length; i++) {
    const first = i - (i % 3);
    apexes.set(triangles[i] * points.length + triangles[first + ((i + 1) % 3)], triangles[first + ((i + 2) % 3)]);
  }
  const folds: Fold[] = [];
  const addFold = (corners: number[], coefficients: number[], wanted: number, weight: number) => {
    system.add(corners, coefficients, wanted, weight);
    folds.push({ corners, coefficients, wanted });
  };
  for (const [key, apex] of apexes) {
    const a = Math.floor(key / points.length);
    const b = key % points.length;
    const other = apexes.get(b * points.length + a);
    if (other !== undefined && a > b) continue;
    const lengthM = distance(points[a], points[b]);
    const own = slopeToward(points[a], points[b], points[apex]);
    if (other === undefined) {
      const slope = wishes.slopeInward(a, b);
      if (slope !== undefined) addFold([a, b, apex], own.coefficients, slope, (BORDER_WEIGHT * lengthM) / own.heightM);
      continue;
    }
    const far = slopeToward(points[a], points[b], points[other]);
    addFold(
      [a, b, apex, a, b, other],
      own.coefficients.concat(far.coefficients),
      0,
      lengthM / (own.heightM + far.heightM),
    );
  }
  const heights = system.solve();
  const sizeOf = ({ corners, coefficients, wanted }: Fold) =>
    Math.abs(corners.reduce((sum, corner, i) => sum + heights[corner] * coefficients[i], -wanted));
  return { heights, sharpestFold: folds.reduce((most, fold) => Math.max(most, sizeOf(fold)), 0) };
}

/** The rise per metre from an edge toward the apex of its triangle, in terms of the heights at `a`, `b` and the apex. */
function slopeToward(a: Point, b: Point, apex: Point): { coefficients: number[]; heightM: number } {
  const [dx, dz, ex, ez] = [b.x - a.x, b.z - a.z, apex.x - a.x, apex.z - a.z];
  const squaredM2 = dx * dx + dz * dz;
  const foot = (ex * dx + ez * dz) / squaredM2;
  const heightM = Math.max(THINNEST_M, Math.abs(ex * dz - ez * dx) / Math.sqrt(squaredM2));
  return { coefficients: [(foot - 1) / heightM, -foot / heightM, 1 / heightM], heightM };
}
