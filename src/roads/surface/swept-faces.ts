import { flattened } from '../../core/collections/group-by.ts';
import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, scratchPose, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { isRoadside, taperStations } from '../profile/laid-strips.ts';
import { middleOf, type Reach, type Run } from '../run.ts';
import { crownAt, crownStations } from './crown.ts';
import type { EdgePoint } from './face.ts';
import { addEdges, cornerKey, Face, type SurfacePoint } from './face.ts';
import { levelAt } from './levels.ts';
import { isFastAt, rideColumnM } from './ride.ts';
import { meshStations } from './stations.ts';

/** A length of a run that lies in no patch. */
export type FreeReach = Reach;

/** A cross-section. It has twice as many columns as `columns`, from the left edge to the right. */
interface Row {
  alongM: number;
  columns: number;
}

/** On a twisted surface each triangle has its own grade; columns are added until neighbours differ by less than this. */
const MAX_GRADE_STEP = 0.022;
const MAX_COLUMNS_PER_SIDE = 16;
/** A road that shows for less than this takes the look of the next. */
const SHORTEST_FACE_M = 0.3;
const BANK_MARGIN_M = 3;

export const sweptHeightAt = (run: Run, alongM: number, rightM: number, crown: number) =>
  run.verticalProfile.heightAt(alongM, rightM) - crown * Math.abs(rightM - run.shiftAt(alongM));

/** A free reach, cut into cross-sections. */
export class Sweep {
  readonly #reach: FreeReach;
  /** Where each of its faces begins, and the last ends. */
  readonly #cutsM: number[];
  readonly #rows: Row[];

  constructor(reach: FreeReach) {
    const { run } = reach;
    const cutsM = [reach.fromM];
    for (const { fromM } of [...run.spans, ...run.levels.ranges].sort((a, b) => a.fromM - b.fromM)) {
      if (fromM > cutsM[cutsM.length - 1] + SHORTEST_FACE_M && fromM < reach.toM - SHORTEST_FACE_M) cutsM.push(fromM);
    }
    cutsM.push(reach.toM);
    const banksEndM = flattened(run.levels.overRoads, ({ fromM, toM }) =>
      [1, 2].flatMap((n) => [fromM - n * BANK_MARGIN_M, toM + n * BANK_MARGIN_M]),
    );
    const keptM = [...crownStations(reach), ...banksEndM, ...run.strips.filter(isRoadside).flatMap(taperStations)];
    const stationsM = flattened(cutsM.slice(1), (toM, i) =>
      meshStations({ run, fromM: cutsM[i], toM }, keptM).slice(i > 0 ? 1 : 0),
    );
    this.#reach = reach;
    this.#cutsM = cutsM;
    this.#rows = rowsAt(reach, stationsM);
  }

  /** The corners of its first or last cross-section, from left to right. */
  endRow(atEnd: boolean): SurfacePoint[] {
    return pointsOf(this.#reach, this.#rows[atEnd ? this.#rows.length - 1 : 0]);
  }

  /** One for each road and level. */
  faces(): Face[] {
    const { run } = this.#reach;
    const isOverRoad = (alongM: number) =>
      run.levels.overRoads.some(
        ({ fromM, toM }) => alongM > fromM - 1.5 * BANK_MARGIN_M && alongM < toM + 1.5 * BANK_MARGIN_M,
      );
    const firsts = this.#cutsM.map((cutM) => this.#rows.findIndex(({ alongM }) => alongM === cutM));
    return this.#cutsM.slice(1).map((toM, i) => {
      const rows = this.#rows.slice(firsts[i], firsts[i + 1] + 1);
      return faceOf(this.#reach, { run, fromM: this.#cutsM[i], toM }, rows, isOverRoad);
    });
  }
}

function rowsAt(reach: FreeReach, stationsM: number[]): Row[] {
  let before = 1;
  return stationsM.map((alongM, i) => {
    const after = i + 1 < stationsM.length ? columnsPerSide(reach, alongM, stationsM[i + 1]) : 1;
    const columns = Math.max(before, after);
    before = after;
    return { alongM, columns };
  });
}

const [axis, place] = [scratchPose(), scratchPose()];

/** Visits a row's corners from left to right, or every `step`th of them. */
function eachCorner(
  reach: FreeReach,
  { alongM, columns }: Row,
  step: number,
  visit: (x: number, y: number, z: number, rightM: number) => void,
): void {
  const { run } = reach;
  const halfWidthM = run.halfWidthAt(alongM);
  const shiftM = run.shiftAt(alongM);
  const crown = crownAt(reach, alongM);
  run.path.at(alongM, axis);
  for (let column = 0; column <= 2 * columns; column += step) {
    const rightM = shiftM + halfWidthM * (column / columns - 1);
    shifted(axis, 0, rightM, place);
    visit(place.x, sweptHeightAt(run, alongM, rightM, crown), place.z, rightM);
  }
}

