import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import { blendAt } from '../profile/stretch.ts';
import type { Reach, Run } from '../run.ts';
import { addEdges, cornerKey, type Face, type SurfacePoint } from './face.ts';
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

const meetsPatch = ({ run, fromM, toM }: FreeReach) => [fromM > 0, toM < run.lengthM];

/** The fall from the axis to each edge, as rise over run. */
export function crownAt(reach: FreeReach, alongM: number): number {
  const stretch = reach.run.stretchAt(alongM);
  const [atStart, atEnd] = meetsPatch(reach);
  const fromPatchM = Math.min(atStart ? alongM - reach.fromM : Infinity, atEnd ? reach.toM - alongM : Infinity);
  const crown = lerp(stretch.from.profile.crown, stretch.to.profile.crown, blendAt(stretch, alongM));
  return crown * clamp(fromPatchM / CROWN_FADE_M, 0, 1);
}

export const sweptHeightAt = (reach: FreeReach, alongM: number, rightM: number) =>
  reach.run.verticalProfile.heightAt(alongM, rightM) - crownAt(reach, alongM) * Math.abs(rightM);

/** Where the crown starts to flatten. */
export function crownStations(reach: FreeReach): number[] {
  const [atStart, atEnd] = meetsPatch(reach);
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
  const stationsM = cutsM
    .slice(1)
    .flatMap((toM, i) => surfaceStations({ run, fromM: cutsM[i], toM }, keptM).slice(i > 0 ? 1 : 0));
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
    const columns = Math.max(columnsAfter[i - 1] ?? 1, columnsAfter[i] ?? 1);
    const halfWidthM = run.halfWidthAt(alongM);
    const points = Array.from({ length: 2 * columns + 1 }, (_, column) => {
      const rightM = halfWidthM * (column / columns - 1);
      const { x, z } = run.poseAt(alongM, rightM);
      return { x, y: sweptHeightAt(reach, alongM, rightM), z, rightM };
    });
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

function faceOf(reach: Reach, rows: Row[], isOverRoad: (alongM: number) => boolean): Face {
  const { run, fromM, toM } = reach;
  const middleM = (fromM + toM) / 2;
  const { road } = run.spanAt(middleM);
  const mesh = new MeshBuilder();
  const corners = rows.map(({ points }) => points.map(({ x, y, z }) => mesh.vertex(x, y, z)));
  for (let i = 1; i < rows.length; i++) zip(mesh, corners[i - 1], corners[i]);
  const uvs: number[] = [];
  for (const { alongM, points } of rows) for (const { rightM } of points) uvs.push(rightM, alongM);
  const laneOffsetsM = [1, -1].flatMap((way) => run.lanesAt(middleM, way > 0).map((lane) => way * lane.rightM));
  const face: Face = {
    part: {
      owner: { kind: 'road', id: road.id },
      surface: 'road',
      material: road.profile.material,
      solid: true,
      paint: { uvs: Float32Array.from(uvs), space: 'road', markings: [], laneOffsetsM },
      ...mesh.finish(),
    },
    level: levelAt(run, middleM),
    reaches: [reach],
    edges: [],
  };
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
