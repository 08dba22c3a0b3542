import type { Vec3 } from '../../core/geometry/vector.ts';
import { length2, wrapAngle } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';

/** Curvatures are whole numbers of these steps to 1 / metre. */
const STEPS = 1e6;

/** The curvature from each point of a lane to the next, from its true heading at each. The key is left out if all are 0. */
export function curvaturesOf(points: readonly Vec3[], headingsRad: readonly number[]): Pick<Lane, 'curvatures'> {
  const curvatures: number[] = [];
  for (let i = 1; i < points.length; i++) {
    const chordM = length2(points[i][0] - points[i - 1][0], points[i][2] - points[i - 1][2]);
    const curvature = (2 * Math.sin(wrapAngle(headingsRad[i] - headingsRad[i - 1]) / 2)) / chordM;
    curvatures.push(chordM > 0 ? Math.round(curvature * STEPS) / STEPS + 0 : 0);
  }
  return curvatures.some((curvature) => curvature !== 0) ? { curvatures } : {};
}
