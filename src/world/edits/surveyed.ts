// Edits of a road whose via points give its heights and widths throughout, as those read from OpenDRIVE do.

import { listOf } from '../../core/collections/group-by.ts';
import { followCurve } from '../../core/geometry/curves/follow-curve.ts';
import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { clamp, eastOf, length2, northOf, ramp, wrapAngle } from '../../core/geometry/vector.ts';
import { heightBetween } from '../../roads/heights/surveyed.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { arcsOf } from '../document/arcs.ts';
import type { Road, SectionWidths, Via } from '../document/schema/road.ts';
import { tidied } from './entries.ts';
import type { End } from './road-ends.ts';
import { stored } from './shapes.ts';

/** A road that would have to bend more tightly than this to follow a node is set free instead. */
const LEAST_RADIUS_M = 15;
const TOLERANCE_M = 0.005;
const SLOPE_STEP_M = 1e-3;

export const isSurveyed = ({ arcs, via }: Road) =>
  arcs !== undefined && (via?.some(({ grade }) => grade !== undefined) ?? false);

/** How far along a plan each via point lies. */
export function placesOfVia({ via = [] }: Road, path: Path): number[] {
  let reachedM = 0;
  return via.map((point) => {
    reachedM = path.nearest(point, reachedM);
    return reachedM;
  });
}

/**
 * The road with one end moved by a step. The move dies away toward its other end, and what lies inside the junctions at its
 * ends keeps its shape, so those stay as they are stored. It is undefined if the road is too short for the step.
 */
export function bentToFollow(road: Road, path: Path, end: End, by: Point & { y: number }): Road | undefined {
  const [fromM, toM] = [road.fromSetbackM ?? 0, path.lengthM - (road.toSetbackM ?? 0)];
  // A smooth step of h over L bends at a radius of L² / 6h.
  if (toM <= fromM || (toM - fromM) ** 2 < 6 * LEAST_RADIUS_M * length2(by.x, by.z)) return undefined;
  const shareAt = (alongM: number) => (end === 'to' ? ramp(alongM, fromM, toM) : 1 - ramp(alongM, fromM, toM));
  const rateAt = (alongM: number) =>
    alongM < fromM + SLOPE_STEP_M || alongM > toM - SLOPE_STEP_M
      ? 0
      : (shareAt(alongM + SLOPE_STEP_M) - shareAt(alongM - SLOPE_STEP_M)) / (2 * SLOPE_STEP_M);
  const poseAt = (alongM: number): Pose => {
    const { x, z, headingRad } = path.at(alongM);
    const [share, rate] = [shareAt(alongM), rateAt(alongM)];
    const towardRad = Math.atan2(eastOf(headingRad) + by.x * rate, northOf(headingRad) - by.z * rate);
    return { x: x + by.x * share, z: z + by.z * share, headingRad: headingRad + wrapAngle(towardRad - headingRad) };
  };
  if (subdivided([fromM, toM], 1).some((alongM) => Math.abs(rateAt(alongM)) * length2(by.x, by.z) > 0.6))
    return undefined;
  const inner = path.startsM.filter((atM) => atM > fromM + 1 && atM < toM - 1);
  const parts = [
    path.slice(0, fromM),
    followCurve(poseAt, [fromM, ...inner, toM], TOLERANCE_M),
    path.slice(toM, path.lengthM),
  ];
  const placesM = placesOfVia(road, path);
  const via = road.via?.map((point, i) => {
    const { x, z } = poseAt(placesM[i]);
    const y = point.y === undefined ? undefined : stored(point.y + by.y * shareAt(placesM[i]));
    const grade = point.grade === undefined ? undefined : stored(clamp(point.grade + by.y * rateAt(placesM[i]), -2, 2));
    return tidied({ ...point, x: stored(x), y, z: stored(z), grade });
  });
  return {
    ...road,
    arcs: arcsOf(
      new Path(
        poseAt(0),
        parts.flatMap(({ pieces }) => pieces),
      ),
    ),
    via,
  };
}

/** The height, the grade and the section that the via points give at a place along the road, where they give any. */
export function surveyAt({ via = [], section: own }: Road, placesM: readonly number[], alongM: number): Partial<Via> {
  const heights = via.flatMap(({ y, grade }, i) =>
    y === undefined ? [] : { atM: placesM[i], y, grade: grade ?? NaN },
  );
  const [before, after] = [heights.findLast(({ atM }) => atM <= alongM), heights.find(({ atM }) => atM > alongM)];
  const heightAt = (atM: number) => (before && after ? heightBetween(before, after, atM) : NaN);
  const grade = (heightAt(alongM + SLOPE_STEP_M) - heightAt(alongM - SLOPE_STEP_M)) / (2 * SLOPE_STEP_M);
  const sections = via.flatMap(({ section }, i) =>
    section ? { atM: placesM[i], section: { ...own, ...section } } : [],
  );
  const valueAt = (read: (section: SectionWidths) => number | undefined) => {
    const keys = sections.flatMap(({ atM, section }) =>
      read(section) === undefined ? [] : { atM, value: read(section) as number },
    );
    return keys.length > 0 ? stored(monotoneCurve(keys)(alongM)) : undefined;
  };
  const widthsAt = (key: 'leftM' | 'rightM') => {
    const count = Math.max(...sections.map(({ section }) => section[key]?.length ?? 0));
    return count > 0 ? listOf(count, (i) => valueAt((section) => section[key]?.[i]) as number) : undefined;
  };
  return {
    ...(Number.isFinite(grade) && { y: stored(heightAt(alongM)), grade: stored(grade) }),
    ...(sections.length > 0 && {
      section: tidied({
        centreM: valueAt(({ centreM }) => centreM),
        medianM: valueAt(({ medianM }) => medianM),
        leftM: widthsAt('leftM'),
        rightM: widthsAt('rightM'),
      }),
    }),
  };
}

/** A section, seen from the road's other end. */
export const mirroredSection = ({ centreM, medianM, leftM, rightM }: SectionWidths): SectionWidths =>
  tidied({ centreM: centreM && -centreM, medianM, leftM: rightM, rightM: leftM });
