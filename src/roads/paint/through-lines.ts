import { groupBy } from '../../core/collections/group-by.ts';
import { contains } from '../../core/geometry/polygons.ts';
import { DEG, lerp, type Point, shifted } from '../../core/geometry/vector.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import { crossingOf } from '../roadside/crossings.ts';
import type { Halt } from '../roadside/halts.ts';
import { isCurbed } from '../roadside/medians.ts';
import type { ThroughMedian } from '../roadside/through-medians.ts';
import { type Arm, alongArm, armEdgeM, lanesInto, lanesOutOf, middleAt } from '../run.ts';
import type { Face } from '../surface/face.ts';
import { type Offset, PathSheet } from './sheet.ts';
import { drawHatching, drawLine, fitted } from './strokes.ts';
import { type PaintStyle, type Pen, rhythmFor, white } from './style.ts';

/** Where the asphalt goes on this far beyond a road's own edge, another road opens there. */
const OPENING_M = 0.7;
/** Two through roads nearer than this to one line are the halves of one. */
const SAME_LINE_RAD = 35 * DEG;

/** The border of a movement's lane, on the driver's left (-1) or right (1). */
export function borderOf({ from, to, fromLane, toLane, path }: PlannedTurn, side: number): Offset {
  const [fromM, toM] = [lanesInto(from)[fromLane].widthM, lanesOutOf(to)[toLane].widthM];
  return fromM === toM ? (side * fromM) / 2 : (alongM) => (side * lerp(fromM, toM, alongM / path.lengthM)) / 2;
}

/**
 * The lines that the major road keeps through a junction, and guide dashes across the mouths of the others. Returns the
 * movements that they follow.
 */
export function paintThroughLines(
  face: Face,
  style: PaintStyle,
  turns: readonly PlannedTurn[],
  halts: ReadonlyMap<Arm, Halt>,
): PlannedTurn[] {
  const arms = new Set(turns.flatMap(({ from, to }) => [from, to]));
  // Where ramps only leave and join, the main road's lines run on, however many there are.
  const isUncrossed = turns.every(
    ({ from, to, turnRad }) =>
      Math.max(from.road.speedMps, to.road.speedMps) >= FAST_MPS && turnRad * from.run.forwardSide > -SAME_LINE_RAD,
  );
  const ways = throughWays(turns, halts).filter(
    ([{ from }]) => arms.size <= 3 || isUncrossed || style.linesThroughCrossroads || from.road.isRing,
  );
  for (const [i, lanes] of ways.entries()) {
    const [{ from, to }] = lanes;
    const draw = (pen: Pen, turn: PlannedTurn, side: number, isClear?: (point: Point) => boolean) => {
      const { lengthM } = turn.path;
      const own = { ...pen, rhythm: fitted(pen.rhythm ?? style.guide, lengthM) };
      drawLine(new PathSheet(face, turn.path, isClear), own, { fromM: 0, toM: lengthM }, borderOf(turn, side));
    };
    const profiles = [from.road.profile, to.road.profile];
    if (profiles.every(({ laneLines }) => laneLines)) {
      const rhythm = rhythmFor(style, from.road.speedMps);
      for (const turn of lanes.slice(1)) draw({ widthM: style.lineM, rhythm, ...white('lane-line') }, turn, -1);
    }
    const kerbSide = from.run.forwardSide;
    const outermost = (side: number) => lanes[side < 0 ? 0 : lanes.length - 1];
    const hasCentre = [from, to].every(hasCentreLine) && !ways.slice(0, i).some(([other]) => other.from === to);
    if (hasCentre)
      draw({ kind: 'centre-line', color: style.opposing, widthM: style.lineM }, outermost(-kerbSide), -kerbSide);
    const isOneWay = from.lanesOut === 0 && to.lanesIn === 0;
    if (!from.road.isRing && !profiles.every(({ edgeLines, laneLines }) => edgeLines || (isOneWay && laneLines)))
      continue;
    for (const side of isOneWay ? [-1, 1] : [kerbSide]) {
      const pen = { widthM: isOneWay ? style.boldM : style.lineM, ...white('guide-line') };
      draw(pen, outermost(side), side, isAtOpening(face, outermost(side), side));
    }
  }
  return ways.flat();
}

