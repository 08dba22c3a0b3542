import { biarc } from '../../core/geometry/curves/biarc.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { DEG, wrapAngle } from '../../core/geometry/vector.ts';
import { END_ROOM_M } from './rules.ts';
import { armRad, awayFrom, farCorner, type PlannedStreet, type StreetNode, type StreetPlan } from './street-plan.ts';

/** What becomes of loose ends. */
interface TidyRules {
  /** The most that a dead end keeps of its length. 0 removes it. */
  keptM(street: PlannedStreet, end: StreetNode): number;
  /** The radius of the bends, where there is room; 26 m by default. */
  bendRadiusM?: number;
  /** Streets that must stay as they are. */
  isFixed?(street: PlannedStreet): boolean;
}

const SHORTEST_DEAD_END_M = 40;
const BEND_RADIUS_M = 26;
const TIGHTEST_BEND_M = 13;
/** A bend leaves this much of each of its streets straight, for the junction at the far end. */
const STRAIGHT_M = 18;
const IN_LINE_RAD = 0.01 * DEG;

function trim(plan: StreetPlan, rules: TidyRules, end: StreetNode): void {
  const [street] = end.streets;
  const root = farCorner(end, street);
  const lengthM = Math.min(street.path.lengthM, rules.keptM(street, end));
  const path = awayFrom(root, street);
  if (root.streets.length === 1 || (lengthM === path.lengthM && lengthM >= SHORTEST_DEAD_END_M)) return;
  plan.remove(street);
  const hasRoom = !plan.some(path.at(lengthM), Math.min(END_ROOM_M, 0.8 * lengthM), () => true);
  if (lengthM >= SHORTEST_DEAD_END_M && hasRoom) plan.add(path.slice(0, lengthM), street.line, root);
}

/** Makes one street of the two at a corner, with a bend in place of the angle between them. */
function round(plan: StreetPlan, { bendRadiusM = BEND_RADIUS_M }: TidyRules, corner: StreetNode): void {
  const [first, second] = corner.streets;
  if (farCorner(corner, first) === farCorner(corner, second)) return;
  const [before, after] = [awayFrom(corner, first).reversed(), awayFrom(corner, second)];
  const turnRad = Math.abs(wrapAngle(armRad(corner, second) - armRad(corner, first) - Math.PI));
  const roomM = Math.min(before.lengthM, after.lengthM) - STRAIGHT_M;
  const legM = turnRad < IN_LINE_RAD ? 0 : Math.min(roomM, bendRadiusM * Math.max(0.6, Math.tan(turnRad / 2)));
  const bend = legM > 0 ? biarc(before.at(before.lengthM - legM), after.at(legM)) : undefined;
  if (legM !== 0 && !(bend && bend.minRadiusM >= TIGHTEST_BEND_M)) return;
  const parts = [before.slice(0, before.lengthM - legM), ...(bend ? [bend] : []), after.slice(legM, after.lengthM)];
  plan.remove(first);
  plan.remove(second);
  const { line } = before.lengthM >= after.lengthM ? first : second;
  plan.add(Path.join(parts), line, farCorner(corner, first), farCorner(corner, second));
}

/** Shortens or removes dead ends, and rounds each corner that has only two streets into a bend. */
export function tidyStreets(plan: StreetPlan, rules: TidyRules): void {
  const loose = () => plan.corners.filter(({ streets }) => !streets.some((street) => rules.isFixed?.(street)));
  for (const end of loose().filter(({ streets }) => streets.length === 1)) {
    if (end.streets.length === 1) trim(plan, rules, end);
  }
  for (const corner of loose()) if (corner.streets.length === 2) round(plan, rules, corner);
}
