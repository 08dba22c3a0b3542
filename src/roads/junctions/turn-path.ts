import { dubins } from '../../core/geometry/curves/dubins.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { DEG, distance, type Point, type Pose, scratchPose, shifted } from '../../core/geometry/vector.ts';
import { TIGHTEST_LANE_RADIUS_M } from '../alignment/radius.ts';
import { lanesInto, lanesOutOf } from '../run.ts';
import { cheapestChain, fairChain, fairCurve } from './fair-curves.ts';
import type { Movement } from './lane-choice.ts';
import { alongLegs, bendAfterRad, type Leg, lapFrom, legsOf, poseOn, posesEvery } from './legs.ts';
import type { PlannedJunction } from './planned-junction.ts';

export interface TurnPath {
  path: Path;
  /** Whether the surface must grow to hold it. */
  leavesSurface: boolean;
}

/** Where the paths of one junction may run. */
export interface Room {
  /** Before there is an outline, a path may run anywhere. */
  isOnSurface: ((point: Point) => boolean) | undefined;
  /** The own lanes of its arms are on the surface, but no junction orders the cars there. */
  isOnArm(point: Point): boolean;
}

/** Half a car, and a little room. */
export const SWEPT_HALF_WIDTH_M = 1.15;
/** The radii tried at each node of a route, from the most sweeping down. */
const RADII_M = [14, 9, 6, 4.6, 3.9];
const SEARCH_STEP_M = 1.5;
const SHORT_ROUTE_M = 40;
const PROBE_STEP_M = 0.8;
const WHEEL = { stepM: 0.25, halfTrackM: 0.8 };
/** What counts against a path, beside each metre of it that is off the surface. */
const COST = { dubins: 3, perExtraRad: 4, perM: 0.05, lap: 5, perBend: 1, perArmM: 10 };
/** A cost this far over a limit is over it however it is rounded. */
const SURELY = 1e-9;

const [pose, probe] = [scratchPose(), scratchPose()];

/**
 * The path of a movement: one curve across the junction where that stays on the surface, else curves that follow the
 * route's roads more and more closely. If none stays on it, the one that leaves it least.
 */
export function turnPath(junction: PlannedJunction, movement: Movement, room: Room): TurnPath {
  const direct = bestPath(movement, room);
  // Where the next exit of a small roundabout is too near to turn into, drivers go once round.
  const lap = direct.cost > COST.lap ? lapFrom(junction, movement.to) : undefined;
  const lapped = lap && bestPath({ ...movement, through: movement.through.concat(lap) }, room);
  const { path, leavesSurface } = lapped && lapped.cost + COST.lap < direct.cost ? lapped : direct;
  return { path, leavesSurface: leavesSurface || (junction.inner.size > 0 && dropsWheel(path, room)) };
}

/** Between the roads of a junction of several nodes lie gaps so narrow that the coarse probes step over them. */
function dropsWheel(path: Path, { isOnSurface }: Room): boolean {
  if (!isOnSurface) return false;
  for (let alongM = WHEEL.stepM; alongM < path.lengthM - WHEEL.stepM; alongM += WHEEL.stepM) {
    path.at(alongM, pose);
    for (let side = -1; side <= 1; side++)
      if (!isOnSurface(shifted(pose, 0, side * WHEEL.halfTrackM, probe))) return true;
  }
  return false;
}

