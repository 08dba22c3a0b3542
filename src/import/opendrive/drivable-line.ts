// Files have kinks, gaps, and bends that no car can take. This follows a sampled line where it is sound, and bridges the rest.

import { listOf } from '../../core/collections/group-by.ts';
import { biarc, cornerArc } from '../../core/geometry/curves/biarc.ts';
import { dubins } from '../../core/geometry/curves/dubins.ts';
import { bendBetween, followCurve } from '../../core/geometry/curves/follow-curve.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import type { Bend } from '../../core/geometry/curves/spiral.ts';
import { endCurvatureOf } from '../../core/geometry/curves/spiral.ts';
import { between } from '../../core/geometry/polyline.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { aheadOf, clamp, DEG, distance, rightOf, shifted, turned, wrapAngle } from '../../core/geometry/vector.ts';
import type { Range } from '../../roads/plan/ranges.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { subdivided } from '../../roads/surface/stations.ts';

/** A pose on a line. At a knot one geometry gives way to the next. */
export interface LinePose extends Pose {
  isKnot?: boolean;
}

/** The tightest bend allowed at a pose, to the left (-1) or to the right (1). */
export type RadiusAt = (index: number, side: number) => number;

/** A step that misses the arc between its headings by more than this is a fault. */
const SOUND = { offM: 0.008, offRad: 0.002 };
/** The sound line on each side of a fault that a bridge may replace, from the least to the most. */
const REACHES_M = listOf(18, (i) => 0.25 * 1.32 ** i);
/** Against how far a bridge strays, each unit of its curvature counts as this much. */
const BEND_COST_M2 = 1;
/** A bridge that passes this near to the line still counts as on it. To leave all of the line costs `AWAY_COST`. */
export const NEAR_M = 0.27;
const AWAY_COST = 1;
/** For each radian that it turns one way and back again. */
const WIGGLE_COST_M = 0.3;
const PATIENCE = 4;
const STRAY_PROBES = 12;
const CORNER_RAD = 20 * DEG;
const MOST_DETOUR = 1.4;
const REFITS = 3;
const REFIT_STEP_M = 0.25;
const FIT_SLACK = 0.98;
const MOST_MISS_M = 0.03;

/** A path within `toleranceM` of the poses where they are sound. There is none if a fault cannot be bridged between their ends. */
export function drivableLine(poses: readonly LinePose[], radiusAt: RadiusAt, toleranceM: number): Path | undefined {
  const line = new SampledLine(poses, radiusAt);
  const radiusOn = (path: Path, alongM: number, side: number) =>
    line.radiusAt((alongM * line.lengthM) / path.lengthM, side);
  let path = pathAlong(line, toleranceM);
  // A fit may bend more than the poses do, between two that lie close. That is a fault of its own, to be bridged in turn.
  for (let round = 0; round < REFITS && path; round++) {
    const fitted: Path = path;
    const isSound = fitted.pieces.every((piece, i) =>
      keepsRadii(piece, (side) => FIT_SLACK * radiusOn(fitted, fitted.startsM[i], side)),
    );
    if (isSound) break;
    const placesM = subdivided([...fitted.startsM, fitted.lengthM], REFIT_STEP_M);
    const own = placesM.map((alongM) => ({ ...fitted.at(alongM), isKnot: fitted.startsM.includes(alongM) }));
    path = pathAlong(new SampledLine(own, (i, side) => radiusOn(fitted, placesM[i], side)), toleranceM);
  }
  return path && distance(path.end, poses[poses.length - 1]) < MOST_MISS_M ? path : undefined;
}

const keepsRadii = (piece: Bend, radiusOf: (side: number) => number) =>
  [piece.curvature, endCurvatureOf(piece)].every(
    (curvature) => Math.abs(curvature) * radiusOf(Math.sign(curvature)) <= 1 + 1e-9,
  );

