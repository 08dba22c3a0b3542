import { length2, lerp, type Vec3 } from '../../core/geometry/vector.ts';
import { DRIVABLE } from './drivable.ts';

/** Points along a path as x, y, z, one after another. */
export type PathSteps = Float64Array;

export const countOf = (steps: PathSteps) => steps.length / 3;

export function stepsOf(points: readonly Vec3[]): PathSteps {
  const steps = new Float64Array(points.length * 3);
  for (let i = 0; i < points.length; i++) for (let axis = 0; axis < 3; axis++) steps[i * 3 + axis] = points[i][axis];
  return steps;
}

/** The distance in plan between two of the points. */
export const runBetween = (steps: PathSteps, a: number, b: number) =>
  length2(steps[b * 3] - steps[a * 3], steps[b * 3 + 2] - steps[a * 3 + 2]);

/** The same path in equal steps, as near the set step as its length allows, from end to end. */
export function inEqualSteps(path: PathSteps): PathSteps {
  const last = countOf(path) - 1;
  let lengthM = 0;
  for (let i = 0; i < last; i++) lengthM += runBetween(path, i, i + 1);
  const stepCount = Math.max(1, Math.round(lengthM / DRIVABLE.stepM));
  const steps = new Float64Array((stepCount + 1) * 3);
  let segment = 0;
  let startM = 0;
  let runM = runBetween(path, 0, 1);
  for (let n = 0; n <= stepCount; n++) {
    const alongM = (lengthM * n) / stepCount;
    while (segment < last - 1 && startM + runM < alongM) {
      startM += runM;
      segment++;
      runM = runBetween(path, segment, segment + 1);
    }
    const share = runM > 0 ? (alongM - startM) / runM : 0;
    for (let axis = 0; axis < 3; axis++) {
      steps[n * 3 + axis] = lerp(path[segment * 3 + axis], path[segment * 3 + 3 + axis], share);
    }
  }
  return steps;
}
