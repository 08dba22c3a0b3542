import { advance } from '../../core/geometry/curves/path.ts';
import { alongSpiral } from '../../core/geometry/curves/spiral.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { bearing, clamp, distance, lerp, type Pose, shifted } from '../../core/geometry/vector.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { MAX_OPENDRIVE_ROAD_M } from '../common/limits.ts';
import { type CubicRecords, cubicOf, inOrder } from './records.ts';
import type { Tag } from './tree.ts';

/** A road's `planView`, in the world's axes. */
export interface ReferenceLine {
  lengthM: number;
  poseAt(alongM: number): Pose;
  /** Where one geometry gives way to the next. */
  jointsM: number[];
}

/** Converts a place and a heading of the file to the world's axes. */
export type ToWorld = (x: number, y: number, hdg: number) => Pose;

type GeometryCurve = (alongM: number) => Pose;

const TABLE_STEP_M = 0.5;
const SLOPE_STEP = 1e-5;
const MOST_GAP_M = 1;
const MOST_CURVATURE = 100;

export function lengthOf(geometry: Tag): number {
  const lengthM = geometry.number('length');
  if (lengthM >= 0 && lengthM <= MAX_OPENDRIVE_ROAD_M) return lengthM;
  return geometry.refuse(
    `A geometry is ${lengthM} m long, where the limits are 0 and ${MAX_OPENDRIVE_ROAD_M / 1000} km.`,
    'Mend its length, or divide the road.',
  );
}

export function referenceLine(road: Tag, toWorld: ToWorld): ReferenceLine {
  let lengthM = 0;
  const all = inOrder(road.all('planView', 'geometry'), 's');
  const long = all.filter(({ tag }) => lengthOf(tag) > 0);
  // SUMO writes a connecting road of no length where two roads touch.
  const pieces = (long.length > 0 ? long : all.slice(0, 1)).map(({ tag }) => {
    const start = toWorld(tag.number('x'), tag.number('y'), tag.number('hdg'));
    const piece = {
      tag,
      fromM: lengthM,
      shape: long.length > 0 ? shapeOf(tag, start, lengthOf(tag)) : () => ({ ...start }),
    };
    lengthM += lengthOf(tag);
    return piece;
  });
  if (pieces.length === 0) road.refuse('A road has no geometry in its <planView>.', 'Add one, or remove the road.');
  const jointsM = pieces.slice(1).map(({ tag, fromM, shape }, i) => {
    const [before, after] = [pieces[i].shape(fromM - pieces[i].fromM), shape(0)];
    if (distance(before, after) > MOST_GAP_M) {
      const cause = `A geometry starts ${distance(before, after).toFixed(1)} m from where the one before it ends.`;
      tag.refuse(cause, 'Check the "x", "y", "hdg" and "length" of both.');
    }
    return fromM;
  });
  const poseAt = (alongM: number) => {
    const { fromM, shape } = covering(pieces, alongM);
    return shape(alongM - fromM);
  };
  return { lengthM, poseAt, jointsM };
}

function shapeOf(geometry: Tag, start: Pose, lengthM: number): GeometryCurve {
  for (const tag of geometry.children) {
    switch (tag.name) {
      case 'line':
        return (alongM) => advance(start, alongM, 0);
      case 'arc': {
        const curvature = curvatureOf(tag, 'curvature');
        return (alongM) => advance(start, alongM, curvature);
      }
      case 'spiral':
        return spiral(start, lengthM, curvatureOf(tag, 'curvStart'), curvatureOf(tag, 'curvEnd'));
      case 'poly3':
        return parametric(tag, start, lengthM, [(u) => u, cubicOf(tag)], lengthM);
      case 'paramPoly3': {
        const lastP = tag.word('pRange') === 'arcLength' ? lengthM : 1;
        return parametric(tag, start, lengthM, [cubicOf(tag, 'U'), cubicOf(tag, 'V')], lastP);
      }
    }
  }
  return geometry.refuse('A geometry has no known shape.', 'Give it a line, arc, spiral, poly3 or paramPoly3.');
}

/** The curvature, positive to the right. The file's own sign is the opposite. */
function curvatureOf(tag: Tag, key: string): number {
  const curvature = tag.number(key);
  if (Math.abs(curvature) <= MOST_CURVATURE) return -curvature;
  return tag.refuse(`A curvature of ${curvature} is a radius of under 1 cm.`, 'Give 1 / radius, and not the radius.');
}

/** It is integrated once, to a table of poses, so that each question costs the same however long it is. */
function spiral(start: Pose, lengthM: number, fromCurvature: number, toCurvature: number): GeometryCurve {
  const step = (pose: Pose, fromM: number, byM: number) =>
    alongSpiral(pose, byM, lerp(fromCurvature, toCurvature, fromM / lengthM), (toCurvature - fromCurvature) / lengthM);
  const poses = [start];
  for (let i = 0; i * TABLE_STEP_M < lengthM; i++) poses.push(step(poses[i], i * TABLE_STEP_M, TABLE_STEP_M));
  return (alongM) => {
    const i = clamp(Math.floor(alongM / TABLE_STEP_M), 0, poses.length - 1);
    return step(poses[i], i * TABLE_STEP_M, alongM - i * TABLE_STEP_M);
  };
}

/** A curve of `u` ahead and `v` to the left. A table turns distance into its parameter. */
function parametric(tag: Tag, start: Pose, lengthM: number, [u, v]: CubicRecords[], lastP: number): GeometryCurve {
  const pointAt = (p: number) => shifted(start, u(p), -v(p));
  const count = Math.max(16, Math.ceil(lengthM / TABLE_STEP_M));
  const stepP = lastP / count;
  const stationsM = distancesAlong(Array.from({ length: count + 1 }, (_, i) => pointAt(i * stepP)));
  // A poly3 runs until it has its length; a paramPoly3 over its whole range.
  const scale = tag.name === 'poly3' ? 1 : stationsM[count] / lengthM;
  if (Math.abs(scale - 1) * lengthM > MOST_GAP_M + 0.1 * lengthM) {
    const cause = `A paramPoly3 is ${stationsM[count].toPrecision(4)} m long, but its geometry says ${lengthM} m.`;
    tag.refuse(cause, 'Check its "pRange", which is "arcLength" or "normalized".');
  }
  const steps = stationsM.slice(1).map((toM, i) => ({ fromM: stationsM[i], toM, i }));
  const local = (p: number) => ({ x: -v(p), z: -u(p) });
  return (alongM) => {
    const { fromM, toM, i } = covering(steps, alongM * scale);
    const p = (i + clamp((alongM * scale - fromM) / (toM - fromM || 1), 0, 1)) * stepP;
    const turnRad = bearing(local(p - SLOPE_STEP * lastP), local(p + SLOPE_STEP * lastP));
    return { ...pointAt(p), headingRad: start.headingRad + turnRad };
  };
}