function pathAlong(line: SampledLine, toleranceM: number): Path | undefined {
  const settled: Bend[] = [];
  // Only the end of what is laid can still be replaced.
  let tail = new Path(line.poseAt(0), []);
  for (let fromM = 0; fromM < line.lengthM; ) {
    const fault = line.faultFrom(fromM);
    const toM = fault?.fromM ?? line.lengthM;
    if (toM > fromM) tail = Path.join([tail, followCurve(line.poseAt, line.knotsM(fromM, toM), toleranceM)]);
    if (!fault) break;
    const bridge = bestBridge(tail, line, fault);
    if (!bridge) return undefined;
    const whole = Path.join([tail.slice(0, bridge.leavesM), bridge.path]);
    const kept = Math.max(
      0,
      whole.startsM.findLastIndex((startM) => startM < whole.lengthM - REACHES_M[REACHES_M.length - 1]),
    );
    for (const piece of whole.pieces.slice(0, kept)) settled.push(piece);
    tail = new Path(whole.pieces[kept] ?? whole.start, whole.pieces.slice(kept));
    fromM = bridge.joinsM;
  }
  return new Path(line.poseAt(0), settled.concat(tail.pieces));
}

interface Step extends Range {
  index: number;
  isSound: boolean;
}

class SampledLine {
  readonly lengthM: number;
  readonly radiusAt: (alongM: number, side: number) => number;
  readonly #poses: readonly LinePose[];
  readonly #steps: Step[] = [];

