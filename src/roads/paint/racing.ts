// The paint of a circuit: kerbs, start lines, grids and pit boxes.

import { gridSlot } from '../../world/document/starting-grid.ts';
import type { Range } from '../plan/ranges.ts';
import { baysAlong, hasLength, shared } from '../plan/ranges.ts';
import { type LaidStrip, marksOf } from '../profile/laid-strips.ts';
import type { Run } from '../run.ts';
import { PIT_BOX_M } from '../trackside/pit-lane.ts';
import type { StartLine } from '../trackside/start-lines.ts';
import { startLinesOf } from '../trackside/start-lines.ts';
import { laneRange } from './run-lines.ts';
import type { Sheet } from './sheet.ts';
import { white } from './style.ts';

/** A kerb takes a tenth of the track's width, up to its own. */
const KERB = { widthM: 1, share: 0.1, blockPerWidth: 1.2 };
const SQUARE_M = 0.5;
const START_ROWS = 3;
/** A slot is a bracket in front of its car. */
const SLOT = { widthM: 2.6, aheadM: 2.6, sideM: 1.2, lineM: 0.18 };
const BOX = { lengthM: 6.5, widthM: 3.2, insetM: 0.9, lineM: 0.15 };

const box = (u0: number, v0: number, u1: number, v1: number) => [u0, v0, u1, v0, u1, v1, u0, v1];

/** Paints the kerbs of one side, and returns where they lie. */
export function paintKerbs(sheet: Sheet, run: Run, side: -1 | 1): Range[] {
  const kerbs = marksOf(run.strips, 'kerb')
    .filter((kerb) => kerb.side === side)
    .map((kerb) => ({ ...kerb, ...shared(kerb, laneRange(run)) }))
    .filter(hasLength);
  for (const kerb of kerbs) paintKerb(sheet, run, kerb);
  return kerbs;
}

function paintKerb(sheet: Sheet, run: Run, { look, fromM, toM, side }: LaidStrip): void {
  const widthM = look.widthM ?? Math.min(KERB.widthM, KERB.share * 2 * run.halfWidthAt((fromM + toM) / 2));
  const blocks = Math.ceil((toM - fromM) / Math.max(0.1, KERB.blockPerWidth * widthM));
  const blockM = (toM - fromM) / blocks;
  const offset = (alongM: number) => side * (run.edgeAt(alongM, side) - widthM / 2);
  for (let i = 0; i < blocks; i++) {
    const pen = { kind: 'kerb', color: i % 2 === 0 ? 'red' : 'white', widthM } as const;
    sheet.stripe(pen, { fromM: fromM + i * blockM, toM: fromM + (i + 1) * blockM }, offset);
  }
}

/** A chequered band at each node that asks for one, and its grid. */
export function paintStartLines(sheet: Sheet, run: Run): void {
  const lanes = laneRange(run);
  for (const line of startLinesOf(run)) {
    const { scale } = run.spanAt(line.alongM).road.profile;
    const squareM = SQUARE_M * scale;
    const fromM = Math.min(Math.max(line.alongM, lanes.fromM), lanes.toM - START_ROWS * squareM);
    const halfWidthM = run.halfWidthAt(fromM);
    const columns = Math.round((2 * halfWidthM) / squareM);
    for (let row = 0; row < START_ROWS; row++) {
      for (let column = row % 2; column < columns; column += 2) {
        const [u0, u1] = [column, column + 1].map((i) => run.shiftAt(fromM) + halfWidthM * ((2 * i) / columns - 1));
        sheet.shape(white('start-line'), box(u0, fromM + row * squareM, u1, fromM + (row + 1) * squareM));
      }
    }
    paintGrid(sheet, run, line, scale);
  }
}

function paintGrid(sheet: Sheet, run: Run, { node, alongM, way }: StartLine, scale: number): void {
  const lanes = laneRange(run);
  const [halfM, sideM, lineM] = [SLOT.widthM / 2, SLOT.sideM, SLOT.lineM].map((sizeM) => sizeM * scale);
  for (let i = 0; i < (node.gridSlots ?? 0); i++) {
    const { behindM, rightShare } = gridSlot(i, scale);
    const wishedM = alongM - way * (behindM - SLOT.aheadM * scale);
    const frontM = run.isClosed ? wishedM - run.lengthM * Math.floor(wishedM / run.lengthM) : wishedM;
    if (frontM < lanes.fromM || frontM > lanes.toM) continue;
    const rightM = run.shiftAt(frontM) + way * rightShare * 2 * run.halfWidthAt(frontM);
    sheet.shape(white('grid-slot'), box(rightM - halfM, frontM, rightM + halfM, frontM + way * lineM));
    for (const leftM of [rightM - halfM, rightM + halfM - lineM])
      sheet.shape(white('grid-slot'), box(leftM, frontM - way * sideM, leftM + lineM, frontM));
  }
}

/** The outline of each box, along the edge of the asphalt. */
export function paintPitBoxes(sheet: Sheet, run: Run): void {
  const ink = { kind: 'pit-box', color: 'yellow' } as const;
  for (const row of marksOf(run.strips, 'pit-boxes')) {
    for (const middleM of baysAlong(row, PIT_BOX_M)) {
      const middleU = row.side * (run.edgeAt(middleM, row.side) - BOX.insetM - BOX.widthM / 2);
      const [u0, u1] = [middleU - BOX.widthM / 2, middleU + BOX.widthM / 2];
      const [v0, v1] = [middleM - BOX.lengthM / 2, middleM + BOX.lengthM / 2];
      for (const u of [u0, u1 - BOX.lineM]) sheet.shape(ink, box(u, v0, u + BOX.lineM, v1));
      for (const v of [v0 - BOX.lineM, v1]) sheet.shape(ink, box(u0, v, u1, v + BOX.lineM));
    }
  }
}
