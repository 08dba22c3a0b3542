import { listOf } from '../../core/collections/group-by.ts';
import { DEG } from '../../core/geometry/vector.ts';
import type { Range } from '../plan/run-plan.ts';
import type { Run } from '../run.ts';
import { laneRange } from './run-lines.ts';
import { hasLength, type Sheet, shared } from './sheet.ts';
import { white } from './style.ts';

const KERB = { widthM: 1, blockM: 1.2 };
/** A bend gets kerbs if it is tighter than this, and turns far enough. */
const GENTLEST_RADIUS_M = 220;
const LEAST_TURN_RAD = 18 * DEG;
const JOIN_M = 12;
/** Cars run wide for this far after a bend. */
const EXIT_M = 25;
const SQUARE_M = 0.5;
const START_ROWS = 3;
const SPIRAL_STEP_M = 4;

interface Bend extends Range {
  turnRad: number;
}

function bendsOf(run: Run): Bend[] {
  const bends: Bend[] = [];
  // A spiral is taken in short steps, since only its sharp end may belong to a bend.
  const steps = run.path.pieces.flatMap(({ lengthM, sharpness }, i) => {
    const count = sharpness === 0 ? 1 : Math.ceil(lengthM / SPIRAL_STEP_M);
    return listOf(count, (step) => ({
      fromM: run.path.startsM[i] + (step * lengthM) / count,
      lengthM: lengthM / count,
    }));
  });
  for (const { fromM, lengthM } of steps) {
    const curvature = run.path.curvatureAt(fromM + lengthM / 2);
    if (Math.abs(curvature) < 1 / GENTLEST_RADIUS_M || !run.spanAt(fromM + lengthM / 2).road.profile.kerbs) continue;
    const last = bends.at(-1);
    if (last && last.turnRad * curvature > 0 && fromM - last.toM < JOIN_M) {
      last.toM = fromM + lengthM;
      last.turnRad += curvature * lengthM;
    } else bends.push({ fromM, toM: fromM + lengthM, turnRad: curvature * lengthM });
  }
  return bends.filter(({ turnRad }) => Math.abs(turnRad) > LEAST_TURN_RAD);
}

/** Kerbs line the inside of each bend, and the outside where cars leave it. */
export function kerbRanges(run: Run, side: -1 | 1): Range[] {
  const isBackward = run.lanesAt(run.lengthM / 2, true).length === 0;
  const ranges = bendsOf(run).map(({ fromM, toM, turnRad }): Range => {
    if (turnRad * side > 0) return { fromM, toM };
    const halfM = Math.min(EXIT_M, (toM - fromM) / 2);
    return isBackward ? { fromM: fromM - EXIT_M, toM: fromM + halfM } : { fromM: toM - halfM, toM: toM + EXIT_M };
  });
  const kept: Range[] = [];
  for (const range of ranges.map((own) => shared(own, laneRange(run))).sort((a, b) => a.fromM - b.fromM)) {
    const last = kept.at(-1);
    if (last && range.fromM - last.toM < JOIN_M) last.toM = Math.max(last.toM, range.toM);
    else if (hasLength(range)) kept.push(range);
  }
  return kept;
}

export function paintKerb(sheet: Sheet, run: Run, { fromM, toM }: Range, side: -1 | 1): void {
  const blocks = Math.ceil((toM - fromM) / KERB.blockM);
  const blockM = (toM - fromM) / blocks;
  const offset = (alongM: number) => side * (run.edgeAt(alongM, side) - KERB.widthM / 2);
  for (let i = 0; i < blocks; i++) {
    const pen = { kind: 'kerb', color: i % 2 === 0 ? 'red' : 'white', widthM: KERB.widthM } as const;
    sheet.stripe(pen, { fromM: fromM + i * blockM, toM: fromM + (i + 1) * blockM }, offset);
  }
}

/** A chequered band at each node that asks for one. */
export function paintStartLines(sheet: Sheet, run: Run): void {
  const atEnd = !run.isClosed && run.arms[1].node.stored.startLine ? [run.lengthM] : [];
  const lanes = laneRange(run);
  for (const nodeM of [
    ...run.spans.filter((span) => span.entry?.stored.startLine).map((span) => span.fromM),
    ...atEnd,
  ]) {
    const fromM = Math.min(Math.max(nodeM, lanes.fromM), lanes.toM - START_ROWS * SQUARE_M);
    const halfWidthM = run.halfWidthAt(fromM);
    const columns = Math.round((2 * halfWidthM) / SQUARE_M);
    for (let row = 0; row < START_ROWS; row++) {
      const [v0, v1] = [fromM + row * SQUARE_M, fromM + (row + 1) * SQUARE_M];
      for (let column = row % 2; column < columns; column += 2) {
        const [u0, u1] = [column, column + 1].map((i) => run.shiftAt(fromM) + halfWidthM * ((2 * i) / columns - 1));
        sheet.shape(white('start-line'), [u0, v0, u1, v0, u1, v1, u0, v1]);
      }
    }
  }
}
