import { flattened } from '../../core/collections/group-by.ts';
import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, lerp, shifted } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { blendAt } from '../profile/stretch.ts';
import { middleOf, type Reach, type Run } from '../run.ts';
import { addEdges, cornerKey, Face, type SurfacePoint } from './face.ts';
import { levelAt } from './levels.ts';
import { surfaceStations } from './stations.ts';

/** A length of a run that lies in no patch. */
export type FreeReach = Reach;

interface Row {
  alongM: number;
  /** From the left edge to the right. */
  points: (SurfacePoint & { rightM: number })[];
}

/** The crown flattens over this length before a patch. */
const CROWN_FADE_M = 8;
/** On a twisted surface each triangle has its own grade; columns are added until neighbours differ by less than this. */
const MAX_GRADE_STEP = 0.022;
const MAX_COLUMNS_PER_SIDE = 16;
/** A road that shows for less than this takes the look of the next. */
const SHORTEST_FACE_M = 0.3;
const BANK_MARGIN_M = 3;

/** The fall from the axis to each edge, as rise over run. */
export function crownAt(reach: FreeReach, alongM: number): number {
  const stretch = reach.run.stretchAt(alongM);
  const { run, fromM, toM } = reach;
  const fromPatchM = Math.min(fromM > 0 ? alongM - fromM : Infinity, toM < run.lengthM ? toM - alongM : Infinity);
  const crown = lerp(stretch.from.profile.crown, stretch.to.profile.crown, blendAt(stretch, alongM));
  return crown * clamp(fromPatchM / CROWN_FADE_M, 0, 1);
}

export const sweptHeightAt = (run: Run, alongM: number, rightM: number, crown: number) =>
  run.verticalProfile.heightAt(alongM, rightM) - crown * Math.abs(rightM);

/** Where the crown starts to flatten. */
export function crownStations(reach: FreeReach): number[] {
  const [atStart, atEnd] = [reach.fromM > 0, reach.toM < reach.run.lengthM];
  const fadeM = Math.min(CROWN_FADE_M, (reach.toM - reach.fromM) / (atStart && atEnd ? 2 : 1));
  return [...(atStart ? [reach.fromM + fadeM] : []), ...(atEnd ? [reach.toM - fadeM] : [])];
}

/** The faces of a free reach, one for each road and level, and the rows of corners at its two ends. */
export function sweepFaces(reach: FreeReach): { faces: Face[]; endRows: SurfacePoint[][] } {
  const { run } = reach;
  const cutsM = [reach.fromM];
  for (const { fromM } of [...run.spans, ...run.levels.ranges].sort((a, b) => a.fromM - b.fromM)) {
    if (fromM > cutsM[cutsM.length - 1] + SHORTEST_FACE_M && fromM < reach.toM - SHORTEST_FACE_M) cutsM.push(fromM);
  }
  cutsM.push(reach.toM);
  const { overRoads } = run.levels;
  const banksEndM = overRoads.flatMap(({ fromM, toM }) =>
    [1, 2].flatMap((n) => [fromM - n * BANK_MARGIN_M, toM + n * BANK_MARGIN_M]),
  );
  const isOverRoad = (alongM: number) =>
    overRoads.some(({ fromM, toM }) => alongM > fromM - 1.5 * BANK_MARGIN_M && alongM < toM + 1.5 * BANK_MARGIN_M);
  const keptM = [...crownStations(reach), ...banksEndM];
  const stationsM = flattened(cutsM.slice(1), (toM, i) =>
    surfaceStations({ run, fromM: cutsM[i], toM }, keptM).slice(i > 0 ? 1 : 0),
  );
  const rows = rowsAt(reach, stationsM);
  const faces = cutsM.slice(1).map((toM, i) => {
    const own = rows.slice(stationsM.indexOf(cutsM[i]), stationsM.indexOf(toM) + 1);
    return faceOf({ run, fromM: cutsM[i], toM }, own, isOverRoad);
  });
  return { faces, endRows: [rows[0].points, rows[rows.length - 1].points] };
}

