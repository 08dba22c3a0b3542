import { biarc, cornerArc } from '../../geometry/curves/biarc.ts';
import { keepsRadius } from '../../geometry/curves/connect.ts';
import { dubins } from '../../geometry/curves/dubins.ts';
import { Path } from '../../geometry/curves/path.ts';
import { DEG, distance, lerp, type Point, type Pose, shifted, wrapAngle } from '../../geometry/vector.ts';
import { TIGHTEST_LANE_RADIUS_M } from '../plan/radius.ts';
import { armPath, lanesInto, lanesOutOf } from '../run.ts';
import type { Movement } from './lane-choice.ts';

/** One road of a route, in the direction of travel, and the lane taken on it. */
interface Leg {
  axis: Path;
  rightM: number;
}

export interface TurnPath {
  path: Path;
  /** Whether the surface must grow to hold it. */
  leavesSurface: boolean;
}

/** Half a car, and a little room. */
export const SWEPT_HALF_WIDTH_M = 1.15;
/** The radii tried at each node of a route, from the most sweeping down. */
const RADII_M = [14, 9, 6, 4.4];
const WAYPOINT_STEP_M = 4;
const MOST_SKIPPED = 2;
const SHORT_ROUTE_M = 40;
const PROBE_STEP_M = 0.8;
/** What counts against a path, beside each metre of it that is off the surface. */
const COST = { dubins: 3, perExtraRad: 4, perM: 0.05 };

/**
 * The path of a movement: one curve across the junction where that stays on the surface, else curves that follow the
 * route's roads more and more closely. If none stays on it, the one that leaves it least.
 */
export function turnPath(movement: Movement, isOnSurface: (point: Point) => boolean): TurnPath {
  const legs = legsOf(movement);
  const routeTurnRad = legs.reduce(
    (sum, { axis }, i) =>
      sum +
      axis.totalTurnRad +
      (i > 0 ? Math.abs(wrapAngle(axis.start.headingRad - legs[i - 1].axis.end.headingRad)) : 0),
    0,
  );
  let best = { path: new Path(legs[0].axis.start, []), leavesSurface: false, cost: Infinity };
  for (const waypoints of waypointChoices(movement, legs)) {
    const fair = fairChain(waypoints);
    const path = Path.join(
      fair ??
        waypoints
          .slice(1)
          .map((pose, i) => fairCurve(waypoints[i], pose) ?? dubins(waypoints[i], pose, TIGHTEST_LANE_RADIUS_M)),
    );
    const offM = lengthOffSurfaceM(movement, path, isOnSurface);
    if (fair && offM === 0) return { path, leavesSurface: false };
    const extraTurnRad = Math.max(0, path.totalTurnRad - routeTurnRad);
    const cost = offM + (fair ? 0 : COST.dubins) + COST.perExtraRad * extraTurnRad + COST.perM * path.lengthM;
    if (cost < best.cost) best = { path, leavesSurface: offM > 0, cost };
  }
  return best;
}

function legsOf({ from, through, to, fromLane, toLane }: Movement): Leg[] {
  const [into, outOf] = [lanesInto(from), lanesOutOf(to)];
  const shares = [(fromLane + 0.5) / into.length, (toLane + 0.5) / outOf.length];
  const inner = through.map((arm, i) => {
    const lanes = lanesOutOf(arm);
    const lane = lanes[Math.floor(lerp(shares[0], shares[1], (i + 1) / (through.length + 1)) * lanes.length)];
    return { axis: armPath(arm, arm.run.lengthM), rightM: lane.rightM };
  });
  return [
    { axis: armPath(from, from.setbackM).reversed(), rightM: into[fromLane].rightM },
    ...inner,
    { axis: armPath(to, to.setbackM), rightM: outOf[toLane].rightM },
  ];
}

const poseOn = (leg: Leg, alongM: number) => shifted(leg.axis.at(alongM), 0, leg.rightM);

function* waypointChoices({ from, through, to, turn }: Movement, legs: Leg[]): Generator<Pose[]> {
  const [first, last] = [legs[0], legs[legs.length - 1]];
  const ends = [poseOn(first, 0), poseOn(last, last.axis.lengthM)];
  // Past a pedestrian crossing before turning.
  const corners = [poseOn(first, from.setbackM - from.cornerM), poseOn(last, to.cornerM)];
  const direct = spaced([ends[0], ...corners, ends[1]]);
  const routeM = legs.reduce((sum, leg) => sum + leg.axis.lengthM, 0);
  const isRoundabout = through.some((arm) => arm.link.isRing);
  // On a long two-way bend a direct curve could stay on the surface, and still cut through the oncoming lanes.
  const isOneWay = from.lanesOut === 0 && to.lanesIn === 0;
  const mayCutAcross =
    !isRoundabout && (routeM < SHORT_ROUTE_M || (legs.length === 2 && (turn !== 'straight' || isOneWay)));
  if (mayCutAcross) yield direct;
  for (const radiusM of RADII_M) yield spaced([ends[0], ...alongLegs(legs, radiusM), ends[1]]);
  // Cars go round the centre of a roundabout, even where that needs more asphalt.
  if (legs.slice(1, -1).reduce((sum, leg) => sum + leg.axis.totalTurnRad, 0) > 100 * DEG && isRoundabout) return;
  if (!mayCutAcross) yield direct;
  yield ends;
}

