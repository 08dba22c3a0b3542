import { type Loop, type Region, signedArea, windingRound } from './polygons.ts';
import { between, distanceToSegment, simplify } from './polyline.ts';
import type { Point, Pose } from './vector.ts';
import { shifted } from './vector.ts';

/** A rectangle in plan, with its sides along the axes. */
export interface Box {
  minX: number;
  minZ: number;
  maxX: number;
  maxZ: number;
}

export const EVERYWHERE: Box = { minX: -Infinity, minZ: -Infinity, maxX: Infinity, maxZ: Infinity };

export function boxOf(points: Iterable<Point>, marginM = 0): Box {
  let minX = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxZ = -Infinity;
  for (const { x, z } of points) {
    minX = Math.min(minX, x);
    minZ = Math.min(minZ, z);
    maxX = Math.max(maxX, x);
    maxZ = Math.max(maxZ, z);
  }
  return { minX: minX - marginM, minZ: minZ - marginM, maxX: maxX + marginM, maxZ: maxZ + marginM };
}

/** The least box that holds them all. */
export function boxOfBoxes(boxes: Iterable<Box>): Box {
  const all = boxOf([]);
  for (const { minX, minZ, maxX, maxZ } of boxes) {
    all.minX = Math.min(all.minX, minX);
    all.minZ = Math.min(all.minZ, minZ);
    all.maxX = Math.max(all.maxX, maxX);
    all.maxZ = Math.max(all.maxZ, maxZ);
  }
  return all;
}

/** What two boxes share. Where they do not meet, its least exceeds its greatest. */
export const overlapOf = (a: Box, b: Box): Box => ({
  minX: Math.max(a.minX, b.minX),
  minZ: Math.max(a.minZ, b.minZ),
  maxX: Math.min(a.maxX, b.maxX),
  maxZ: Math.min(a.maxZ, b.maxZ),
});

/** Whether a point is in a box, but not on its east or south side. Of boxes that tile the plane, just one owns it. */
export const owns = (box: Box, { x, z }: Point) => x >= box.minX && x < box.maxX && z >= box.minZ && z < box.maxZ;

/** The box round positions that are stored as x, y, z. Given a box, it holds that too. NaN is passed over. */
export function boxOfPositions(positions: ArrayLike<number>, box = boxOf([])): Box {
  let { minX, minZ, maxX, maxZ } = box;
  for (let i = 0; i < positions.length; i += 3) {
    const x = positions[i];
    const z = positions[i + 2];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (z < minZ) minZ = z;
    if (z > maxZ) maxZ = z;
  }
  return { minX, minZ, maxX, maxZ };
}

export const inBox = (box: Box, { x, z }: Point) => x >= box.minX && x <= box.maxX && z >= box.minZ && z <= box.maxZ;

/** It is 0 for a box that is inside out. */
export const boxArea = ({ minX, minZ, maxX, maxZ }: Box) => Math.max(0, maxX - minX) * Math.max(0, maxZ - minZ);

/** It is 0 inside the box. */
export const distanceToBox = ({ minX, minZ, maxX, maxZ }: Box, x: number, z: number) =>
  Math.sqrt(Math.max(0, minX - x, x - maxX) ** 2 + Math.max(0, minZ - z, z - maxZ) ** 2);

export const boxesMeet = (a: Box, b: Box) =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minZ <= b.maxZ && b.minZ <= a.maxZ;

/** The corners of a box, counter-clockwise seen from above, from the north-west. */
export const boxLoop = ({ minX, minZ, maxX, maxZ }: Box): Loop => [
  { x: minX, z: minZ },
  { x: minX, z: maxZ },
  { x: maxX, z: maxZ },
  { x: maxX, z: minZ },
];

export const middleOf = ({ minX, minZ, maxX, maxZ }: Box): Point => ({ x: (minX + maxX) / 2, z: (minZ + maxZ) / 2 });

/**
 * The part of a loop where the linear function `inside` is positive (Sutherland-Hodgman). Winding numbers there are
 * kept.
 */