  constructor(poses: readonly LinePose[], radiusAt: RadiusAt) {
    let fromM = 0;
    for (let index = 0; index + 1 < poses.length; index++) {
      const [from, to] = [poses[index], poses[index + 1]];
      const turnRad = wrapAngle(to.headingRad - from.headingRad);
      const chord = turned(from, turnRad / 2);
      const aheadM = aheadOf(chord, to);
      const isSound =
        Math.abs(rightOf(chord, to)) < SOUND.offM &&
        aheadM > -SOUND.offM &&
        Math.abs(turnRad) < Math.max(0, aheadM) / radiusAt(index, Math.sign(turnRad)) + SOUND.offRad;
      const toM = fromM + Math.max(1e-6, distance(from, to));
      this.#steps.push({ index, fromM, toM, isSound });
      fromM = toM;
    }
    this.#poses = poses;
    this.lengthM = fromM;
    this.radiusAt = (alongM, side) => radiusAt(covering(this.#steps, alongM).index, side);
  }

  /** Between two poses it is the arc between their headings, bent to meet the second. */
  readonly poseAt = (alongM: number): Pose => {
    const { index, fromM, toM, isSound } = covering(this.#steps, alongM);
    const [from, to] = [this.#poses[index], this.#poses[index + 1]];
    const share = clamp((alongM - fromM) / (toM - fromM), 0, 1);
    const turnRad = wrapAngle(to.headingRad - from.headingRad);
    const onChord = { ...between(from, to, share), headingRad: from.headingRad + share * turnRad };
    return isSound ? shifted(onChord, 0, (-turnRad * (toM - fromM) * share * (1 - share)) / 2) : onChord;
  };

  knotsM(fromM: number, toM: number): number[] {
    const knotsM = [fromM];
    for (let i = covering(this.#steps, fromM).index; this.#steps[i]?.fromM < toM - SHORTEST_PIECE_M; i++) {
      if (this.#poses[i].isKnot && this.#steps[i].fromM > knotsM[knotsM.length - 1] + SHORTEST_PIECE_M)
        knotsM.push(this.#steps[i].fromM);
    }
    return [...knotsM, toM];
  }

  /** The next steps that are not sound. */
  faultFrom(alongM: number): Range | undefined {
    let i = covering(this.#steps, alongM).index;
    while (this.#steps[i]?.isSound) i++;
    return this.#steps[i] && { fromM: this.#steps[i].fromM, toM: this.soundFrom(this.#steps[i].fromM) };
  }

  /** The first place from here on that lies on a sound step, or else the end. */
  soundFrom(alongM: number): number {
    let i = covering(this.#steps, alongM).index;
    while (this.#steps[i]?.isSound === false) i++;
    return Math.min(this.lengthM, Math.max(alongM, this.#steps[i]?.fromM ?? this.lengthM));
  }

  /** The pose half way round a corner, if a range turns far enough to be one. */
  apexOf({ fromM, toM }: Range): Pose | undefined {
    const [from, to] = [this.poseAt(fromM), this.poseAt(toM)];
    const turnRad = wrapAngle(to.headingRad - from.headingRad);
    return Math.abs(turnRad) < CORNER_RAD
      ? undefined
      : { ...this.poseAt((fromM + toM) / 2), headingRad: from.headingRad + turnRad / 2 };
  }

  /** Some of its own poses in a range. */
  posesWithin(fromM: number, toM: number): Pose[] {
    const [first, last] = [fromM, toM].map((alongM) => covering(this.#steps, alongM).index);
    const count = Math.min(STRAY_PROBES, last - first);
    return listOf(count, (i) => this.#poses[first + 1 + Math.floor(((i + 0.5) * (last - first)) / count)]);
  }
}

const SHORTEST_PIECE_M = 0.05;

/** The farthest that any of some points lies from a path. */
export const strayM = (path: Path, points: readonly Point[]) =>
  points.reduce((mostM, point) => Math.max(mostM, distance(path.at(path.nearest(point)), point)), 0);

/** Ways that swing out first, as a lorry does, and so pass near to the apex of a corner that is too tight. */
function swingsThrough(from: Pose, apex: Pose, to: Pose, radiusM: number): Path[] {
  const side = Math.sign(wrapAngle(to.headingRad - from.headingRad));
  return [0.5, 0.9].map((share) => {
    const passed = shifted(apex, 0, side * share * NEAR_M);
    return Path.join([dubins(from, passed, radiusM), dubins(passed, to, radiusM)]);
  });
}

/** Of the curves from ever farther before a fault to ever farther after it, the one that strays and bends least. */
function bestBridge(laid: Path, line: SampledLine, fault: Range) {
  let best: { path: Path; leavesM: number; joinsM: number; cost: number; round: number } | undefined;
  const apex = line.apexOf(fault);
  for (const [round, reachM] of REACHES_M.entries()) {
    if (best && round > best.round + PATIENCE) break;
    const [leavesM, joinsM] = [Math.max(0, laid.lengthM - reachM), line.soundFrom(fault.toM + reachM)];
    const [from, to] = [laid.at(leavesM), line.poseAt(joinsM)];
    const replacedM = laid.lengthM - leavesM + joinsM - fault.fromM;
    const [leftM, rightM] = [-1, 1].map((side) =>
      Math.max(line.radiusAt(fault.fromM, side), line.radiusAt(joinsM, side)),
    );
    const probes = [laid.end, laid.at((leavesM + laid.lengthM) / 2), ...line.posesWithin(fault.fromM, joinsM)];
    const spiral = bendBetween(from, to);
    const radiusM = Math.max(leftM, rightM);
    const swings = apex ? swingsThrough(from, apex, to, radiusM) : [];
    const curves = [
      spiral && new Path(from, [spiral]),
      cornerArc(from, to),
      biarc(from, to),
      dubins(from, to, radiusM),
      ...swings,
    ];
    for (const path of curves) {
      const isDrivable = (piece: Bend) => keepsRadii(piece, (side) => (side < 0 ? leftM : rightM));
      if (!path || path.lengthM > MOST_DETOUR * replacedM || !path.pieces.every(isDrivable)) continue;
      const straysM = probes.map((point) => strayM(path, [point]));
      const awayShare = straysM.filter((offM) => offM > NEAR_M).length / probes.length;
      const cost =
        Math.max(...straysM) +
        BEND_COST_M2 / path.minRadiusM +
        AWAY_COST * awayShare +
        WIGGLE_COST_M * Math.max(0, path.totalTurnRad - Math.abs(path.end.headingRad - from.headingRad));
      if (!best || cost < best.cost - 1e-3) best = { path, leavesM, joinsM, cost, round };
    }
    if (leavesM === 0 && joinsM === line.lengthM) break;
  }
  return best;
}