/** Poses on each leg, leaving room round every node for a curve of about `radiusM`. */
function alongLegs(legs: Leg[], radiusM: number): Pose[] {
  const rooms = legs.slice(1).map((after, i) => roomAtNodeM(legs[i], after, radiusM));
  const poses: Pose[] = [];
  for (const [i, leg] of legs.entries()) {
    // The room that a node needs may reach over a short leg into the next.
    const spill = (way: number) => {
      let mostM = 0;
      for (let node = way < 0 ? i - 1 : i, passedM = 0; rooms[node]; node += way) {
        mostM = Math.max(mostM, rooms[node][way < 0 ? 1 : 0] - passedM);
        passedM += legs[way < 0 ? node : node + 1].axis.lengthM;
      }
      return mostM;
    };
    const [fromM, toM] = [spill(-1), leg.axis.lengthM - spill(1)];
    const steps = Math.ceil((toM - fromM) / WAYPOINT_STEP_M);
    if (toM > fromM) for (let step = 0; step <= steps; step++) poses.push(poseOn(leg, lerp(fromM, toM, step / steps)));
  }
  return poses;
}

/** How much of the leg before a node, and of the one after, the curve between their lanes takes. */
function roomAtNodeM(before: Leg, after: Leg, radiusM: number): [number, number] {
  const turnRad = wrapAngle(after.axis.start.headingRad - before.axis.end.headingRad);
  if (Math.abs(turnRad) < 30 * DEG) {
    const shiftM = Math.abs(after.rightM - before.rightM);
    const roomM = (Math.sqrt(2 * shiftM * radiusM) + Math.abs(turnRad) * radiusM) * (radiusM / 8 + 0.5);
    return [roomM, roomM];
  }
  const [inM, outM] = [before, after].map((leg) => radiusM + Math.sign(turnRad) * leg.rightM);
  const [cos, sin] = [Math.cos(turnRad), Math.max(Math.abs(Math.sin(turnRad)), 1e-3)];
  return [Math.max(0, (outM - inM * cos) / sin), Math.max(0, (inM - outM * cos) / sin)];
}

/** Without the poses that crowd the one before or the last. */
function spaced(poses: Pose[]): Pose[] {
  const last = poses[poses.length - 1];
  const kept = [poses[0]];
  for (const pose of poses.slice(1, -1)) {
    if (Math.min(distance(pose, kept[kept.length - 1]), distance(pose, last)) > 1) kept.push(pose);
  }
  return [...kept, last];
}

/** Fair curves from the first pose to the last, past as few of the others as need be. */
function fairChain(poses: Pose[]): Path[] | undefined {
  const deadEnds = new Set<number>();
  const onFrom = (from: number): Path[] | undefined => {
    if (from === poses.length - 1) return [];
    for (let to = from + 1; to < poses.length && to <= from + MOST_SKIPPED + 1; to++) {
      const curve = deadEnds.has(to) ? undefined : fairCurve(poses[from], poses[to]);
      const rest = curve && onFrom(to);
      if (curve && rest) return [curve, ...rest];
    }
    deadEnds.add(from);
    return undefined;
  };
  return onFrom(0);
}

/** A single arc by choice, or a biarc; nothing if both are too tight, loop, or run far out. */
function fairCurve(from: Pose, to: Pose): Path | undefined {
  const isFair = (path: Path | undefined): path is Path =>
    path !== undefined &&
    keepsRadius(path, TIGHTEST_LANE_RADIUS_M) &&
    path.totalTurnRad < 230 * DEG &&
    path.lengthM < 2.5 * distance(from, to);
  const [single, double] = [cornerArc(from, to), biarc(from, to)];
  if (isFair(single) && !(isFair(double) && double.minRadiusM > 1.3 * single.minRadiusM)) return single;
  return isFair(double) ? double : undefined;
}

export const widthOfM = ({ from, to, fromLane, toLane }: Movement) =>
  Math.min(lanesInto(from)[fromLane].widthM, lanesOutOf(to)[toLane].widthM);

export function lengthOffSurfaceM(movement: Movement, path: Path, isOnSurface: (point: Point) => boolean): number {
  const halfWidthM = Math.min(SWEPT_HALF_WIDTH_M, widthOfM(movement) / 2 - 0.05);
  const steps = Math.ceil(path.lengthM / PROBE_STEP_M);
  let offM = 0;
  for (let step = 0; step < steps; step++) {
    const pose = path.at(((step + 0.5) * path.lengthM) / steps);
    for (let side = -1; side <= 1; side++)
      if (!isOnSurface(shifted(pose, 0, side * halfWidthM))) offM += PROBE_STEP_M / 2;
  }
  return offM;
}
