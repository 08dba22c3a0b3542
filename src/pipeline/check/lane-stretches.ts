import type { Box } from '../../core/geometry/loops.ts';
import { length2, lerp, type Vec3 } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';
import { DRIVABLE } from './drivable.ts';

/** A lane, or a length of a long one, with only what the check reads. The first stretch of a lane has the lane's id. */
export interface LaneStretch extends Pick<Lane, 'id' | 'road' | 'junction' | 'points' | 'next'> {
  /** Whether it ends where the lane was cut, and not at a joint. */
  isCut: boolean;
  box: Box;
}

/** 200 m. */
const MOST_STEPS = 800;

/** A point beyond any world is as good as infinite, and the drive to it would never end. */
export const isPlace = (point: Vec3) => point.every((value) => Math.abs(value) <= 2 * MAX_COORDINATE_M);

const byLane = new WeakMap<Lane, LaneStretch[]>();

/** A lane that cannot be followed has none. */
export function stretchesOf(lane: Lane): LaneStretch[] {
  const known = byLane.get(lane);
  if (known) return known;
  const { road, junction } = lane;
  const paths = lane.points.length > 1 && lane.points.every(isPlace) ? cutPath(lane.points) : [];
  const idOf = (index: number) => (index === 0 ? lane.id : `${lane.id}\n${index}`);
  const stretches = paths.map((points, i) => {
    const isCut = i < paths.length - 1;
    return {
      id: idOf(i),
      road,
      junction,
      points,
      next: isCut ? [idOf(i + 1)] : lane.next,
      isCut,
      box: boxAround(points),
    };
  });
  byLane.set(lane, stretches);
  return stretches;
}

function boxAround(points: readonly Vec3[]): Box {
  let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, , z] of points) {
    minX = Math.min(minX, x);
    maxX = Math.max(maxX, x);
    minZ = Math.min(minZ, z);
    maxZ = Math.max(maxZ, z);
  }
  return { minX, minZ, maxX, maxZ };
}

/** Each cut falls on a step of the whole path, so that the car stands at the very places where it would without cuts. */
function cutPath(points: Vec3[]): Vec3[][] {
  const runTo = (i: number) => length2(points[i][0] - points[i - 1][0], points[i][2] - points[i - 1][2]);
  let lengthM = 0;
  for (let i = 1; i < points.length; i++) lengthM += runTo(i);
  const steps = Math.round(lengthM / DRIVABLE.stepM);
  const count = Math.ceil(steps / MOST_STEPS);
  if (count <= 1) return [points];
  const paths = [[points[0]]];
  const nextCutM = () => (Math.round((steps * paths.length) / count) * lengthM) / steps;
  for (let i = 1, startM = 0; i < points.length; startM += runTo(i++)) {
    while (paths.length < count && nextCutM() < startM + runTo(i)) {
      const share = (nextCutM() - startM) / runTo(i);
      const cut = points[i].map((value, axis) => lerp(points[i - 1][axis], value, share)) as Vec3;
      paths[paths.length - 1].push(cut);
      paths.push([cut]);
    }
    paths[paths.length - 1].push(points[i]);
  }
  return paths;
}