/** The lines beside a median that runs on through a junction, and its hatching if it is only painted. */
export function paintThroughMedian(face: Face, style: PaintStyle, median: ThroughMedian): void {
  const { path, bordersAt, arms } = median;
  const [sheet, range] = [new PathSheet(face, path), { fromM: 0, toM: path.lengthM }];
  const [left, right] = [0, 1].map((i) => (alongM: number) => bordersAt(alongM)[i]);
  for (const offset of [left, right])
    drawLine(sheet, { kind: 'divider-line', color: style.opposing, widthM: style.lineM }, range, offset);
  if (!isCurbed(median))
    drawHatching(sheet, { kind: 'hatching', color: style.opposing }, range, left, right, arms[0].run.forwardSide);
}

const hasCentreLine = (arm: Arm) =>
  arm.road.profile.centreLine !== 'none' &&
  arm.lanesIn * arm.lanesOut > 0 &&
  middleAt(arm.run, alongArm(arm, arm.setbackM)).widthM === 0;

/** The movements of each direction of the major road, from left to right. No two share an arm's way in or way out. */
function throughWays(turns: readonly PlannedTurn[], halts: ReadonlyMap<Arm, Halt>): PlannedTurn[][] {
  const merit = ({ from, to, turnRad }: PlannedTurn) =>
    (from.road.isRing && to.road.isRing ? 1000 : 0) +
    from.road.priority +
    to.road.priority +
    from.lanesIn +
    to.lanesOut -
    Math.abs(turnRad);
  const candidates = turns
    .filter(({ from, to, turn }) => turn === 'straight' && !halts.has(from) && !halts.has(to))
    .filter(({ from, to }) => !crossingOf(from) && !crossingOf(to))
    .sort((a, b) => merit(b) - merit(a));
  const chosen: PlannedTurn[] = [];
  for (const turn of candidates) {
    const clashes = (other: PlannedTurn) =>
      other.from === turn.from ||
      other.to === turn.to ||
      Math.abs(Math.sin(other.path.start.headingRad - turn.path.start.headingRad)) > Math.sin(SAME_LINE_RAD);
    if (!chosen.some(clashes)) chosen.push(turn);
  }
  return chosen.map(({ from, to }) => lanesBetween(turns, from, to));
}

/** The movements from one arm to another that run side by side, from left to right. */
export function lanesBetween(turns: readonly PlannedTurn[], from: Arm, to: Arm): PlannedTurn[] {
  const straightest = (movements: readonly PlannedTurn[], key: 'fromLane' | 'toLane') =>
    [...groupBy(movements, (turn) => turn[key]).values()].map((alike) =>
      alike.reduce((a, b) => (b.path.totalTurnRad < a.path.totalTurnRad ? b : a)),
    );
  const own = turns.filter((turn) => turn.from === from && turn.to === to);
  return straightest(straightest(own, 'fromLane'), 'toLane').sort((a, b) => a.fromLane - b.fromLane);
}

function isAtOpening({ patch }: Face, { from, path }: PlannedTurn, side: number): (point: Point) => boolean {
  const lanes = lanesInto(from);
  const { rightM, widthM } = lanes[side < 0 ? 0 : lanes.length - 1];
  const shoulderM = armEdgeM(from, from.setbackM, -side) - side * rightM - widthM / 2;
  return (point) => {
    const { headingRad } = path.at(path.nearest(point));
    return contains(
      patch?.region ?? [],
      shifted({ x: point.x, z: point.z, headingRad }, 0, side * (shoulderM + OPENING_M)),
    );
  };
}
