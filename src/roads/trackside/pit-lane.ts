// What lies beside a pit lane by default: a wall toward the track, and on the other side a working lane with boxes and garages.

import { wrapAngle } from '../../core/geometry/vector.ts';
import { armBearing, gapBetween } from '../junctions/corners.ts';
import { without } from '../plan/ranges.ts';
import { type LaidStrip, laid } from '../profile/laid-strips.ts';
import type { Arm, Run } from '../run.ts';
import { BARRIERS, tracksideOf } from './circuit.ts';

export const PIT_BOX_M = 10;
/** From each end of a pit lane to its wall, which leaves the length that it needs to part from the track. */
const ENTRY = { lengthM: 110, share: 0.25 };
const WORKING_LANE_M = 5.5;
const APRON_M = 15;
const TAPER_M = 20;
const MOST_BOXES = 24;

/** The side of a pit lane, seen along its run, on which the track lies. */
function trackSideOf(run: Run, armsAt: (arm: Arm) => readonly Arm[]): -1 | 1 {
  for (const arm of run.arms) {
    const others = armsAt(arm).filter((other) => other !== arm);
    const [beside] = others.sort((a, b) => gapBetween(arm, a) - gapBetween(arm, b));
    if (beside) return wrapAngle(armBearing(beside) - armBearing(arm)) > 0 === arm.atEnd ? -1 : 1;
  }
  return run.forwardSide > 0 ? -1 : 1;
}

export function pitLaneStrips(run: Run, armsAt: (arm: Arm) => readonly Arm[]): LaidStrip[] {
  const spans = run.spans.filter((span) => tracksideOf(span) === 'pits');
  if (spans.length === 0) return [];
  const track = trackSideOf(run, armsAt);
  const outer = track > 0 ? -1 : 1;
  const [startM, endM] = [spans[0].fromM, spans[spans.length - 1].toM];
  const entryM = Math.min(ENTRY.lengthM, ENTRY.share * (endM - startM));
  const wall = { fromM: startM + entryM, toM: endM - entryM };
  const boxes = Math.min(MOST_BOXES, Math.floor((wall.toM - wall.fromM - 2 * TAPER_M) / PIT_BOX_M));
  if (boxes < 1) return [laid({ kind: 'barrier' }, track, wall)];
  const about = (halfM: number) => ({ fromM: (startM + endM) / 2 - halfM, toM: (startM + endM) / 2 + halfM });
  const working = about((boxes * PIT_BOX_M) / 2 + TAPER_M);
  const open = without({ fromM: startM, toM: endM }, [about((boxes * PIT_BOX_M) / 2)]);
  return [
    laid({ kind: 'barrier' }, track, wall),
    ...open.flatMap((range) => BARRIERS.map((look) => laid(look, outer, range))),
    laid({ kind: 'shoulder', widthM: WORKING_LANE_M }, outer, working, TAPER_M),
    laid({ kind: 'run-off', material: 'concrete', widthM: APRON_M }, outer, working, TAPER_M),
    { ...laid({ kind: 'pit-boxes' }, outer, about((boxes * PIT_BOX_M) / 2)), isReversed: run.arms[0].lanesOut === 0 },
  ];
}
