// Rectangles in plan that are turned any way, such as cars. They are compared by the separating axis test.

import { aheadOf, type Pose, rightOf } from './vector.ts';

/** A rectangle about its middle. Its length lies along its heading. */
export interface Rectangle extends Pose {
  lengthM: number;
  widthM: number;
}

/** How far a rectangle reaches from its middle along a bearing. */
export function reachAlongM({ lengthM, widthM, headingRad }: Rectangle, bearingRad: number): number {
  const turnRad = bearingRad - headingRad;
  return (lengthM * Math.abs(Math.cos(turnRad)) + widthM * Math.abs(Math.sin(turnRad))) / 2;
}

const meetsOnAxesOf = (a: Rectangle, b: Rectangle, marginM: number) =>
  Math.abs(aheadOf(a, b)) < a.lengthM / 2 + reachAlongM(b, a.headingRad) + marginM &&
  Math.abs(rightOf(a, b)) < a.widthM / 2 + reachAlongM(b, a.headingRad + Math.PI / 2) + marginM;

/** Whether two rectangles overlap, or come within about `marginM` of it. */
export function rectanglesMeet(a: Rectangle, b: Rectangle, marginM = 0): boolean {
  const reachM = (a.lengthM + a.widthM + b.lengthM + b.widthM) / 2 + 2 * marginM;
  if (Math.abs(a.x - b.x) > reachM || Math.abs(a.z - b.z) > reachM) return false;
  return meetsOnAxesOf(a, b, marginM) && meetsOnAxesOf(b, a, marginM);
}
