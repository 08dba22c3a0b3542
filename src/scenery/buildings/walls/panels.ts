import type { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import type { Point } from '../../../core/geometry/vector.ts';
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
const SAME_M = 1e-6;

export function panel(mesh: TintedMeshBuilder, run: Run, course: Course): void {
  const { points, distancesM } = run.facade;
  addUpright(mesh, run, course, run.facade.at(run.fromM), run.fromM);
  for (let i = 1; i < points.length; i++) {
    const isLast = i === points.length - 1 || distancesM[i] >= run.toM - SAME_M;
    if (!isLast && distancesM[i] <= run.fromM + SAME_M) continue;
    const low = isLast
      ? addUpright(mesh, run, course, run.facade.at(run.toM), run.toM)
      : addUpright(mesh, run, course, points[i], distancesM[i]);
    mesh.quad(low - 2, low, low + 1, low - 1);
    if (isLast) return;
  }
}

/** Adds the two vertices of a panel at one place, and returns the lower. */
function addUpright(mesh: TintedMeshBuilder, run: Run, course: Course, { x, z }: Point, alongM: number): number {
  const u = CELL_M * lerp(run.fromColumn, run.toColumn, (alongM - run.fromM) / (run.toM - run.fromM));
  mesh.vertex(x, course.lowY, z, u, course.lowRow * CELL_M);
  return mesh.vertex(x, course.highY, z, u, course.highRow * CELL_M) - 1;
}

/** Panels for the parts of the courses that lie between two heights. */
export function panels(mesh: TintedMeshBuilder, run: Run, courses: Course[], fromY: number, toY: number): void {
  for (const course of courses) {
    const lowY = Math.max(course.lowY, fromY);
    const highY = Math.min(course.highY, toY);
    if (highY - lowY > 1e-3)
      panel(mesh, run, { lowY, highY, lowRow: rowAt(course, lowY), highRow: rowAt(course, highY) });
  }
}

const rowAt = ({ lowY, highY, lowRow, highRow }: Course, y: number) =>
  lerp(lowRow, highRow, (y - lowY) / (highY - lowY));

/** Stonework from `topY` down to `bottomY`. */
export function baseCourses(bottomY: number, topY: number, storeyM: number): Course[] {
  const heightM = Math.max(storeyM * ROW_USED, (topY - bottomY) / MOST_BASE_REPEATS);
  const courses: Course[] = [];
  for (let i = 0; i < (topY - bottomY) / heightM; i++) {
    const highY = topY - i * heightM;
    courses.push({ lowY: topY - (i + 1) * heightM, highY, lowRow: ROWS.base + ROW_USED, highRow: ROWS.base });
  }
  return courses;
}

/** Adds storeys with windows from `floorY` up to `topY`. */
export function withUpperCourses(courses: Course[], floorY: number, topY: number, storeyM: number): Course[] {
  const heightM = UPPER_ROWS * storeyM;
  for (let i = 0; i < (topY - floorY) / heightM; i++) {
    const lowY = floorY + i * heightM;
    courses.push({ lowY, highY: floorY + (i + 1) * heightM, lowRow: ROWS.ground, highRow: ROWS.firstUpper });
  }
  return courses;
}

/** A whole wall whose ground floor is at `floorY`. One course spans the base, that floor and five more. */
export function wallCourses(bottomY: number, floorY: number, topY: number, storeyM: number): Course[] {
  const lowY = floorY - ROW_USED * storeyM;
  const highY = floorY + (1 + UPPER_ROWS) * storeyM;
  const courses = baseCourses(bottomY, lowY, storeyM);
  courses.push({ lowY, highY, lowRow: ROWS.base + ROW_USED, highRow: ROWS.firstUpper });
  return withUpperCourses(courses, highY, topY, storeyM);
}

/** The row of bare wall at a height above `lowY`, for a wall that is `heightM` tall in all. */
export const blankRowAt = (aboveM: number, heightM: number, storeyM: number) =>
  ROWS.firstUpper - 0.06 - (aboveM * ROW_USED) / Math.max(heightM, storeyM * ROW_USED);

export function blankCourse(lowY: number, highY: number, storeyM: number): Course {
  const heightM = highY - lowY;
  return { lowY, highY, lowRow: blankRowAt(0, heightM, storeyM), highRow: blankRowAt(heightM, heightM, storeyM) };
}
