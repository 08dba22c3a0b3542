// A junction orders only the paths inside it. So each arm's own lanes must begin where they are clear of the junction's
// other roads, and no path may sweep over them.

import { once } from '../../core/collections/memoized.ts';
import { projectedShare } from '../../core/geometry/polyline.ts';
import { aheadOf, eastOf, length2, northOf, type Point, rightOf, scratchPose } from '../../core/geometry/vector.ts';
import { type Arm, alongArm, armHalfWidthM, armPose, armReach, farArm, type Reach, type Run } from '../run.ts';

/** Between the centre lines of two lanes whose cars cannot touch. */
const APART_M = 2;
const STEP_M = 1;
/** Lanes that are clear for this far are taken to have parted. */
const PARTED_M = 3;
/** Roads that still overlap this far from their node are a fault of the world, which the check reports. */
const FARTHEST_M = 70;
/** How much of an arm's own lanes a path through its junction could reach. */
const BEYOND_MOUTH_M = 40;
/** How far the chords of a rough test may stray from the axis. */
const ROUGH_M = 0.2;

/** How far right of the axis the middle of each lane lies. */
function laneOffsetsM(run: Run, alongM: number): number[] {
  const stretch = run.stretchAt(alongM);
  const bordersM = run.bordersAt(alongM, stretch);
  const offsetsM: number[] = [];
  for (let i = 0; i < stretch.bands.length; i++) {
    const { kind, side } = stretch.bands[i];
    if (kind === 'lane' && side !== 0 && bordersM[i + 1] > bordersM[i])
      offsetsM.push((bordersM[i] + bordersM[i + 1]) / 2);
  }
  return offsetsM;
}

const foot = scratchPose();

/** Whether a point lies beside a reach, within `marginM` of the middle of one of its lanes. */
function isOnLanes(point: Point, { run, fromM, toM }: Reach, marginM: number): boolean {
  const alongM = run.path.nearest(point, fromM, toM);
  const pose = run.path.at(alongM, foot);
  const rightM = rightOf(pose, point);
  if (Math.abs(aheadOf(pose, point)) > 0.01 || Math.abs(rightM) > run.farEdgeAt(alongM) + marginM) return false;
  for (const offsetM of laneOffsetsM(run, alongM)) if (Math.abs(rightM - offsetM) < marginM) return true;
  return false;
}

/** The least setback, no less than its present one, from which an arm's lanes are clear of those of `others`. */
function clearSetbackM(arm: Arm, others: readonly Arm[]): number {
  const { run } = arm;
  const reaches = others
    .filter((other) => other.run !== run)
    .map((other) => armReach(other, Math.min(FARTHEST_M, other.run.lengthM)));
  const isBlocked = (outM: number) => {
    const alongM = alongArm(arm, outM);
    const points = laneOffsetsM(run, alongM).map((offsetM) => run.poseAt(alongM, offsetM));
    return reaches.some((reach) => points.some((point) => isOnLanes(point, reach, APART_M)));
  };
  const endM = run.lengthM - farArm(arm).setbackM;
  let clearM = arm.setbackM;
  // Most mouths are clear, and need one look at each end of the stretch.
  if (!isBlocked(clearM) && !isBlocked(Math.min(endM, clearM + PARTED_M))) return clearM;
  for (let outM = clearM; outM <= Math.min(endM, clearM + PARTED_M); outM += STEP_M) {
    if (outM > FARTHEST_M) return arm.setbackM;
    if (isBlocked(outM)) clearM = outM + STEP_M;
  }
  return clearM;
}

/**
 * Those of a junction's arms whose lanes would begin in the way of its other roads, each with the setback that clears them.
 * `all` includes the ends of its inner runs, and `keptM` is the least length that a run keeps for itself.
 */
export function mouthsToMove(arms: readonly Arm[], all: readonly Arm[], keptM: number): [Arm, number][] {
  // Where nothing turns, the lanes of the widest arm run up to the node, and the others keep off them.
  const isEnd = arms.every((arm) => arm.lanesIn === 0) || arms.every((arm) => arm.lanesOut === 0);
  const byWidth = arms.toSorted((a, b) => armHalfWidthM(b, 0) - armHalfWidthM(a, 0));
  return byWidth.flatMap((arm, rank): [Arm, number][] => {
    const roomM = arm.run.lengthM - keptM - farArm(arm).setbackM;
    const clearM = clearSetbackM(arm, isEnd ? byWidth.slice(0, rank) : all);
    // Taking a road in joins two junctions. A dead end has none to join, and a roundabout must keep its priority.
    const mayBeTakenIn = !isEnd && !arm.road.isRing && farArm(arm).node.degree > 1 && !farArm(arm).links;
    return clearM > arm.setbackM && (clearM <= roomM || mayBeTakenIn) ? [[arm, clearM]] : [];
  });
}

/** A quick test that is true of all points within `marginM` of a reach's carriageway, and of few others. */
function roughlyOn({ run, fromM, toM }: Reach, marginM: number): (point: Point) => boolean {
  if (run.scaleAt || run.stretches.some(({ keys }) => keys) || fromM < 0 || toM > run.lengthM) return () => true;
  const widthM = run.stretches.reduce(
    (most, { from, to }) => Math.max(most, ...[from, to].map(({ widthM, shiftM }) => widthM + 2 * Math.abs(shiftM))),
    0,
  );
  const withinM = widthM / 2 + marginM + 2 * ROUGH_M;
  const line = run.path.stations(fromM, toM, ROUGH_M, 0, 1).map((alongM) => run.path.at(alongM));
  return ({ x, z }) => {
    for (let i = 1; i < line.length; i++) {
      const from = line[i - 1];
      const dx = line[i].x - from.x;
      const dz = line[i].z - from.z;
      const t = projectedShare(x - from.x, z - from.z, dx, dz);
      if (length2(x - from.x - t * dx, z - from.z - t * dz) <= withinM) return true;
    }
    return false;
  };
}

/** Tells whether the side of a car at a point would touch a car on the own lanes of one of these arms. */
export function onLanesOf(arms: readonly Arm[]): (point: Point) => boolean {
  const beyond = arms.map((arm) => {
    const endM = Math.min(arm.setbackM + BEYOND_MOUTH_M, arm.run.lengthM - farArm(arm).setbackM);
    const [nearM, farM] = [alongArm(arm, arm.setbackM), alongArm(arm, endM)];
    const { x, z, headingRad } = armPose(arm, arm.setbackM);
    const reach = { run: arm.run, fromM: Math.min(nearM, farM), toM: Math.max(nearM, farM) };
    return {
      x,
      z,
      east: eastOf(headingRad),
      north: northOf(headingRad),
      reach,
      nearTest: once(() => roughlyOn(reach, APART_M / 2)),
    };
  });
  return (point) => {
    for (let i = 0; i < beyond.length; i++) {
      const { x, z, east, north, reach, nearTest } = beyond[i];
      const isAhead = (point.x - x) * east - (point.z - z) * north > 0;
      if (isAhead && nearTest()(point) && isOnLanes(point, reach, APART_M / 2)) return true;
    }
    return false;
  };
}
