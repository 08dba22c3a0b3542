import { Vector } from '../../core/geometry/mutable-vector.ts';
import { checkPoint, requireNumber } from '../../core/input/require-number.ts';
import { createSurfaceHit, type GroundSurface, resetHit } from '../ground/surface.ts';

/** Where to put a vehicle or a walker: a point on the ground, and a compass bearing. */
export interface Placement {
  x: number;
  z: number;
  /** The height, which chooses between levels; the highest when left out. Where there is no ground, it is used as it is. */
  y?: number;
  headingRad?: number;
}

/** The ground under a placement, which way it faces, and the heading laid on it. */
export function footingAt(ground: GroundSurface, { x, y, z, headingRad = 0 }: Placement) {
  checkPoint({ x, y, z });
  requireNumber('headingRad', headingRad);
  const hit = createSurfaceHit();
  resetHit(hit);
  const at = new Vector(x, ground.sample(x, z, hit, y) ? hit.y : (y ?? 0), z);
  const up = new Vector(hit.normalX, hit.normalY, hit.normalZ);
  const forward = new Vector(Math.sin(headingRad), 0, -Math.cos(headingRad));
  forward.y = -forward.dot(up) / up.y;
  return { at, up, forward: forward.normalize() };
}