function pointsOf(reach: FreeReach, row: Row): SurfacePoint[] {
  const points: SurfacePoint[] = [];
  eachCorner(reach, row, 1, (x, y, z) => points.push({ x, y, z }));
  return points;
}

/** In a climbing bend the inside is steeper than the outside, and where the bank changes one edge climbs faster. */
function columnsPerSide(reach: FreeReach, fromM: number, toM: number): number {
  const { run } = reach;
  const { verticalProfile, path } = run;
  const middleM = (fromM + toM) / 2;
  const isFast = isFastAt(run, middleM);
  if (verticalProfile.isLevel && !isFast) return 1;
  const halfWidthM = run.halfWidthAt(middleM);
  // A chord may span several arcs.
  const turnRad = Math.abs(wrapAngle(path.at(toM).headingRad - path.at(fromM).headingRad));
  const curvature = Math.max(Math.abs(path.curvatureAt(middleM)), turnRad / (toM - fromM));
  const innerShare = Math.max(0.25, 1 - curvature * (run.farEdgeAt(middleM) - 0.8));
  const grade = Math.abs(verticalProfile.heightAt(toM) - verticalProfile.heightAt(fromM)) / (toM - fromM);
  const bankRate = Math.abs(verticalProfile.crossSlopeAt(toM) - verticalProfile.crossSlopeAt(fromM)) / (toM - fromM);
  const twist = (grade * curvature + bankRate) / innerShare ** 2;
  const crownRate = isFast ? Math.abs(crownAt(reach, toM) - crownAt(reach, fromM)) / (toM - fromM) : 0;
  const widestM = Math.min(MAX_GRADE_STEP / twist, rideColumnM({ run, fromM, toM }, twist + crownRate));
  return clamp(Math.ceil(halfWidthM / widestM), 1, MAX_COLUMNS_PER_SIDE);
}

function partOf(free: FreeReach, middleM: number, rows: Row[]): MeshPart {
  const { run } = free;
  const { road } = run.spanAt(middleM);
  const mesh = new MeshBuilder();
  const uvs = new Float32Array(2 * rows.reduce((sum, { columns }) => sum + 2 * columns + 1, 0));
  let first = 0;
  for (let i = 0; i < rows.length; i++) {
    eachCorner(free, rows[i], 1, (x, y, z, rightM) => {
      const corner = mesh.vertex(x, y, z);
      uvs[2 * corner] = rightM;
      uvs[2 * corner + 1] = rows[i].alongM;
    });
    if (i === 0) continue;
    zip(mesh, first, 2 * rows[i - 1].columns, 2 * rows[i].columns);
    first += 2 * rows[i - 1].columns + 1;
  }
  const laneOffsetsM = [1, -1].flatMap((way) => run.lanesAt(middleM, way > 0).map((lane) => way * lane.rightM));
  return {
    owner: { kind: 'road', id: road.id },
    surface: 'road',
    material: road.profile.material,
    solid: true,
    paint: { uvs, space: 'road', markings: [], laneOffsetsM },
    ...mesh.finish(),
  };
}

function faceOf(free: FreeReach, reach: Reach, rows: Row[], isOverRoad: (alongM: number) => boolean): Face {
  const { run } = reach;
  const middleM = middleOf(reach);
  const face = new Face(levelAt(run, middleM), [reach], undefined, () => partOf(free, middleM, rows));
  const [left, right]: EdgePoint[][] = [[], []];
  for (const row of rows) {
    const { alongM } = row;
    eachCorner(free, row, 2 * row.columns, (x, y, z) => {
      const side = left.length > right.length ? 1 : -1;
      (side > 0 ? right : left).push({
        x,
        y,
        z,
        roadside: run.roadsideAt(alongM, side),
        isOverRoad: isOverRoad(alongM),
      });
    });
  }
  const edgeOf = (points: EdgePoint[], from: Row, to: Row, side: number) => {
    const between = pointsOf(free, to).slice(1, -1);
    const keys = [cornerKey(run, from.alongM, side), cornerKey(run, to.alongM, side)];
    return { points, keys, mouthPoints: side > 0 ? between.reverse() : between };
  };
  const [first, last] = [rows[0], rows[rows.length - 1]];
  addEdges(face, [edgeOf(right, first, last, 1), edgeOf(left.reverse(), last, first, -1)]);
  return face;
}

/** Joins the row of corners at `near` to the next, without crossing the crown. They may differ in their even steps. */
function zip(mesh: MeshBuilder, near: number, nearSteps: number, farSteps: number): void {
  const far = near + nearSteps + 1;
  for (let i = 0, j = 0; i < nearSteps || j < farSteps; ) {
    if (j === farSteps || (i < nearSteps && (i + 1) * farSteps <= (j + 1) * nearSteps)) {
      mesh.triangle(near + i, near + i + 1, far + j);
      i++;
    } else {
      mesh.triangle(near + i, far + j + 1, far + j);
      j++;
    }
  }
}
