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

/** The pose moved `aheadM` forward and `rightM` to its right. */
export function shifted(pose: Pose, aheadM: number, rightM: number): Pose {
  const sin = Math.sin(pose.headingRad);
  const cos = Math.cos(pose.headingRad);
  return {
    x: pose.x + sin * aheadM + cos * rightM,
    z: pose.z - cos * aheadM + sin * rightM,
    headingRad: pose.headingRad,
  };
}

export const reversed = (pose: Pose): Pose => ({ x: pose.x, z: pose.z, headingRad: pose.headingRad + Math.PI });

/** How far `point` lies ahead of `pose`. */
export const aheadOf = (pose: Pose, point: Point) =>
  (point.x - pose.x) * Math.sin(pose.headingRad) - (point.z - pose.z) * Math.cos(pose.headingRad);

/** How far `point` lies to the right of `pose`. */
export const rightOf = (pose: Pose, point: Point) =>
  (point.x - pose.x) * Math.cos(pose.headingRad) + (point.z - pose.z) * Math.sin(pose.headingRad);
