import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { aheadOf, clamp, type Point, type Pose, rightOf } from '../../core/geometry/vector.ts';
import { blendRoadsides, type RoadsideProfile, type RoadsideStrip, stripWidthM } from '../profile/roadside-profile.ts';
import { type Arm, armHalfWidthM, armMiddle } from '../run.ts';
import type { Face } from '../surface/face.ts';

/** A pedestrian crossing, by its distances from the arm's node. */
export interface Crossing {
  fromM: number;
  toM: number;
}

/** The middle of a crossing, facing along the road. */
export interface CurbDrop extends Pose {
  halfWidthM: number;
}

const CROSSING_WIDTH_M = 2.8;
const CORNER_GAP_M = 0.2;
const FLARE_M = 0.7;
const BREAKS_M = [-1, 1].flatMap((way) => [0, FLARE_M].map((moreM) => way * (CROSSING_WIDTH_M / 2 + moreM)));
/** What is left of a curb's height at a crossing. */
const LIP = 0.15;
/** A curb this far beyond the road's own edge still belongs to its crossing. */
const SIDE_SLACK_M = 1.5;

export function crossingOf({ cornerM, setbackM }: Arm): Crossing | undefined {
  const fromM = cornerM + CORNER_GAP_M;
  return setbackM > fromM + CROSSING_WIDTH_M ? { fromM, toM: fromM + CROSSING_WIDTH_M } : undefined;
}

export function curbDropsOf({ patch }: Face): CurbDrop[] {
  return (patch?.junctions ?? [])
    .flatMap((junction) => junction.arms)
    .flatMap((arm) => {
      const crossing = crossingOf(arm);
      if (!crossing) return [];
      const middleM = (crossing.fromM + crossing.toM) / 2;
      return [{ halfWidthM: armHalfWidthM(arm, middleM), ...armMiddle(arm, middleM) }];
    });
}

const isBeside = (drop: CurbDrop, place: Point) => Math.abs(rightOf(drop, place)) < drop.halfWidthM + SIDE_SLACK_M;

/** The shares of the way from `a` to `b` at which a curb starts or stops falling. */
export function dropBreaks(drops: readonly CurbDrop[], a: Point, b: Point): number[] {
  const breaks: number[] = [];
  for (const drop of drops) {
    if (!isBeside(drop, a) || !isBeside(drop, b)) continue;
    const fromM = aheadOf(drop, a);
    for (const atM of BREAKS_M) {
      const t = (atM - fromM) / (aheadOf(drop, b) - fromM);
      if (t > 0.02 && t < 0.98) breaks.push(t);
    }
  }
  return breaks.length > 1 ? breaks.sort((p, q) => p - q) : breaks;
}

/** The roadside at a place, with its curb dropped as far as the crossings there ask. */
export function droppedAt(drops: readonly CurbDrop[], place: Point, roadside: RoadsideProfile): RoadsideProfile {
  let share = 0;
  for (const drop of drops) {
    const beyondM = Math.abs(aheadOf(drop, place)) - CROSSING_WIDTH_M / 2;
    if (beyondM < FLARE_M && isBeside(drop, place)) share = Math.max(share, clamp(1 - beyondM / FLARE_M, 0, 1));
  }
  return share < 1e-6 ? roadside : blendRoadsides(roadside, dropped(roadside), share);
}

const riseOf = ({ points }: RoadsideStrip) => points[points.length - 1][1];

/** The sidewalk ramps down to a low curb, across the verge if there is one. Its far edge stays where it is. */
const dropped = weaklyMemoized((roadside: RoadsideProfile): RoadsideProfile => {
  const walk = roadside.findIndex(({ kind, points }) => kind === 'sidewalk' && points.length === 1);
  if (walk < 0) return roadside;
  let [outM, upM] = [stripWidthM(roadside[walk]), riseOf(roadside[walk])];
  const before = roadside.slice(0, walk).flatMap((strip): RoadsideStrip[] => {
    if (strip.kind === 'verge') {
      outM += stripWidthM(strip);
      upM += riseOf(strip);
      return [];
    }
    if (strip.kind !== 'curb' && strip.kind !== 'rolled-curb') return [strip];
    upM += riseOf(strip) * (1 - LIP);
    return [{ ...strip, points: strip.points.map(([out, up]) => [out, up * LIP]) }];
  });
  return [...before, { ...roadside[walk], points: [[outM, upM]] }, ...roadside.slice(walk + 1)];
});
