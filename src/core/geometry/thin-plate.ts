import { flattened } from '../collections/group-by.ts';
import { LeastSquares } from './least-squares.ts';
import { signedArea } from './polygons.ts';
import { TriangleGrid } from './triangle-grid.ts';
import { distance, type Point } from './vector.ts';

interface PlateWishes {
  /** The target height of each point, and the weight of that target. */
  heights: readonly number[];
  weights: readonly number[];
  /** Target heights at other places, which all have one weight. */
  guides: readonly (Point & { y: number })[];
  /** The rise per metre inward across a border edge from `a` to `b`, where one is wanted. */
  slopeInward(a: number, b: number): number | undefined;
}

const BORDER_WEIGHT = 4;
/** With a guide to every few square metres, the plate smooths out what is shorter than about two metres. */
const GUIDE_WEIGHT = 0.4;
const THINNEST_M = 0.02;

interface Plate {
  heights: Float64Array;
  /** The greatest change of slope across an edge. */
  sharpestFold: number;
}

/** A thin-plate spline on a triangle mesh: the heights that minimise the squared fold at each edge, weighted by area. */
export function thinPlate(points: readonly Point[], triangles: ArrayLike<number>, wishes: PlateWishes): Plate {
  const system = new LeastSquares(points.length);
  const count = points.length;
  for (let i = 0; i < count; i++) system.add([i], [1], wishes.heights[i], wishes.weights[i]);
  const apexes = new Map<number, number>();
  for (let i = 0; i < triangles.length; i++) {
    const first = i - (i % 3);
    apexes.set(triangles[i] * count + triangles[first + ((i + 1) % 3)], triangles[first + ((i + 2) % 3)]);
  }
  // The row of each fold follows those of the points.
  const wanted: number[] = [];
  apexes.forEach((apex, key) => {
    const a = Math.floor(key / count);
    const b = key % count;
    const other = apexes.get(b * count + a);
    if (other !== undefined && a > b) return;
    const lengthM = distance(points[a], points[b]);
    const coefficients: number[] = [];
    const ownM = addSlopeToward(points[a], points[b], points[apex], coefficients);
    if (other === undefined) {
      const slope = wishes.slopeInward(a, b);
      if (slope === undefined) return;
      system.add([a, b, apex], coefficients, slope, (BORDER_WEIGHT * lengthM) / ownM);
      wanted.push(slope);
    } else {
      const farM = addSlopeToward(points[a], points[b], points[other], coefficients);
      system.add([a, b, apex, a, b, other], coefficients, 0, lengthM / (ownM + farM));
      wanted.push(0);
    }
  });
  if (wishes.guides.length > 0) addGuides(system, points, triangles, wishes.guides);
  const heights = system.solve();
  const sharpestFold = wanted.reduce(
    (most, slope, i) => Math.max(most, Math.abs(system.valueOf(count + i) - slope)),
    0,
  );
  return { heights, sharpestFold };
}

function addGuides(
  system: LeastSquares,
  points: readonly Point[],
  triangles: ArrayLike<number>,
  guides: PlateWishes['guides'],
): void {
  const grid = new TriangleGrid(
    new Float64Array(flattened(points, ({ x, z }) => [x, 0, z])),
    Uint32Array.from(triangles),
  );
  for (const guide of guides) {
    const first = grid.triangleNear(guide.x, guide.z, 0);
    if (first === undefined) continue;
    const corners = [0, 1, 2].map((i) => triangles[first + i]);
    const areas = corners.map((_, i) =>
      signedArea([guide, points[corners[(i + 1) % 3]], points[corners[(i + 2) % 3]]]),
    );
    const whole = areas[0] + areas[1] + areas[2];
    system.add(
      corners,
      areas.map((area) => area / whole),
      guide.y,
      GUIDE_WEIGHT,
    );
  }
}

/**
 * Adds the rise per metre from an edge toward the apex of its triangle, in terms of the heights at `a`, `b` and the apex.
 * Returns how far the apex lies from the edge.
 */
function addSlopeToward(a: Point, b: Point, apex: Point, coefficients: number[]): number {
  const dx = b.x - a.x;
  const dz = b.z - a.z;
  const ex = apex.x - a.x;
  const ez = apex.z - a.z;
  const squaredM2 = dx * dx + dz * dz;
  const foot = (ex * dx + ez * dz) / squaredM2;
  const heightM = Math.max(THINNEST_M, Math.abs(ex * dz - ez * dx) / Math.sqrt(squaredM2));
  coefficients.push((foot - 1) / heightM, -foot / heightM, 1 / heightM);
  return heightM;
}