export function clippedLoop(loop: Loop, inside: (point: Point) => number): Loop {
  const kept: Loop = [];
  if (loop.length === 0) return kept;
  let last = loop[loop.length - 1];
  let lastDepth = inside(last);
  for (const point of loop) {
    const depth = inside(point);
    if (depth > 0 !== lastDepth > 0) kept.push(between(last, point, lastDepth / (lastDepth - depth)));
    if (depth > 0) kept.push(point);
    last = point;
    lastDepth = depth;
  }
  return kept;
}

/** The result of a boolean operation as connected pieces, each its outline and then its holes. */
export function piecesOf(region: Region): Region[] {
  if (region.length === 1) return signedArea(region[0]) > 0 ? [[region[0]]] : [];
  const loops = region.map((loop) => ({ loop, area: signedArea(loop) }));
  const outlines = loops.filter(({ area }) => area > 0).sort((a, b) => a.area - b.area);
  const pieces = outlines.map(({ loop }) => ({ box: boxOf(loop), loops: [loop] }));
  for (const { loop, area } of loops) {
    if (area >= 0) continue;
    // A hole may touch its outline at a corner, but not along an edge.
    const probe = between(loop[0], loop[1], 0.5);
    const holder = pieces.find(
      ({ box, loops }, i) => outlines[i].area > -area && inBox(box, probe) && windingRound(loops[0], probe) !== 0,
    );
    holder?.loops.push(loop);
  }
  return pieces.map(({ loops }) => loops).reverse();
}

/** The loop without the corners that lie within `toleranceM` of what is left (Douglas and Peucker). */
export function simplifiedLoop(loop: Loop, toleranceM: number): Loop {
  if (loop.length <= 3) return loop;
  const start = loop.reduce((west, { x, z }, i) => (x + z / 2 < loop[west].x + loop[west].z / 2 ? i : west), 0);
  return simplify([...loop.slice(start), ...loop.slice(0, start + 1)], toleranceM, distanceToSegment).slice(0, -1);
}

/** The part of a loop inside a convex, counter-clockwise one. */
export function clippedToConvex(loop: Loop, convex: Loop): Loop {
  let kept = loop;
  for (let i = 0, j = convex.length - 1; i < convex.length && kept.length > 0; j = i++) {
    const a = convex[j];
    const b = convex[i];
    let inside = 0;
    for (const point of kept) if (leftOf(a, b, point) > 0) inside++;
    if (inside === 0) return [];
    if (inside < kept.length) kept = clippedLoop(kept, (point) => leftOf(a, b, point));
  }
  return kept;
}

/** The area of a region that lies inside a convex, counter-clockwise loop. */
export const areaWithin = (region: Region, convex: Loop) =>
  region.reduce((sum, loop) => sum + signedArea(clippedToConvex(loop, convex)), 0);

/** Whether all of such a loop lies in a region. Its corners alone may, while it spans a notch or a hole. */
export const containsConvex = (region: Region, convex: Loop) => areaWithin(region, convex) > signedArea(convex) - 1e-6;

const leftOf = (a: Point, b: Point, { x, z }: Point) => (x - a.x) * (b.z - a.z) - (z - a.z) * (b.x - a.x);

/** The corners of all the loops. `flat` is many times slower. */
export function allCorners<P>(loops: readonly (readonly P[])[]): readonly P[] {
  if (loops.length === 1) return loops[0];
  const corners: P[] = [];
  for (const loop of loops) for (const corner of loop) corners.push(corner);
  return corners;
}

/** A rectangle that runs from `backM` to `aheadM` ahead of a pose, counter-clockwise. */
export const rectangleAhead = (pose: Pose, backM: number, aheadM: number, halfWidthM: number): Loop =>
  [
    [backM, 1],
    [aheadM, 1],
    [aheadM, -1],
    [backM, -1],
  ].map(([atM, side]) => shifted(pose, atM, side * halfWidthM));

/** The same, centred on the pose. */
export const rectangleAt = (pose: Pose, depthM: number, widthM: number): Loop =>
  rectangleAhead(pose, -depthM / 2, depthM / 2, widthM / 2);
