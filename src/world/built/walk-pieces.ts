import { listOf } from '../../core/collections/group-by.ts';
import { nearestSegment, nearestShare } from '../../core/geometry/polyline.ts';
import { lerp3 } from '../../core/geometry/vec3.ts';
import { length2, planOf, toDecimals, type Vec3 } from '../../core/geometry/vector.ts';
import type { WalkLine } from './walks.ts';

const STEP_M = 6;
/** No piece of a line is longer, so that each lies near one square of the plan. */
const LONGEST_PIECE_M = 36;

export const planDistance = (a: Vec3, b: Vec3) => length2(b[0] - a[0], b[2] - a[2]);

/** A line in short steps and short pieces, on whole centimetres. */
export function piecesOfLine({ id, points, ...line }: WalkLine): WalkLine[] {
  const steps = points.flatMap((to, i) => {
    const count = i === 0 ? 1 : Math.ceil(planDistance(points[i - 1], to) / STEP_M);
    return listOf(
      count,
      (k) => lerp3(points[i - 1] ?? to, to, (k + 1) / count).map((value) => toDecimals(value, 2)) as Vec3,
    );
  });
  const pieces: Vec3[][] = [[steps[0]]];
  for (let i = 1, lengthM = 0; i < steps.length; i++) {
    lengthM += planDistance(steps[i - 1], steps[i]);
    if (lengthM > LONGEST_PIECE_M && line.kind !== 'crossing') {
      pieces.push([steps[i - 1]]);
      lengthM = planDistance(steps[i - 1], steps[i]);
    }
    pieces[pieces.length - 1].push(steps[i]);
  }
  return pieces
    .filter(({ length }) => length > 1)
    .map((own, i) => ({ ...line, id: i > 0 ? `${id}.${i}` : id, points: own }));
}

export const endsOf = ({ points }: { points: readonly Vec3[] }) => [points[0], points[points.length - 1]];

/** Equal for the ends of walks that meet. */
export const placeKey = ([x, y, z]: Vec3) => `${x} ${y} ${z}`;

/** The place on a line that is nearest in plan, and the number of the point before it. */
export function nearestOnLine(points: readonly Vec3[], point: Vec3): { at: Vec3; before: number } {
  if (points.length === 1) return { at: points[0], before: 0 };
  const line = points.map(planOf);
  const before = nearestSegment(line, planOf(point));
  return {
    at: lerp3(points[before], points[before + 1], nearestShare(line[before], line[before + 1], planOf(point))),
    before,
  };
}