function rowsAt(reach: FreeReach, stationsM: number[]): Row[] {
  const { run } = reach;
  const columnsAfter = stationsM.slice(1).map((toM, i) => columnsPerSide(run, stationsM[i], toM));
  return stationsM.map((alongM, i) => {
    const columns = Math.max(i > 0 ? columnsAfter[i - 1] : 1, i < columnsAfter.length ? columnsAfter[i] : 1);
    const halfWidthM = run.halfWidthAt(alongM);
    const pose = run.path.at(alongM);
    const crown = crownAt(reach, alongM);
    const points: Row['points'] = [];
    for (let column = 0; column <= 2 * columns; column++) {
      const rightM = halfWidthM * (column / columns - 1);
      const { x, z } = shifted(pose, 0, rightM);
      points.push({ x, y: sweptHeightAt(run, alongM, rightM, crown), z, rightM });
    }
    return { alongM, points };
  });
}

/** In a climbing bend the inside is steeper than the outside, and where the bank changes one edge climbs faster. */
function columnsPerSide(run: Run, fromM: number, toM: number): number {
  const { verticalProfile, path } = run;
  if (verticalProfile.isLevel) return 1;
  const middleM = (fromM + toM) / 2;
  const halfWidthM = run.halfWidthAt(middleM);
  const curvature = Math.abs(path.curvatureAt(middleM));
  const innerShare = Math.max(0.25, 1 - curvature * (halfWidthM - 0.8));
  const grade = Math.abs(verticalProfile.heightAt(toM) - verticalProfile.heightAt(fromM)) / (toM - fromM);
  const bankRate = Math.abs(verticalProfile.crossSlopeAt(toM) - verticalProfile.crossSlopeAt(fromM)) / (toM - fromM);
  const twist = (grade * curvature + bankRate) / innerShare ** 2;
  return clamp(Math.ceil((twist * halfWidthM) / MAX_GRADE_STEP), 1, MAX_COLUMNS_PER_SIDE);
}

function partOf(run: Run, middleM: number, rows: Row[]): MeshPart {
  const { road } = run.spanAt(middleM);
  const mesh = new MeshBuilder();
  const count = rows.reduce((sum, { points }) => sum + points.length, 0);
  mesh.reserve(count, 2 * (count - rows.length + 1) - rows[0].points.length - rows[rows.length - 1].points.length);
  const uvs = new Float32Array(2 * count);
  const corners = rows.map(({ alongM, points }) =>
    points.map(({ x, y, z, rightM }) => {
      const corner = mesh.vertex(x, y, z);
      uvs[2 * corner] = rightM;
      uvs[2 * corner + 1] = alongM;
      return corner;
    }),
  );
  for (let i = 1; i < rows.length; i++) zip(mesh, corners[i - 1], corners[i]);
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

function faceOf(reach: Reach, rows: Row[], isOverRoad: (alongM: number) => boolean): Face {
  const { run } = reach;
  const middleM = middleOf(reach);
  const face = new Face(levelAt(run, middleM), [reach], undefined, () => partOf(run, middleM, rows));
  const edges = ([1, -1] as const).map((side) => {
    const inOrder = side > 0 ? rows : rows.toReversed();
    const last = inOrder[inOrder.length - 1];
    const points = inOrder.map(({ alongM, points }) => {
      const { x, y, z } = points[side > 0 ? points.length - 1 : 0];
      return { x, y, z, roadside: run.roadsideAt(alongM, side), isOverRoad: isOverRoad(alongM) };
    });
    const between = last.points.slice(1, -1);
    const keys = [cornerKey(run, inOrder[0].alongM, side), cornerKey(run, last.alongM, side)];
    return { points, keys, mouthPoints: side > 0 ? between.reverse() : between };
  });
  addEdges(face, edges);
  return face;
}

/** Joins two rows, which may differ in their number of evenly spaced corners, without crossing the crown. */
function zip(mesh: MeshBuilder, near: number[], far: number[]): void {
  const [nearSteps, farSteps] = [near.length - 1, far.length - 1];
  for (let i = 0, j = 0; i < nearSteps || j < farSteps; ) {
    if (j === farSteps || (i < nearSteps && (i + 1) * farSteps <= (j + 1) * nearSteps))
      mesh.triangle(near[i], near[++i], far[j]);
    else mesh.triangle(near[i], far[j + 1], far[j++]);
  }
}
