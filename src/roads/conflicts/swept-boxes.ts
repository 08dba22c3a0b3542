import type { Box } from '../../core/geometry/loops.ts';
import { eastOf, northOf, wrapAngle } from '../../core/geometry/vector.ts';
import { type LanePaths, PathPose } from './lane-paths.ts';

/** The plan of a vehicle. Its centre runs on the lane. */
export interface VehiclePlan {
  lengthM: number;
  widthM: number;
}

/** A box in plan is these numbers in a row. */
export const BOX = { x: 0, z: 1, aheadX: 2, aheadZ: 3, halfLengthM: 4, halfWidthM: 5, lowY: 6, highY: 7, size: 8 };
const {
  x: X,
  z: Z,
  aheadX: AHEAD_X,
  aheadZ: AHEAD_Z,
  halfLengthM: LONG,
  halfWidthM: WIDE,
  lowY: LOW,
  highY: HIGH,
  size: SIZE,
} = BOX;

/** Cars that differ more in height than this pass over each other. */
const SAME_LEVEL_M = 3;
/** This margin is kept free on every side of a vehicle. */
const MARGIN_M = 0.04;

/** Some equal lengths of a lane, one after another. */
export interface Stretches {
  fromM: number;
  stepM: number;
  count: number;
}

/** Stretches that turn by more than this from their middle need a box each, or the one round them would be too wide. */
const NEARLY_STRAIGHT_RAD = 0.12;

const poses = [new PathPose(), new PathPose(), new PathPose()];

/**
 * Writes a box for each of `count` stretches in a row, which holds the body wherever its centre is on that stretch. Each must
 * be short enough to bend one way only.
 */
export function sweptBoxes(
  paths: LanePaths,
  lane: number,
  { fromM, stepM, count }: Stretches,
  body: VehiclePlan,
  out: Float64Array,
  at: number,
): void {
  let start = paths.poseAt(lane, fromM, poses[0]);
  for (let i = 0; i < count; i++) {
    const middle = paths.poseAt(lane, fromM + (i + 0.5) * stepM, poses[2]);
    const end = paths.poseAt(lane, fromM + (i + 1) * stepM, poses[(i + 1) & 1]);
    writeBox(start, middle, end, stepM, body, out, at + i * BOX.size);
    start = end;
  }
}

/** Where the stretches are nearly straight, it writes one box that holds all their `sweptBoxes` without making those. */
export function plainBox(
  paths: LanePaths,
  lane: number,
  { fromM, stepM, count }: Stretches,
  body: VehiclePlan,
  out: Float64Array,
  at: number,
): boolean {
  const halfM = (stepM * count) / 2;
  const middle = paths.poseAt(lane, fromM + halfM, poses[0]);
  const turnRad = paths.greatestTurnRad(lane, fromM, fromM + 2 * halfM, middle.headingRad);
  if (turnRad > NEARLY_STRAIGHT_RAD) return false;
  const halfLengthM = (body.lengthM + stepM) / 2;
  const longM = halfLengthM + turnRad * body.widthM + MARGIN_M;
  const wideM = body.widthM / 2 + 2 * turnRad * halfLengthM + MARGIN_M;
  out[at + X] = middle.x;
  out[at + Z] = middle.z;
  out[at + AHEAD_X] = eastOf(middle.headingRad);
  out[at + AHEAD_Z] = -northOf(middle.headingRad);
  out[at + LONG] = halfM + longM + turnRad * wideM;
  out[at + WIDE] = wideM + turnRad * (halfM + longM) + MARGIN_M;
  // The distance along a lane counts its climb too.
  out[at + LOW] = middle.y - halfM;
  out[at + HIGH] = middle.y + halfM;
  return true;
}

function writeBox(
  start: PathPose,
  middle: PathPose,
  end: PathPose,
  stepM: number,
  body: VehiclePlan,
  out: Float64Array,
  at: number,
) {
  const turnRad = Math.max(
    Math.abs(wrapAngle(start.headingRad - middle.headingRad)),
    Math.abs(wrapAngle(end.headingRad - middle.headingRad)),
  );
  const swing = Math.min(1, turnRad);
  const halfLengthM = (body.lengthM + stepM) / 2;
  out[at + X] = middle.x;
  out[at + Z] = middle.z;
  out[at + AHEAD_X] = eastOf(middle.headingRad);
  out[at + AHEAD_Z] = -northOf(middle.headingRad);
  out[at + LONG] = halfLengthM + (swing * body.widthM) / 2 + MARGIN_M;
  out[at + WIDE] = body.widthM / 2 + swing * halfLengthM + MARGIN_M;
  out[at + LOW] = Math.min(start.y, middle.y, end.y);
  out[at + HIGH] = Math.max(start.y, middle.y, end.y);
}

