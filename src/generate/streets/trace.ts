import { Path } from '../../core/geometry/curves/path.ts';
import { clamp, DEG, distance, type Pose, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { approach, isCorner, type JunctionCandidate, meetingsNear } from './junctions.ts';
import type { GrowthRules } from './rules.ts';
import { END_ROOM_M, JUNCTION_GAP_M, roomyLengthM } from './rules.ts';
import { MARK_M, type StreetPlan } from './street-plan.ts';

/** A new street, up to the first that it meets. */
interface Traced {
  path: Path;
  /** The junction where it ends. A dead end has none. */
  end?: JunctionCandidate;
}

const DEFAULT_RADIUS_M = 40;
const LEG_M = 64;
/** A street looks this far past each leg, so that it has length in which to turn to a junction. */
const REACH_M = 56;
const LONGEST_SPACINGS = 5;
const MOST_TURN_RAD = 110 * DEG;
/** A slighter bend would look like a straight that was badly drawn. */
const SLIGHTEST_BEND_RAD = 1.5 * DEG;
const SHORTEST_DEAD_END_M = 46;
const GUIDE_SPACINGS = 1.4;
const FARTHEST_GUIDE_M = 260;
const GUIDANCE = 0.8;

/**
 * The turn that would set a pose parallel or square to the streets round it. Angles are taken four times over, so
 * that streets at right angles agree, and the turn is the smaller the more they disagree.
 */
function guidedTurnRad(plan: StreetPlan, pose: Pose, reachM: number): number {
  let [sin, cos, total] = [0, 0, 0];
  for (const mark of plan.near(pose, reachM)) {
    const weight = (1 - distance(mark, pose) / reachM) ** 2;
    sin += weight * Math.sin(4 * (mark.headingRad - pose.headingRad));
    cos += weight * Math.cos(4 * (mark.headingRad - pose.headingRad));
    total += weight;
  }
  return total > 0 ? (GUIDANCE * Math.hypot(sin, cos) * wrapAngle(Math.atan2(sin, cos))) / (4 * total) : 0;
}

function legFrom(plan: StreetPlan, rules: GrowthRules, pose: Pose): Path {
  const ahead = shifted(pose, LEG_M, 0);
  const reachM = Math.min(FARTHEST_GUIDE_M, GUIDE_SPACINGS * rules.spacingM(ahead));
  const turnRad = guidedTurnRad(plan, ahead, reachM) + LEG_M * (rules.bendAt?.(ahead) ?? 0);
  const sharpest = 1 / (rules.minRadiusM ?? DEFAULT_RADIUS_M);
  const curvature = Math.abs(turnRad) < SLIGHTEST_BEND_RAD ? 0 : clamp(turnRad / LEG_M, -sharpest, sharpest);
  return new Path(pose, [{ lengthM: LEG_M, curvature }]);
}

/** As much of a path as leaves room for a turning circle. */
function deadEnd(plan: StreetPlan, rules: GrowthRules, path: Path, roomyM: number): Traced | undefined {
  for (let lengthM = roomyM; lengthM >= (rules.closeM?.[0] ?? SHORTEST_DEAD_END_M); lengthM -= MARK_M / 2) {
    if (!plan.some(path.at(lengthM), END_ROOM_M, () => true)) return { path: path.slice(0, lengthM) };
  }
  return undefined;
}

/** Follows a street from a place on another, until it meets one or runs out of room. */
export function trace(
  plan: StreetPlan,
  rules: GrowthRules,
  start: Pose,
  origin: JunctionCandidate,
): Traced | undefined {
  const longestM = rules.closeM?.[1] ?? LONGEST_SPACINGS * rules.spacingM(start);
  let path = new Path(start, []);
  while (path.lengthM < longestM && path.totalTurnRad < MOST_TURN_RAD) {
    const leg = legFrom(plan, rules, path.end);
    const probe = leg.slice(0, LEG_M + REACH_M);
    const crossed = rules.closeM ? undefined : plan.firstCrossing(probe, MARK_M / 2);
    // The street that it started from is not cut yet, so a place on that street would be out of date.
    if (crossed && (isCorner(origin) || crossed.street !== origin.street)) {
      for (const meeting of meetingsNear(crossed)) {
        const last = meeting === origin ? undefined : approach(path.end, meeting);
        if (!last || last.minRadiusM < (rules.minRadiusM ?? DEFAULT_RADIUS_M)) continue;
        const whole = Path.join([path, last]);
        const fits =
          whole.lengthM >= JUNCTION_GAP_M && roomyLengthM(plan, rules, whole, path.lengthM, true) === whole.lengthM;
        if (fits) return { path: whole, end: meeting };
      }
    }
    const longer = Path.join([path, leg]);
    const roomyM = roomyLengthM(plan, rules, longer, path.lengthM, false);
    if (roomyM < longer.lengthM) return deadEnd(plan, rules, longer, Math.min(roomyM, longestM));
    path = longer;
  }
  return deadEnd(plan, rules, path, Math.min(path.lengthM, longestM));
}
