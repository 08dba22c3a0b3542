import { distance3 } from '../../core/geometry/vec3.ts';
import type { Vec3 } from '../../core/geometry/vector.ts';

/** Numbers per span: the constant, linear, square and cubic coefficients of x, then of y, then of z. */
export const CUBIC = 12;

/**
 * The spans of a centripetal Catmull-Rom curve, each over t in [0, 1]. Knots spaced by the square root of the chord
 * are what rule out cusps and loops within a span. Open ends have no curvature.
 */
export function catmullRom(points: readonly Vec3[], closed: boolean): Float64Array {
  const count = points.length;
  const spans = closed ? count : count - 1;
  const at = (i: number) => points[(i + count) % count];
  const knotGap = (span: number) => Math.sqrt(distance3(at(span), at(span + 1)));
  const velocity = (i: number, axis: number) => {
    const before = knotGap(i - 1);
    const after = knotGap(i);
    const arriving = (at(i)[axis] - at(i - 1)[axis]) / before;
    const leaving = (at(i + 1)[axis] - at(i)[axis]) / after;
    return (arriving * after + leaving * before) / (before + after);
  };

  const cubics = new Float64Array(spans * CUBIC);
  for (let span = 0; span < spans; span++) {
    const freeStart = !closed && span === 0;
    const freeEnd = !closed && span === spans - 1;
    for (let axis = 0; axis < 3; axis++) {
      const rise = at(span + 1)[axis] - at(span)[axis];
      let start = freeStart ? rise : velocity(span, axis) * knotGap(span);
      let end = freeEnd ? rise : velocity(span + 1, axis) * knotGap(span);
      if (freeStart) start = (3 * rise - end) / 2;
      if (freeEnd) end = (3 * rise - start) / 2;
      cubics.set([at(span)[axis], start, 3 * rise - 2 * start - end, start + end - 2 * rise], span * CUBIC + axis * 4);
    }
  }
  return cubics;
}

const slopeAt = (c: Float64Array, k: number, t: number) => c[k + 1] + t * (2 * c[k + 2] + 3 * t * c[k + 3]);

export function velocityAt(cubics: Float64Array, span: number, t: number): Vec3 {
  const k = span * CUBIC;
  return [slopeAt(cubics, k, t), slopeAt(cubics, k + 4, t), slopeAt(cubics, k + 8, t)];
}
