import { clippedLoop } from '../../../../core/geometry/loops.ts';
import type { Loop } from '../../../../core/geometry/polygons.ts';
import { distance, type Point } from '../../../../core/geometry/vector.ts';

type LoopSide = [from: Point, to: Point];

export const sidesOf = (loop: Loop): LoopSide[] => loop.map((from, i) => [from, loop[(i + 1) % loop.length]]);

/** The unit vector along a side. */
export function directionOf([from, to]: LoopSide): Point {
  const lengthM = distance(from, to);
  return { x: (to.x - from.x) / lengthM, z: (to.z - from.z) / lengthM };
}

/** A direction turned to its left, which is inward on a counter-clockwise loop. */
export const leftOf = ({ x, z }: Point): Point => ({ x: z, z: -x });

/** How far a point lies from `origin` in a direction. */
const along = (origin: Point, direction: Point, { x, z }: Point) =>
  (x - origin.x) * direction.x + (z - origin.z) * direction.z;

export const stepped = ({ x, z }: Point, direction: Point, byM: number): Point => ({
  x: x + direction.x * byM,
  z: z + direction.z * byM,
});

const SAME_CORNER_M = 0.05;

/** The part of a convex loop that lies more than `fromM` from `origin` in a direction. */
export const beyond = (loop: Loop, origin: Point, direction: Point, fromM: number): Loop =>
  clippedLoop(loop, (point) => along(origin, direction, point) - fromM).filter(
    (corner, i, all) => distance(corner, all[(i + 1) % all.length]) > SAME_CORNER_M,
  );

export const inset = (loop: Loop, byM: number): Loop =>
  sidesOf(loop).reduce((rest, side) => beyond(rest, side[0], leftOf(directionOf(side)), byM), loop);

/** Whether a point is at least `depthM` inside a convex loop. */
export function isInside(loop: Loop, x: number, z: number, depthM: number): boolean {
  for (let i = 0, from = loop[loop.length - 1]; i < loop.length; from = loop[i++]) {
    const to = loop[i];
    if ((x - from.x) * (to.z - from.z) - (z - from.z) * (to.x - from.x) < depthM * distance(from, to)) return false;
  }
  return true;
}

/** The box round a loop that is square to its longest side, which starts at `origin`. */
export function frameOf(loop: Loop) {
  const [longest] = sidesOf(loop).sort((a, b) => distance(...b) - distance(...a));
  const [origin] = longest;
  const axes = [directionOf(longest), leftOf(directionOf(longest))].map((direction) => {
    const placesM = loop.map((corner) => along(origin, direction, corner));
    return { direction, fromM: Math.min(...placesM), lengthM: Math.max(...placesM) - Math.min(...placesM) };
  });
  return { origin, axes };
}
