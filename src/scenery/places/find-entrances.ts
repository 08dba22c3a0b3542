// Takes a place and the planned roads round it, and gives the ways in. This comes before the roads are built, since each
// way in drops a curb.

import { inBox, middleOf } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { contains, signedArea } from '../../core/geometry/polygons.ts';
import { containing } from '../../core/geometry/region-index.ts';
import { closed, divided, segmentsOf, stepsAlong } from '../../core/geometry/segments.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { aheadOf, bearing, distance, pointsOf, rightOf, shifted } from '../../core/geometry/vector.ts';
import { bulbRadiusM } from '../../roads/junctions/cul-de-sac.ts';
import type { RunPlan } from '../../roads/plan/run-plan.ts';
import type { RoadsideProfile } from '../../roads/profile/roadside-profile.ts';
import { roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import type { Entrance } from '../../roads/roadside/entrances.ts';
import type { Arm } from '../../roads/run.ts';
import { alongArm, armPose, hasBulb, type Run, runOf } from '../../roads/run.ts';
import { levelAt } from '../../roads/surface/levels.ts';
import { isFastAt } from '../../roads/surface/ride.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import type { Stage } from '../../world/built/jobs.ts';
import { FAST_MPS } from '../../world/document/presets.ts';
import { boxOfRegion } from '../vicinity/regions.ts';
import type { Paving } from './kinds.ts';
import { LOOKS, shapeOf, USUAL_WIDTH_M } from './kinds.ts';

export interface Ways {
  entrances: Entrance[];
  /** The roads without curbs that run over it. Cars drive off those wherever they like. */
  aisles: string[];
  /** The entrances that the world asks for, and that have no street near them. */
  lost: Point[];
}

export interface WaysOrder {
  id: string;
  place: Paving;
  runs: RunPlan[];
}

/** The nearest place on a street, seen from a point beside it. */
interface Approach {
  run: Run;
  alongM: number;
  /** On the axis, facing the point. */
  pose: Pose;
  edgeM: number;
  /** From the back of the roadside to the point. */
  gapM: number;
  awayM: number;
}

/** How far an entrance that the world asks for looks for its street. */
export const FARTHEST_STREET_M = 40;
const STEP_M = 3;
/** Places whose gaps differ by less than this are as near as each other. */
const ALIKE_M = 1.5;
/** An entrance runs this far into its place, so that the two join where the outline is askew. */
const LAP_M = 1.5;
const CORNER_CLEAR_M = 2;

const isBare = (roadside: RoadsideProfile) => roadsideWidthM(roadside) < 0.01;
const isOnGround = (run: Run, alongM: number) => levelAt(run, alongM) === 'ground';

function approachFrom(point: Point, run: Run): Approach {
  const alongM = run.path.nearest(point);
  const axis = run.path.at(alongM);
  const side = rightOf(axis, point) < 0 ? -1 : 1;
  const bulb = run.arms.find((arm) => hasBulb(arm) && Math.abs(alongArm(arm, 0) - alongM) < bulbRadiusM(arm) / 2);
  const from = bulb ? armPose(bulb, 0) : axis;
  const headingRad = bulb ? bearing(from, point) : axis.headingRad + (side * Math.PI) / 2;
  const [edgeM, awayM] = [bulb ? bulbRadiusM(bulb) : run.edgeAt(alongM, side), distance(from, point)];
  const gapM = awayM - edgeM - roadsideWidthM(run.roadsideAt(alongM, side));
  return { run, alongM, pose: { x: from.x, z: from.z, headingRad }, edgeM, gapM, awayM };
}

/** A point past the open end of a road has no curb before it. */
function approachesFrom(point: Point, runs: readonly Run[]): Approach[] {
  return runs
    .map((run) => approachFrom(point, run))
    .filter(({ run, alongM, pose }) => isOnGround(run, alongM) && Math.abs(rightOf(pose, point)) < 1)
    .sort((a, b) => a.gapM - b.gapM);
}

/** Nobody would lead a way in off a motorway or a roundabout, or into the corner of a junction. */
function isQuiet({ run, alongM }: Approach, halfWidthM: number): boolean {
  const { road } = run.spanAt(alongM);
  const isClear = (arm: Arm) =>
    hasBulb(arm) || Math.abs(alongArm(arm, 0) - alongM) > arm.setbackM + halfWidthM + CORNER_CLEAR_M;
  return road.speedMps < FAST_MPS && !road.isRing && !run.isInner && (run.isClosed || run.arms.every(isClear));
}

function pointsRound(shape: Region): Point[] {
  return shape
    .filter((loop) => signedArea(loop) > 0)
    .flatMap((loop) => segmentsOf(closed(loop)).flatMap((side) => divided(side, STEP_M)))
    .map(({ ax, az, bx, bz }) => ({ x: (ax + bx) / 2, z: (az + bz) / 2 }));
}

/** Of the places where the outline comes nearest to a street, the one that lies nearest to its middle. */
function usualApproach({ kind }: Paving, shape: Region, runs: readonly Run[]): Approach | undefined {
  const { streetM, entranceM } = LOOKS[kind];
  const near = pointsRound(shape)
    .flatMap((point) => approachesFrom(point, runs).slice(0, 1))
    .filter(({ gapM }) => gapM < streetM)
    .filter(({ pose, awayM, gapM }) => gapM > 0 || contains(shape, shifted(pose, awayM - gapM + LAP_M / 2, 0)));
  const quiet = near.filter((approach) => isQuiet(approach, entranceM / 2));
  const choices = quiet.length > 0 ? quiet : near.filter(({ run, alongM }) => !isFastAt(run, alongM));
  const leastM = choices.reduce((least, { gapM }) => Math.min(least, Math.max(0, gapM)), Infinity);
  const middle = middleOf(boxOfRegion(shape));
  const offM = ({ pose }: Approach) => Math.abs(rightOf(pose, middle)) + aheadOf(pose, middle) / 4;
  return choices.filter(({ gapM }) => gapM < leastM + ALIKE_M).sort((a, b) => offM(a) - offM(b))[0];
}

/** A line is met at each end that lies by a street, where it leaves the roadside. An end that lies farther off is a dead end. */
function approachesOfLine({ kind, line = [] }: Paving, runs: readonly Run[]): Approach[] {
  const ends = [pointsOf(line), pointsOf(line).reverse()].flatMap((points) => {
    const steps = stepsAlong(points, 1 / 2);
    const [first] = approachesFrom(points[0], runs);
    if (!first || first.gapM > LOOKS[kind].streetM) return [];
    const outside = steps.find((step) => approachFrom(step, first.run).gapM > 0);
    return outside ? approachFrom(outside, first.run) : [];
  });
  const [nearest, other] = ends.sort((a, b) => a.gapM - b.gapM);
  const isThrough = other && other.gapM < ALIKE_M && distance(other.pose, nearest.pose) > STEP_M;
  return ends.slice(0, isThrough ? 2 : 1);
}

/** The roads with no roadside whose asphalt lies in or against a shape. */
function aislesIn(shape: Region, runs: readonly Run[]): string[] {
  const [box, isInside] = [boxOfRegion(shape), containing(shape)];
  return runs.flatMap((run) =>
    run.spans.flatMap(({ road, fromM, toM }) => {
      const touches = (alongM: number) =>
        ([-1, 1] as const).some((side) => {
          const beside = run.poseAt(alongM, side * (run.edgeAt(alongM, side) + 1 / 2));
          return (
            inBox(box, beside) && isInside(beside) && isBare(run.roadsideAt(alongM, side)) && isOnGround(run, alongM)
          );
        });
      return road.speedMps < FAST_MPS && subdivided([fromM, toM], STEP_M).some(touches) ? road.id : [];
    }),
  );
}

function findWays({ id, place, runs: plans }: WaysOrder): Ways {
  const [shape, runs] = [shapeOf(place), plans.map(runOf)];
  const aisles = aislesIn(shape, runs);
  const usualM = place.line ? (place.widthM ?? USUAL_WIDTH_M) + 1 / 2 : LOOKS[place.kind].entranceM;
  const entranceOf = ({ run, pose, edgeM, awayM, gapM }: Approach, i: number, widthM = usualM): Entrance => ({
    id: `${id} ${i}`,
    run: run.id,
    ...pose,
    halfWidthM: widthM / 2,
    edgeM,
    lengthM: awayM - Math.min(0, gapM) + LAP_M,
  });
  if (place.entrances) {
    const found = place.entrances.map((own) => approachesFrom(own, runs).find(({ gapM }) => gapM < FARTHEST_STREET_M));
    const entrances = place.entrances.flatMap(({ widthM }, i) => {
      const approach = found[i];
      return approach ? reaching(shape, entranceOf(approach, i, widthM)) : [];
    });
    return { entrances, aisles, lost: place.entrances.filter((_, i) => !found[i]) };
  }
  const approaches = place.line
    ? approachesOfLine(place, runs)
    : aisles.length > 0
      ? []
      : [usualApproach(place, shape, runs) ?? []].flat();
  return { entrances: approaches.map((approach, i) => entranceOf(approach, i)), aisles, lost: [] };
}

/** An entrance that is marked on the sidewalk runs on until it meets its place. */
function reaching(shape: Region, entrance: Entrance): Entrance {
  const metM = subdivided([entrance.edgeM, entrance.edgeM + FARTHEST_STREET_M], 1 / 2).find((aheadM) =>
    contains(shape, shifted(entrance, aheadM, 0)),
  );
  return metM === undefined ? entrance : { ...entrance, lengthM: Math.max(entrance.lengthM, metM + LAP_M) };
}

export const ENTRANCES_STAGE: Stage<WaysOrder, Ways> = { name: 'entrances', make: (orders) => orders.map(findWays) };
