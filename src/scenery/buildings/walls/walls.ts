import type { Point } from '../../../core/geometry/vector.ts';
import { lerp } from '../../../core/geometry/vector.ts';
import { SHEET_CELLS } from '../../materials/buildings/sheet.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import { floorAbove, type Shell, wallMesh } from '../shell.ts';
import type { Volume } from '../volumes.ts';
import type { Facade } from './facade.ts';
import { baseCourses, blankCourse, panels, type Run, wallCourses } from './panels.ts';

/** A wall shorter than this share of a bay has no window. */
const NARROWEST_BAY = 0.72;
/** The bare wall on each side of the line between two bays, as a share of a bay. */
const PIER = 0.09;
/** Ground may rise this far above a floor before it would cover a window. */
const SILL_M = 0.75;
/** A door may be this far above the ground. */
const STEP_M = 0.35;
/** The ground is read just inside a wall, which may stand on the very edge of a road. */
const INSET_M = 0.1;
/** Ground that falls by less than this over so many bays is taken to be even. */
const LEVEL = { bays: 3, fallM: 0.1 };

export const groundBeside = (vicinity: Vicinity, facade: Facade, alongM: number) =>
  vicinity.heightAt(facade.before(alongM, -INSET_M));

/**
 * The height of the ground at the ends of a façade's bays. It is not read between near places of one height, nor at the
 * corner where the façade `before` it ends.
 */
export function groundsAlong(vicinity: Vicinity, facade: Facade, bayM: number, before?: Facade): number[] {
  if (facade.groundYs) return facade.groundYs;
  const bays = facade.divisions(bayM);
  const read = (bay: number) => groundBeside(vicinity, facade, (bay * facade.lengthM) / bays);
  const groundYs = [before?.groundYs?.at(-1) ?? read(0)];
  for (let from = 0; from < bays; from += LEVEL.bays) {
    const to = Math.min(from + LEVEL.bays, bays);
    const [fromY, toY] = [groundYs[from], read(to)];
    const isLevel = Math.abs(toY - fromY) < LEVEL.fallM;
    for (let bay = from + 1; bay < to; bay++)
      groundYs.push(isLevel ? lerp(fromY, toY, (bay - from) / (to - from)) : read(bay));
    groundYs.push(toY);
  }
  facade.groundYs = groundYs;
  return groundYs;
}

export const bottomOf = (vicinity: Vicinity, { undersideY, deepestY = -Infinity }: Volume, groundY: number) =>
  undersideY ?? Math.max(deepestY, vicinity.footingY(groundY));

export interface Door {
  facade: Facade;
  bay: number;
  at: Point;
  outward: Point;
}

interface FloorRun extends Run {
  floorY: number;
  groundY: number;
}

/** Whole bays from corner to corner. On a slope the ground floor steps by storeys, with stonework under it. */
export function raiseWall(shell: Shell, facade: Facade, volume: Volume, doorBay?: number): void {
  const topY = volume.ceilingY ?? shell.eavesY;
  const isShed = shell.design.kind === 'shed';
  // Only the sheet for works has a garage door.
  const mesh =
    isShed && doorBay !== undefined ? shell.meshes.of('facade-works', shell.design.trimTint) : wallMesh(shell);
  for (const run of runsOf(shell, facade, volume.undersideY === undefined, doorBay)) {
    const bottomY = bottomOf(shell.vicinity, volume, run.groundY);
    const courses =
      isShed && doorBay === undefined
        ? [...baseCourses(bottomY, shell.floorY, shell.storeyM), blankCourse(shell.floorY, topY, shell.storeyM)]
        : wallCourses(bottomY, run.floorY, topY, shell.storeyM);
    panels(mesh, run, courses, bottomY, topY);
  }
}

/** Columns stay within one sheet to each side of 0, so that a file can hold them in 16 bits. */
function runsOf(shell: Shell, facade: Facade, isGrounded: boolean, doorBay?: number): FloorRun[] {
  const { design, vicinity, random } = shell;
  const bays = facade.divisions(design.bayM);
  const isBare = doorBay === undefined && facade.lengthM < NARROWEST_BAY * design.bayM;
  const runs: FloorRun[] = [];
  const groundYs = groundsAlong(vicinity, facade, design.bayM);
  const anyColumn = 1 + random.int(Math.max(1, SHEET_CELLS - bays));
  // The sheet's first column has the door. The bays before it take the last, so that one panel can span them all.
  const lead = (doorBay ?? 0) % SHEET_CELLS;
  let column = doorBay === undefined ? anyColumn - SHEET_CELLS : -lead;
  for (let bay = 0; bay < bays; bay++, column++) {
    const fromM = (bay * facade.lengthM) / bays;
    const toM = ((bay + 1) * facade.lengthM) / bays;
    const groundY = Math.min(groundYs[bay], groundYs[bay + 1]);
    const highY = Math.max(groundYs[bay], groundYs[bay + 1]);
    const floorY = floorAbove(shell, highY - SILL_M);
    const suitsDoor = isGrounded && floorY - groundY < STEP_M && highY < floorY + STEP_M / 2;
    if (bay === doorBay) column = 0;
    else if (column % SHEET_CELLS === 0) column = (column > 0 ? -SHEET_CELLS : column) + (suitsDoor ? 0 : 1);
    const last = runs.at(-1);
    if (last && last.floorY === floorY && (isBare || last.toColumn === column)) {
      last.toM = toM;
      last.toColumn = isBare ? last.toColumn : column + 1;
      last.groundY = Math.min(last.groundY, groundY);
    } else {
      const [fromColumn, toColumn] = isBare ? [2 - PIER, 2 + PIER] : [column, column + 1];
      runs.push({ facade, fromM, toM, fromColumn, toColumn, floorY, groundY });
    }
  }
  return runs;
}
