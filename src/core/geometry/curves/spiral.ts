// A spiral (clothoid) is a curve whose curvature changes evenly with distance. Its heading is then a quadratic, and its
// places are integrals of that heading's sine and cosine, which have no closed form.
import { bearing, distance, type Pose, scratchPose, wrapAngle } from '../vector.ts';

/** A line, an arc or a spiral. Curvature is 1 / radius, positive in a right-hand bend. */
export interface Bend {
  lengthM: number;
  /** At its start. */
  curvature: number;
  /** The change of curvature per metre. Only a spiral has one. */
  sharpness?: number;
}

/** Five-point Gauss-Legendre quadrature from 0 to 1. Over a turn of `PANEL_RAD` it is true to a part in 10⁹. */
const NODES = [0.046910077030668, 0.2307653449471585, 0.5, 0.7692346550528415, 0.953089922969332];
const WEIGHTS = [0.1184634425280945, 0.2393143352496832, 0.2844444444444444, 0.2393143352496832, 0.1184634425280945];
const PANEL_RAD = 0.6;
const NEWTON_STEPS = 12;

/** The integrals from 0 to 1 of the sine and the cosine of a + b t + c t², and of the first one's change with c where b + c is fixed. */
const sums = new Float64Array(3);

function integrate(a: number, b: number, c: number): void {
  const panels = Math.ceil((Math.abs(b) + 2 * Math.abs(c)) / PANEL_RAD) || 1;
  sums.fill(0);
  for (let panel = 0; panel < panels; panel++) {
    for (let i = 0; i < NODES.length; i++) {
      const t = (panel + NODES[i]) / panels;
      const angleRad = a + t * (b + t * c);
      const cosine = (Math.cos(angleRad) * WEIGHTS[i]) / panels;
      sums[0] += (Math.sin(angleRad) * WEIGHTS[i]) / panels;
      sums[1] += cosine;
      sums[2] += cosine * t * (t - 1);
    }
  }
}

/** Where a spiral that starts at a pose leads. `out` may be that pose. */
export function alongSpiral(
  start: Pose,
  lengthM: number,
  curvature: number,
  sharpness: number,
  out = scratchPose(),
): Pose {
  const [evenRad, growingRad] = [curvature * lengthM, (sharpness * lengthM * lengthM) / 2];
  integrate(start.headingRad, evenRad, growingRad);
  out.x = start.x + lengthM * sums[0];
  out.z = start.z - lengthM * sums[1];
  out.headingRad = start.headingRad + evenRad + growingRad;
  return out;
}

/** The one plain spiral from a pose to another, by Newton's method from the guess of Bertolazzi and Frego (2015). */
export function spiralBetween(from: Pose, to: Pose): Bend | undefined {
  const chordRad = bearing(from, to);
  const [fromRad, toRad] = [wrapAngle(from.headingRad - chordRad), wrapAngle(to.headingRad - chordRad)];
  let growingRad = 3 * (fromRad + toRad);
  for (let step = 0; step < NEWTON_STEPS && Math.abs(growingRad) < 30; step++) {
    const evenRad = toRad - fromRad - growingRad;
    integrate(fromRad, evenRad, growingRad);
    if (Math.abs(sums[0]) < 1e-12) {
      const lengthM = distance(from, to) / sums[1];
      if (!(lengthM > 0)) return undefined;
      return { lengthM, curvature: evenRad / lengthM, sharpness: (2 * growingRad) / lengthM ** 2 };
    }
    growingRad -= sums[0] / sums[2];
  }
  return undefined;
}

/** The same shape at another size. */
export const scaledBend = ({ lengthM, curvature, sharpness = 0 }: Bend, scale: number): Bend => ({
  lengthM: lengthM * scale,
  curvature: curvature / scale,
  sharpness: sharpness / scale ** 2,
});

export const endCurvatureOf = ({ lengthM, curvature, sharpness = 0 }: Bend) => curvature + sharpness * lengthM;

/** The greatest curvature, whether to the left or the right. */
export const sharpestOf = (bend: Bend) => Math.max(Math.abs(bend.curvature), Math.abs(endCurvatureOf(bend)));

/** Positive to the right. */
export const turnOfBend = (bend: Bend) => ((bend.curvature + endCurvatureOf(bend)) / 2) * bend.lengthM;

/** With left and right both counted as positive. */
export function totalTurnOf(bend: Bend): number {
  const [from, to] = [bend.curvature, endCurvatureOf(bend)];
  if (from * to >= 0) return Math.abs(turnOfBend(bend));
  return (bend.lengthM * (from * from + to * to)) / (2 * Math.abs(to - from));
}
