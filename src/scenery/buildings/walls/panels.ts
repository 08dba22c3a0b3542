import type { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { lerp } from '../../../core/geometry/vector.ts';
import { CELL_M, ROWS } from '../../materials/buildings/sheet.ts';
import type { Facade } from './facade.ts';

/** A length of a façade, and the columns of the sheet that cover it. */
export interface Run {
  facade: Facade;
  fromM: number;
  toM: number;
  fromColumn: number;
  toColumn: number;
}

/** A range of heights, and the rows of the sheet at its bottom and its top. Rows count downward. */
export interface Course {
  lowY: number;
  highY: number;
  lowRow: number;
  highRow: number;
}

const UPPER_ROWS = ROWS.ground - ROWS.firstUpper;
/** The base and blank rows are used only this far, or mipmaps would bleed their neighbours into them. */
const ROW_USED = 0.875;
/** A very deep base is stretched, not repeated without end. */
const MOST_BASE_REPEATS = 6;

export function panel(mesh: TintedMeshBuilder, run: Run, { lowY, highY, lowRow, highRow }: Course): void {
  let before: number[] | undefined;
  for (const alongM of run.facade.stopsBetween(run.fromM, run.toM)) {
    const { x, z } = run.facade.at(alongM);
    const u = CELL_M * lerp(run.fromColumn, run.toColumn, (alongM - run.fromM) / (run.toM - run.fromM));
    const edge = [mesh.vertex(x, lowY, z, u, lowRow * CELL_M), mesh.vertex(x, highY, z, u, highRow * CELL_M)];
    if (before) mesh.quad(before[0], edge[0], edge[1], before[1]);
    before = edge;
  }
}

/** The parts of the courses that lie between two heights. */
export function trimmed(courses: Course[], fromY: number, toY: number): Course[] {
  const kept: Course[] = [];
  for (const course of courses) {
    const rowAt = (y: number) => lerp(course.lowRow, course.highRow, (y - course.lowY) / (course.highY - course.lowY));
    const lowY = Math.max(course.lowY, fromY);
    const highY = Math.min(course.highY, toY);
    if (highY - lowY > 1e-3) kept.push({ lowY, highY, lowRow: rowAt(lowY), highRow: rowAt(highY) });
  }
  return kept;
}

/** Stonework from `topY` down to `bottomY`. */
export function baseCourses(bottomY: number, topY: number, storeyM: number): Course[] {
  const heightM = Math.max(storeyM * ROW_USED, (topY - bottomY) / MOST_BASE_REPEATS);
  return Array.from({ length: Math.max(0, Math.ceil((topY - bottomY) / heightM)) }, (_, i) => ({
    lowY: topY - (i + 1) * heightM,
    highY: topY - i * heightM,
    lowRow: ROWS.base + ROW_USED,
    highRow: ROWS.base,
  }));
}

/** Storeys with windows from `floorY` up to `topY`. */
export function upperCourses(floorY: number, topY: number, storeyM: number): Course[] {
  const heightM = UPPER_ROWS * storeyM;
  return Array.from({ length: Math.max(0, Math.ceil((topY - floorY) / heightM)) }, (_, i) => ({
    lowY: floorY + i * heightM,
    highY: floorY + (i + 1) * heightM,
    lowRow: ROWS.ground,
    highRow: ROWS.firstUpper,
  }));
}

/** A whole wall whose ground floor is at `floorY`. One course spans the base, that floor and five more. */
export function wallCourses(bottomY: number, floorY: number, topY: number, storeyM: number): Course[] {
  const lowY = floorY - ROW_USED * storeyM;
  const highY = floorY + (1 + UPPER_ROWS) * storeyM;
  const middle = { lowY, highY, lowRow: ROWS.base + ROW_USED, highRow: ROWS.firstUpper };
  return [...baseCourses(bottomY, lowY, storeyM), middle, ...upperCourses(highY, topY, storeyM)];
}

/** The row of bare wall at a height above `lowY`, for a wall that is `heightM` tall in all. */
export const blankRowAt = (aboveM: number, heightM: number, storeyM: number) =>
  ROWS.firstUpper - 0.06 - (aboveM * ROW_USED) / Math.max(heightM, storeyM * ROW_USED);

export function blankCourse(lowY: number, highY: number, storeyM: number): Course {
  const heightM = highY - lowY;
  return { lowY, highY, lowRow: blankRowAt(0, heightM, storeyM), highRow: blankRowAt(heightM, heightM, storeyM) };
}