/**
 * The first of some boxes in a row that is at one level with box `a` and overlaps it, by the separating axis test. It tries
 * those from `first` to `last`, one `step` at a time, and gives the one past `last` if there is none.
 */
export function firstTouching(
  as: Float64Array,
  a: number,
  bs: Float64Array,
  base: number,
  first: number,
  last: number,
  step: number,
): number {
  const x = as[a + X];
  const z = as[a + Z];
  const ax = as[a + AHEAD_X];
  const az = as[a + AHEAD_Z];
  const longM = as[a + LONG];
  const wideM = as[a + WIDE];
  let i = first;
  for (; (last - i) * step >= 0; i += step) {
    const b = base + i * SIZE;
    const dx = bs[b + X] - x;
    const dz = bs[b + Z] - z;
    const bx = bs[b + AHEAD_X];
    const bz = bs[b + AHEAD_Z];
    const otherLongM = bs[b + LONG];
    const otherWideM = bs[b + WIDE];
    const cos = Math.abs(ax * bx + az * bz);
    const sin = Math.abs(ax * bz - az * bx);
    if (
      Math.abs(dx * az - dz * ax) < wideM + otherLongM * sin + otherWideM * cos &&
      Math.abs(dx * ax + dz * az) < longM + otherLongM * cos + otherWideM * sin &&
      Math.abs(dx * bz - dz * bx) < otherWideM + longM * sin + wideM * cos &&
      Math.abs(dx * bx + dz * bz) < otherLongM + longM * cos + wideM * sin &&
      as[a + LOW] - bs[b + HIGH] < SAME_LEVEL_M &&
      bs[b + LOW] - as[a + HIGH] < SAME_LEVEL_M
    )
      break;
  }
  return i;
}

export const boxesTouch = (as: Float64Array, a: number, bs: Float64Array, b: number) =>
  firstTouching(as, a, bs, b, 0, 0, 1) === 0;

/** Writes the box, aligned with the middle one, that holds `count` of `boxes`, from the one at `from`. */
export function enclosingBox(boxes: Float64Array, from: number, count: number, out: Float64Array, at: number): void {
  const base = from + (count >> 1) * BOX.size;
  for (let field = 0; field < BOX.size; field++) out[at + field] = boxes[base + field];
  const aheadX = out[at + AHEAD_X];
  const aheadZ = out[at + AHEAD_Z];
  for (let i = from; i < from + count * BOX.size; i += BOX.size) {
    const dx = boxes[i + X] - out[at + X];
    const dz = boxes[i + Z] - out[at + Z];
    const cos = Math.abs(aheadX * boxes[i + AHEAD_X] + aheadZ * boxes[i + AHEAD_Z]);
    const sin = Math.abs(aheadX * boxes[i + AHEAD_Z] - aheadZ * boxes[i + AHEAD_X]);
    const longM = Math.abs(dx * aheadX + dz * aheadZ) + boxes[i + LONG] * cos + boxes[i + WIDE] * sin;
    const wideM = Math.abs(dx * aheadZ - dz * aheadX) + boxes[i + LONG] * sin + boxes[i + WIDE] * cos;
    out[at + LONG] = Math.max(out[at + LONG], longM);
    out[at + WIDE] = Math.max(out[at + WIDE], wideM);
    out[at + LOW] = Math.min(out[at + LOW], boxes[i + LOW]);
    out[at + HIGH] = Math.max(out[at + HIGH], boxes[i + HIGH]);
  }
}

export function boundsOfBox(boxes: Float64Array, at: number): Box {
  const alongX = Math.abs(boxes[at + AHEAD_X]);
  const alongZ = Math.abs(boxes[at + AHEAD_Z]);
  const reachX = boxes[at + LONG] * alongX + boxes[at + WIDE] * alongZ;
  const reachZ = boxes[at + LONG] * alongZ + boxes[at + WIDE] * alongX;
  const x = boxes[at + X];
  const z = boxes[at + Z];
  return { minX: x - reachX, minZ: z - reachZ, maxX: x + reachX, maxZ: z + reachZ };
}