function bestPath(movement: Movement, room: Room): TurnPath & { cost: number } {
  const legs = legsOf(movement);
  const routeTurnRad = legs.reduce(
    (sum, { axis }, i) => sum + axis.totalTurnRad + (i > 0 ? Math.abs(bendAfterRad(legs, i - 1)) : 0),
    0,
  );
  const halfWidthM = probedHalfWidthM(movement);
  let best = { path: new Path(legs[0].axis.start, []), leavesSurface: false, cost: Infinity };
  const weigh = (path: Path, isFair: boolean) => {
    const unfairCost = isFair ? 0 : COST.dubins;
    const turnCost = COST.perExtraRad * Math.max(0, path.totalTurnRad - routeTurnRad);
    const lengthCost = COST.perM * path.lengthM;
    const stray = strayOf(path, halfWidthM, room, best.cost - unfairCost - turnCost - lengthCost);
    const cost = stray.cost + unfairCost + turnCost + lengthCost;
    if (isFair && stray.cost === 0) best = { path, leavesSurface: false, cost: 0 };
    else if (cost < best.cost) best = { path, leavesSurface: stray.leavesSurface, cost };
  };
  for (const waypoints of waypointChoices(movement, legs)) {
    const fair = fairChain(waypoints);
    const anyCurve = (to: Pose, i: number) =>
      fairCurve(waypoints[i], to) ?? dubins(waypoints[i], to, TIGHTEST_LANE_RADIUS_M);
    weigh(Path.join(fair ?? waypoints.slice(1).map(anyCurve)), fair !== undefined);
    if (best.cost === 0) return best;
  }
  const searched = cheapestChain(posesEvery(legs, SEARCH_STEP_M), (curve, limit) => {
    const bending = bendingCost(curve);
    return bending > limit + SURELY ? Infinity : strayOf(curve, halfWidthM, room, limit - bending).cost + bending;
  });
  if (searched) weigh(Path.join(searched), true);
  return best;
}

const bendingCost = (curve: Path) => (COST.perBend * curve.totalTurnRad) / Math.max(1, curve.minRadiusM);

function* waypointChoices({ from, through, to, turn }: Movement, legs: Leg[]): Generator<Pose[]> {
  const [first, last] = [legs[0], legs[legs.length - 1]];
  const ends = [poseOn(first, 0), poseOn(last, last.axis.lengthM)];
  // Past a pedestrian crossing before turning.
  const corners = [poseOn(first, from.setbackM - from.cornerM), poseOn(last, to.cornerM)];
  const direct = spaced([ends[0], ...corners, ends[1]]);
  const routeM = legs.reduce((sum, leg) => sum + leg.axis.lengthM, 0);
  const isRoundabout = through.some((arm) => arm.road.isRing);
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

/** Without the poses that crowd the one before or the last. */
function spaced(poses: Pose[]): Pose[] {
  const last = poses[poses.length - 1];
  const kept = [poses[0]];
  for (const next of poses.slice(1, -1)) {
    if (Math.min(distance(next, kept[kept.length - 1]), distance(next, last)) > 1) kept.push(next);
  }
  return [...kept, last];
}

export const widthOfM = ({ from, to, fromLane, toLane }: Movement) =>
  Math.min(lanesInto(from)[fromLane].widthM, lanesOutOf(to)[toLane].widthM);

const probedHalfWidthM = (movement: Movement) => Math.min(SWEPT_HALF_WIDTH_M, widthOfM(movement) / 2 - 0.05);

/** What it costs that a car on a path leaves the surface or sweeps over an arm. Past `limit`, it is not counted to the end. */
function strayOf(path: Path, halfWidthM: number, { isOnSurface, isOnArm }: Room, limit: number) {
  const steps = Math.ceil(path.lengthM / PROBE_STEP_M);
  const mostCost = Math.max(0, limit) + SURELY;
  let offM = 0;
  let overArmsM = 0;
  for (let step = 0; step < steps && offM + COST.perArmM * overArmsM <= mostCost; step++) {
    path.at(((step + 0.5) * path.lengthM) / steps, pose);
    for (let side = -1; side <= 1; side++) {
      shifted(pose, 0, side * halfWidthM, probe);
      if (isOnSurface && !isOnSurface(probe)) offM += PROBE_STEP_M / 2;
      if (isOnArm(probe)) overArmsM += PROBE_STEP_M / 2;
    }
  }
  return { cost: offM + COST.perArmM * overArmsM, leavesSurface: offM > 0 };
}

export const runsOff = (movement: Movement, path: Path, isOnSurface: Room['isOnSurface']) =>
  strayOf(path, probedHalfWidthM(movement), { isOnSurface, isOnArm: () => false }, 0).leavesSurface;
