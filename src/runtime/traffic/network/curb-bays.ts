// The parking bays beside lanes that a car can drive into forward: those with a free bay behind them.

import { memoized } from '../../../core/collections/memoized.ts';
import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { boxOf } from '../../../core/geometry/loops.ts';
import { planOf, rightOf } from '../../../core/geometry/vector.ts';
import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import type { ParkingBay } from '../../../world/built/level.ts';
import type { TrafficNetwork } from './network.ts';

/** A bay, by its place along a link and to the right of it. */
export interface CurbBay {
  id: string;
  atM: number;
  rightM: number;
  /** The distance to the middle of the bay behind. */
  backM: number;
}

/** The length of the curve into a bay, and out of it. */
export const PARKING_RUN_M = 8;
const NEIGHBOUR_M = 7.5;
const SAME_LEVEL_M = 1;
/** A bay's middle lies this far at most beyond the edge of the lane. */
const BEYOND_EDGE_M = 1.6;
const PARALLEL_COS = 0.98;

const pose = new PathPose();

export const freeBays = (bays: readonly ParkingBay[]) =>
  new BoxIndex(
    bays.filter(({ isTaken }) => !isTaken),
    ({ at }) => boxOf([planOf(at)]),
  );

/** Gives the bays beside a link, in order. They are found when a car first comes by. */
export const curbBaysOf = ({ links, paths, graph }: TrafficNetwork, bays: BoxIndex<ParkingBay>) =>
  memoized((link: number): CurbBay[] => {
    const lane = links.lane[link];
    const { points, widthM } = graph.lanes[lane];
    const reachM = widthM / 2 + BEYOND_EDGE_M;
    const beside = bays.within(boxOf(points.map(planOf), reachM)).flatMap(({ id, at, headingRad }) => {
      const distanceM = paths.distanceNear(lane, at[0], at[2], 0, Infinity);
      const [rightM, atM] = [rightOf(paths.poseAt(lane, distanceM, pose), planOf(at)), distanceM - links.offsetM[link]];
      const isBeside =
        Math.abs(rightM) < reachM && Math.abs(rightM) > widthM / 2 && Math.abs(at[1] - pose.y) < SAME_LEVEL_M;
      return isBeside && Math.abs(Math.cos(headingRad - pose.headingRad)) > PARALLEL_COS ? { id, atM, rightM } : [];
    });
    return beside
      .sort((a, b) => a.atM - b.atM)
      .flatMap((bay) => {
        const behind = beside.findLast(({ atM, rightM }) => atM < bay.atM && rightM * bay.rightM > 0);
        const backM = bay.atM - (behind?.atM ?? -Infinity);
        const hasRun = bay.atM - PARKING_RUN_M > links.bayFromM[link] && bay.atM + PARKING_RUN_M < links.bayToM[link];
        return hasRun && backM < NEIGHBOUR_M ? { ...bay, backM } : [];
      });
  });
