/** A place in metres, or a direction: X is east, Y up and Z south. */
export type Vec3 = [x: number, y: number, z: number];

/** A point in plan: x east, z south. */
export interface Point {
  x: number;
  z: number;
}

/** A point and a compass bearing. Forward is (sin, -cos); right is (cos, sin). */
export interface Pose extends Point {
  headingRad: number;
}

export const planOf = ([x, , z]: Vec3): Point => ({ x, z });

/** The points of an outline, which a world file stores as x, z pairs. */
export const pointsOf = (pairs: readonly [number, number][]): Point[] => pairs.map(([x, z]) => ({ x, z }));
/** An outline for a world file, to the decimetre. */
export const pairsOf = (points: readonly Point[]) =>
  points.map(({ x, z }): [number, number] => [toDecimals(x, 1), toDecimals(z, 1)]);

export const DEG = Math.PI / 180;
export const TURN = 2 * Math.PI;

/** The length of a vector in plan. `Math.hypot` guards against overflow, and is several times slower for it. */
export const length2 = (dx: number, dz: number) => Math.sqrt(dx * dx + dz * dz);
export const distance = (a: Point, b: Point) => length2(b.x - a.x, b.z - a.z);
export const bearing = (from: Point, to: Point) => Math.atan2(to.x - from.x, from.z - to.z);

/** The same angle in [-π, π]. */
export const wrapAngle = (angleRad: number) => angleRad - TURN * Math.round(angleRad / TURN);
/** The same angle in [0, 2π). */
export const positiveAngle = (angleRad: number) => angleRad - TURN * Math.floor(angleRad / TURN);

export const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
export const lerp = (a: number, b: number, t: number) => a + (b - a) * t;

/** Eases from 0 to 1 with level ends, and clamps `t`. */
export function smoothstep(t: number): number {
  const u = clamp(t, 0, 1);
  return u * u * (3 - 2 * u);
}

/** How many even chords follow a smooth step of `rise` to within `stray`. It bends by 6 rise at most, so n stray by 6 rise / 8n². */
export const smoothstepChords = (rise: number, stray: number) => Math.sqrt((6 * rise) / (8 * stray));

/** The last heading that was asked about, its sine and its cosine. The next question is most often about the same one. */
const facing = Float64Array.of(0, 0, 1);

function face(headingRad: number): void {
  if (headingRad === facing[0]) return;
  facing[0] = headingRad;
  // Minus zero must give what zero does, since either stands for the other.
  facing[1] = Math.sin(headingRad + 0);
  facing[2] = Math.cos(headingRad);
}

/** How far east one metre on this heading leads. */
export function eastOf(headingRad: number): number {
  face(headingRad);
  return facing[1];
}

/** How far north one metre on this heading leads. */
export function northOf(headingRad: number): number {
  face(headingRad);
  return facing[2];
}

/** A smoothstep that is 0 at `from` and 1 at `to`. */
export const ramp = (value: number, from: number, to: number) => smoothstep((value - from) / (to - from));

/** Rounds a number that is to be stored or shown. It never gives -0. */
export const toDecimals = (value: number, decimals: number) => Math.round(value * 10 ** decimals) / 10 ** decimals + 0;

/** The distances from 0 to `lengthM` that cut it into equal steps. */
export const evenSteps = (lengthM: number, steps: number) =>
  Array.from({ length: steps + 1 }, (_, step) => (lengthM * step) / steps);

/** A pose to write answers into. Each number of a new one is an object of its own in V8, which hot loops cannot afford. */
export const scratchPose = (): Pose => ({ x: NaN, z: NaN, headingRad: NaN });

/** The pose moved `aheadM` forward and `rightM` to its right. `out` may be the pose itself. */
export function shifted({ x, z, headingRad }: Pose, aheadM: number, rightM: number, out = scratchPose()): Pose {
  face(headingRad);
  out.x = x + facing[1] * aheadM + facing[2] * rightM;
  out.z = z - facing[2] * aheadM + facing[1] * rightM;
  out.headingRad = headingRad;
  return out;
}

export const turned = ({ x, z, headingRad }: Pose, byRad: number): Pose => ({ x, z, headingRad: headingRad + byRad });
export const reversed = (pose: Pose) => turned(pose, Math.PI);

/** How far `point` lies ahead of `pose`. */
export function aheadOf(pose: Pose, point: Point): number {
  face(pose.headingRad);
  return (point.x - pose.x) * facing[1] - (point.z - pose.z) * facing[2];
}

/** How far `point` lies to the right of `pose`. */
export function rightOf(pose: Pose, point: Point): number {
  face(pose.headingRad);
  return (point.x - pose.x) * facing[2] + (point.z - pose.z) * facing[1];
}
