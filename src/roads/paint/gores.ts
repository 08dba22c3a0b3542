import { parallelOf } from '../../core/geometry/curves/follow-curve.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { contains } from '../../core/geometry/polygons.ts';
import { clamp, DEG, lerp, rightOf, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import type { PlannedTurn } from '../junctions/turns.ts';
import { type Arm, armPath, lanesInto, lanesOutOf } from '../run.ts';
import type { Face } from '../surface/face.ts';
import { isMarked } from './approaches.ts';
import { PathSheet } from './sheet.ts';
import { drawChevrons, drawHatching, drawLine } from './strokes.ts';
import type { PaintStyle } from './style.ts';

/** The middle of a lane, from the trunk of a fork out along one branch. */
interface Track {
  path: Path;
  halfWidthM: number;
}

const WIDEST_FORK_RAD = 45 * DEG;
const STEP_M = 0.75;
/** The branches' footprints may go on touching this far beyond the junction. */
const BEYOND_M = 80;
const SHORTEST_M = 3;
const WIDEST_M = 6;

/** Outlines and hatches the wedge of asphalt between the two branches of each fork or merge. */
export function paintGores(face: Face, style: PaintStyle, arms: readonly Arm[], turns: readonly PlannedTurn[]): void {
  const isOneWay = (arm: Arm) => arm.lanesIn * arm.lanesOut === 0;
  const branches = arms.filter((arm) => (isOneWay(arm) || arm.road.speedMps >= FAST_MPS) && !arm.road.isRing);
  // In a larger junction, other movements would run over the wedge.
  if (arms.length !== 3 || branches.length < 2 || !arms.some(isMarked)) return;
  for (const trunk of arms) {
    const pair = branches.filter((arm) => arm !== trunk);
    const isTurnedRound = turns.some(({ from, to }) => pair.includes(from) && pair.includes(to));
    const tracks = pair.map((branch) => tracksBetween(trunk, branch, turns));
    if (pair.length !== 2 || !pair.some(isOneWay) || isTurnedRound || tracks.some((own) => own.length === 0)) continue;
    const [a, b] = pair.map((arm) => armPath(arm, arm.setbackM).end);
    if (Math.abs(wrapAngle(a.headingRad - b.headingRad)) > WIDEST_FORK_RAD) continue;
    const [left, right] = rightOf(a, b) > 0 ? tracks : tracks.toReversed();
    paintGore(
      face,
      style,
      left[left.length - 1],
      right[0],
      !pair.every(isOneWay) || pair[0].lanesIn > 0 === pair[1].lanesIn > 0,
    );
  }
}

/** From left to right, as seen from the trunk. */
function tracksBetween(trunk: Arm, branch: Arm, turns: readonly PlannedTurn[]): Track[] {
  const onward = armPath(branch, Math.min(branch.run.lengthM, branch.setbackM + BEYOND_M));
  const axis = onward.slice(branch.setbackM, onward.lengthM);
  return turns
    .filter(({ from, to }) => (from === trunk && to === branch) || (from === branch && to === trunk))
    .map(({ from, path, fromLane, toLane }) => {
      const isOutward = from === trunk;
      const lane = isOutward ? lanesOutOf(branch)[toLane] : lanesInto(branch)[fromLane];
      const rightM = isOutward ? lane.rightM : -lane.rightM;
      const outward = isOutward ? path : path.reversed();
      const whole = Path.join([outward, parallelOf(axis, rightM)]);
      return { path: whole, halfWidthM: lane.widthM / 2, rank: rightM + 0.01 * rightOf(outward.end, outward.start) };
    })
    .sort((p, q) => p.rank - q.rank);
}

function paintGore(face: Face, style: PaintStyle, left: Track, right: Track, isSameWay: boolean): void {
  const gapsM: number[] = [];
  for (let alongM = 0; alongM < left.path.lengthM; alongM += STEP_M) {
    const border = shifted(left.path.at(alongM), 0, left.halfWidthM);
    const facing = right.path.at(right.path.nearest(border));
    const gapM = (-rightOf(facing, border) - right.halfWidthM) / Math.cos(facing.headingRad - border.headingRad);
    const isPaved = gapM <= 0 || contains(face.patch?.region ?? [], shifted(border, 0, gapM / 2));
    if (alongM > 0 && (!isPaved || Math.abs(gapM) > (gapM > 0 ? WIDEST_M : Infinity))) break;
    gapsM.push(gapM);
  }
  const first = Math.max(
    0,
    gapsM.findLastIndex((gapM) => gapM <= 0.01),
  );
  const range = { fromM: first * STEP_M, toM: (gapsM.length - 1) * STEP_M };
  if (range.toM - range.fromM < SHORTEST_M) return;
  const far = (alongM: number) => {
    const i = clamp(Math.floor(alongM / STEP_M), 0, gapsM.length - 2);
    return left.halfWidthM + Math.max(0, lerp(gapsM[i], gapsM[i + 1], alongM / STEP_M - i));
  };
  const sheet = new PathSheet(face, left.path);
  const color = isSameWay ? 'white' : style.opposing;
  for (const offset of [left.halfWidthM, far]) {
    drawLine(sheet, { kind: 'gore-line', color, widthM: isSameWay ? style.boldM : style.lineM }, range, offset);
  }
  if (isSameWay) drawChevrons(sheet, { kind: 'hatching', color }, range, left.halfWidthM, far);
  else drawHatching(sheet, { kind: 'hatching', color }, range, left.halfWidthM, far, face.reaches[0].run.forwardSide);
}
