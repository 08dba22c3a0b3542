import { distance, type Point } from '../../core/geometry/vector.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import type { Face } from '../surface/face.ts';
import { isMarked } from './approaches.ts';
import { PathSheet } from './sheet.ts';
import { drawLine } from './strokes.ts';
import { type PaintStyle, white } from './style.ts';
import { borderOf, lanesBetween } from './through-lines.ts';

/** A movement shorter than this needs no guidance. */
const SHORTEST_M = 30;
/** How far a line keeps from the middle of another movement that crosses it, and of one that runs beside it. */
const AWAY_M = { crossing: 5, beside: 1.1 };
const CROSSING_SINE = 0.35;
const END_GAP_M = 1;

/**
 * Lane lines for straight movements that the major road's lines do not cover, wherever nothing crosses them. Where a map
 * has nodes close together, a junction may take in a good length of its roads.
 */
export function paintLongMovements(
  face: Face,
  style: PaintStyle,
  turns: readonly PlannedTurn[],
  painted: readonly PlannedTurn[],
): void {
  const done = [...painted];
  for (const { from, to, turn, path } of turns) {
    if (turn !== 'straight' || path.lengthM < SHORTEST_M || !isMarked(from) || !isMarked(to)) continue;
    if (done.some((other) => other.from === from || other.to === to)) continue;
    const lanes = lanesBetween(turns, from, to);
    done.push(...lanes);
    const others = turns.filter((other) => other.from !== from || other.to !== to);
    for (const lane of lanes.slice(1)) {
      const range = {
        fromM: from.setbackM - from.cornerM + END_GAP_M,
        toM: lane.path.lengthM - (to.setbackM - to.cornerM) - END_GAP_M,
      };
      const sheet = new PathSheet(face, lane.path, (point) => others.every((other) => keepsOff(other, lane, point)));
      drawLine(sheet, { widthM: style.lineM, rhythm: style.guide, ...white('lane-line') }, range, borderOf(lane, -1));
    }
  }
}

function keepsOff(other: PlannedTurn, own: PlannedTurn, point: Point): boolean {
  const pose = other.path.at(other.path.nearest(point));
  const awayM = distance(pose, point);
  if (awayM > AWAY_M.crossing) return true;
  const { headingRad } = own.path.at(own.path.nearest(point));
  return awayM > AWAY_M.beside && Math.abs(Math.sin(pose.headingRad - headingRad)) < CROSSING_SINE;
}
