import { DEG, wrapAngle } from '../../core/geometry/vector.ts';
import type { Junction, JunctionArm, Lane, LaneGraph } from '../../world/built/lanes.ts';

/** One of two paths that conflict. */
export interface ConflictingPath {
  lane: Lane;
  arm: JunctionArm | undefined;
  /** Its heading as it enters the junction. */
  headingRad: number;
  /** How far it has come when it first meets the other. */
  meetsAtM: number;
}

type DrivingSide = LaneGraph['driveOn'];

/** Paths that enter within this angle of head-on are oncoming. */
const ONCOMING_RAD = 45 * DEG;
/** On a ring, a path that has come this much further than the other is already circulating. */
const CIRCULATING_M = 3;

/** Whether `a` yields to `b`. The first rule that tells them apart decides, so exactly one of a pair yields. */
export function yields(
  a: ConflictingPath,
  b: ConflictingPath,
  control: Junction['control'],
  driveOn: DrivingSide,
): boolean {
  const acrossOncoming = isOncoming(a, b) ? acrossRank(a.lane, driveOn) - acrossRank(b.lane, driveOn) : 0;
  const ranked = control !== 'all-way-stop';
  const verdict =
    Number(a.lane.turn === 'merge') - Number(b.lane.turn === 'merge') ||
    // Oncoming arms share a green, whatever their rank.
    (control === 'signals' ? acrossOncoming : 0) ||
    (ranked ? Number(a.arm?.sign !== undefined) - Number(b.arm?.sign !== undefined) : 0) ||
    (ranked ? (b.arm?.priority ?? 0) - (a.arm?.priority ?? 0) : 0) ||
    (control === 'roundabout' ? enteringRing(a, b) : 0) ||
    Number(a.lane.turn === 'u-turn') - Number(b.lane.turn === 'u-turn') ||
    acrossOncoming ||
    (a.arm === b.arm || isOncoming(a, b) ? turnRank(a.lane) - turnRank(b.lane) : fromNearSide(a, b, driveOn));
  return verdict === 0 ? a.lane.id > b.lane.id : verdict > 0;
}

const isOncoming = (a: ConflictingPath, b: ConflictingPath) =>
  Math.abs(wrapAngle(a.headingRad - b.headingRad)) > Math.PI - ONCOMING_RAD;

/** How much of the oncoming traffic's way a path takes. */
function acrossRank({ turn }: Lane, driveOn: DrivingSide): number {
  if (turn === 'u-turn') return 2;
  return turn === (driveOn === 'right' ? 'left' : 'right') ? 1 : 0;
}

const turnRank = ({ turn }: Lane) => (turn === 'straight' ? 0 : 1);

function enteringRing(a: ConflictingPath, b: ConflictingPath): number {
  const furtherM = b.meetsAtM - a.meetsAtM;
  return Math.abs(furtherM) > CIRCULATING_M ? furtherM : 0;
}

/** Positive if `b` comes from the side that traffic keeps to. A car that comes from the right is heading to the left. */
function fromNearSide(a: ConflictingPath, b: ConflictingPath, driveOn: DrivingSide): number {
  const toTheLeft = wrapAngle(a.headingRad - b.headingRad);
  return driveOn === 'right' ? toTheLeft : -toTheLeft;
}
