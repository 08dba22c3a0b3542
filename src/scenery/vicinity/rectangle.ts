import type { Loop } from '../../core/geometry/polygons.ts';
import { distance, length2, type Point } from '../../core/geometry/vector.ts';

/** A rectangle at any angle. */
export interface Rectangle {
  centre: Point;
  /** A unit vector. */
  along: Point;
  halfLengthM: number;
  halfWidthM: number;
}

export function direction(from: Point, to: Point): Point {
  const lengthM = distance(from, to) || 1;
  return { x: (to.x - from.x) / lengthM, z: (to.z - from.z) / lengthM };
}

/** A quarter turn clockwise: outward from a counter-clockwise loop. */
export const rightward = ({ x, z }: Point): Point => ({ x: -z, z: x });

const LONGEST_MITRE = 2;

/** At a corner between two directions, the step that leads a metre to the right of both. It is cut short at a sharp one. */
export function mitreOf(first: Point, second: Point): Point {
  const { x, z } = rightward({ x: first.x + second.x, z: first.z + second.z });
  const size = length2(x, z) || 1;
  const share = Math.min(2 / size, LONGEST_MITRE) / size;
  return { x: x * share, z: z * share };
}

export const moved = (point: Point, way: Point, byM: number): Point => ({
  x: point.x + way.x * byM,
  z: point.z + way.z * byM,
});

/** How far `point` lies from `origin` in the direction of a unit vector. */
export const measured = (point: Point, origin: Point, way: Point) =>
  (point.x - origin.x) * way.x + (point.z - origin.z) * way.z;

/** Counter-clockwise. */
export function cornersOf({ centre, along, halfLengthM, halfWidthM }: Rectangle, marginM = 0): Loop {
  const aheadX = along.x * (halfLengthM + marginM);
  const aheadZ = along.z * (halfLengthM + marginM);
  const rightX = -along.z * (halfWidthM + marginM);
  const rightZ = along.x * (halfWidthM + marginM);
  const { x, z } = centre;
  return [
    { x: x - aheadX + rightX, z: z - aheadZ + rightZ },
    { x: x + aheadX + rightX, z: z + aheadZ + rightZ },
    { x: x + aheadX - rightX, z: z + aheadZ - rightZ },
    { x: x - aheadX - rightX, z: z - aheadZ - rightZ },
  ];
}

export const squareRound = (centre: Point, halfSideM: number): Loop =>
  cornersOf({ centre, along: { x: 1, z: 0 }, halfLengthM: halfSideM, halfWidthM: halfSideM });

export function rectangleAlong(loop: Loop, along: Point): Rectangle {
  const across = rightward(along);
  let [back, front, left, right] = [0, 0, 0, 0];
  for (const point of loop) {
    const aheadM = measured(point, loop[0], along);
    const asideM = measured(point, loop[0], across);
    back = Math.min(back, aheadM);
    front = Math.max(front, aheadM);
    left = Math.min(left, asideM);
    right = Math.max(right, asideM);
  }
  const centre = moved(moved(loop[0], along, (back + front) / 2), across, (left + right) / 2);
  return { centre, along, halfLengthM: (front - back) / 2, halfWidthM: (right - left) / 2 };
}

/** The rectangle round a loop that is square to its longest edge, lying along its own longer side. */
export function rectangleRound(loop: Loop): Rectangle {
  let longest = 0;
  for (let i = 0, longestM = 0; i < loop.length; i++) {
    const edgeM = distance(loop[i], loop[i + 1 < loop.length ? i + 1 : 0]);
    if (edgeM <= longestM) continue;
    longest = i;
    longestM = edgeM;
  }
  const rectangle = rectangleAlong(loop, direction(loop[longest], loop[(longest + 1) % loop.length]));
  return rectangle.halfLengthM >= rectangle.halfWidthM ? rectangle : rectangleAlong(loop, rightward(rectangle.along));
}
