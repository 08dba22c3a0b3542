import { lerp } from '../../core/geometry/vector.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import { crossingOf } from '../roadside/crossings.ts';
import type { Halt } from '../roadside/halts.ts';
import { type Arm, alongArm, armHalfWidthM, farArm, type LaneSlot, lanesInto } from '../run.ts';
import type { Sheet } from './sheet.ts';
import { type PaintStyle, white } from './style.ts';
import { ARROW_LENGTH_M, arrowFigure, drawFigure, type Figure, GIVE_WAY_TRIANGLE } from './symbols.ts';

const ZEBRA_STRIPE_M = 0.5;
const STOP_LINE_M = 0.45;
const GIVE_WAY_PITCH_M = 0.8;
/** From the end of the lanes back to the tip of each arrow. */
const ARROWS_BEFORE_M = [4, 26];
const TRIANGLE_BEFORE_M = 5.5;

export interface Approach {
  arm: Arm;
  halt: Halt | undefined;
  /** The movements that start here. */
  turns: readonly PlannedTurn[];
}

const box = (u0: number, v0: number, u1: number, v1: number) => [u0, v0, u1, v0, u1, v1, u0, v1];

/** The crossing, the stop or give-way line and the arrows on one arm of a junction. */
export function paintApproach(sheet: Sheet, style: PaintStyle, approach: Approach): void {
  const { arm, halt } = approach;
  const draw: Draw = (kind, figure, outM, rightM = 0) =>
    drawFigure(sheet, white(kind), figure, alongArm(arm, outM), rightM, arm.atEnd ? 1 : -1);
  paintZebra(arm, draw);
  const lanes = lanesInto(arm);
  if (lanes.length === 0) return;
  const [leftM, rightM] = [
    lanes[0].rightM - lanes[0].widthM / 2,
    (lanes.at(-1)?.rightM ?? 0) + (lanes.at(-1)?.widthM ?? 0) / 2,
  ];
  if (halt === 'give-way') draw('give-way-line', giveWayLine(style, leftM, rightM), arm.setbackM);
  else if (halt && halt !== 'merge') draw('stop-line', [box(leftM, 0, rightM, STOP_LINE_M)], arm.setbackM);
  if (!isMarked(arm) || paintArrows(approach, draw) || halt !== 'give-way' || style.giveWay !== 'blocks') return;
  const outM = arm.setbackM + TRIANGLE_BEFORE_M;
  for (const lane of sameLanesAt(arm, outM)) draw('give-way-triangle', GIVE_WAY_TRIANGLE, outM, lane.rightM);
}

/** Paints a figure for the arriving driver, from `outM` before the node on. */
type Draw = (kind: string, figure: Figure, outM: number, rightM?: number) => void;

export const isMarked = ({ road }: Arm) => road.profile.laneLines || road.profile.centreLine !== 'none';

function paintZebra(arm: Arm, draw: Draw): void {
  const crossing = crossingOf(arm);
  if (!crossing) return;
  const stripes = Math.floor(armHalfWidthM(arm, crossing.toM) / ZEBRA_STRIPE_M + 0.3);
  const figure = Array.from({ length: stripes }, (_, i) => {
    const leftM = (2 * i - stripes + 0.5) * ZEBRA_STRIPE_M;
    return box(leftM, 0, leftM + ZEBRA_STRIPE_M, crossing.toM - crossing.fromM);
  });
  draw('zebra', figure, crossing.toM, (arm.atEnd ? 1 : -1) * arm.run.shiftAt(alongArm(arm, crossing.toM)));
}

function giveWayLine({ giveWay }: PaintStyle, leftM: number, rightM: number): Figure {
  const count = Math.round((rightM - leftM) / GIVE_WAY_PITCH_M);
  return Array.from({ length: count }, (_, i) => {
    const at = (share: number) => lerp(leftM, rightM, (i + share) / count);
    return giveWay === 'blocks'
      ? box(at(0.2), 0, at(0.8), STOP_LINE_M)
      : [at(0.5), -0.2, at(0.85), 0.55, at(0.15), 0.55];
  });
}

/** The arriving lanes `outM` from the node; none if they are not the ones that reach the junction. */
function sameLanesAt(arm: Arm, outM: number): readonly LaneSlot[] {
  const { run } = arm;
  const alongM = alongArm(arm, outM);
  const isSame = run.stretchAt(alongM) === run.stretchAt(alongArm(arm, arm.setbackM));
  return isSame && outM < run.lengthM - farArm(arm).setbackM ? run.lanesAt(alongM, arm.atEnd) : [];
}

/** Arrows are for drivers who must choose a lane, or wait at a signal. Says whether it painted any. */
function paintArrows({ arm, halt, turns }: Approach, draw: Draw): boolean {
  const isRoundabout = turns.some(({ from, through, to }) => [from, ...through, to].some(({ road }) => road.isRing));
  const hasChoice = lanesInto(arm).length > 1 || halt === 'signals';
  if (isRoundabout || !hasChoice || turns.every(({ turn }) => turn === 'straight')) return false;
  for (const beforeM of ARROWS_BEFORE_M) {
    const outM = arm.setbackM + beforeM + ARROW_LENGTH_M;
    for (const [i, lane] of sameLanesAt(arm, outM).entries()) {
      const own = new Set(turns.filter(({ fromLane }) => fromLane === i).map(({ turn }) => turn));
      if (own.size > 0) draw('arrow', arrowFigure(own, arm.run.forwardSide), outM, lane.rightM);
    }
  }
  return true;
}
