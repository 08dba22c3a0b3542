// The heights that a paved surface would like: a gentle plane that lies near the ground, and meets its roads.
import { innerGrid } from '../../core/geometry/inner-grid.ts';
import { LeastSquares } from '../../core/geometry/least-squares.ts';
import { allCorners, boxArea } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { length2 } from '../../core/geometry/vector.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Ground } from '../../world/built/footprint.ts';
import { boxOfRegion } from '../vicinity/regions.ts';

export type Slope = (point: Point) => number;

/** The roads that it meets count this much more than all the ground under it. */
const PIN_WEIGHT = 20;
/** Keeps a plane level where nothing says how it slopes. */
const LEVEL_WEIGHT_M2 = 0.5;
const GROUND_SAMPLES = 60;

const meanOf = (points: readonly SurfacePoint[], key: keyof SurfacePoint) =>
  points.reduce((sum, point) => sum + point[key], 0) / points.length;

/** Some heights of the ground under a shape. There are none where the terrain has no heights of its own. */
export function groundSamples(shape: Region, ground: Ground | undefined): SurfacePoint[] {
  if (!ground) return [];
  const corners = allCorners(shape);
  const stride = Math.ceil(corners.length / GROUND_SAMPLES);
  const spacingM = Math.sqrt(boxArea(boxOfRegion(shape)) / GROUND_SAMPLES) + 1;
  const points = [...corners.filter((_, i) => i % stride === 0), ...innerGrid(shape, spacingM, 0)];
  return points.map(({ x, z }) => ({ x, y: ground.heightAt(x, z), z }));
}

/** The plane that fits best, tilted back until it is no steeper than `grade`. It passes through the middle of the pins. */
export function gentlePlane(samples: readonly SurfacePoint[], pins: readonly SurfacePoint[], grade: number): Slope {
  const held = pins.length > 0 ? pins : samples;
  const [x, y, z] = (['x', 'y', 'z'] as const).map((key) => meanOf(held, key));
  const system = new LeastSquares(2);
  for (const unknown of [0, 1]) system.add([unknown], [1], 0, LEVEL_WEIGHT_M2);
  for (const [points, weight] of [
    [samples, 1],
    [pins, PIN_WEIGHT],
  ] as const) {
    for (const point of points) system.add([0, 1], [point.x - x, point.z - z], point.y - y, weight / points.length);
  }
  const [east, south] = system.solve();
  const share = Math.min(1, grade / (length2(east, south) || 1));
  return (point) => y + share * (east * (point.x - x) + south * (point.z - z));
}
