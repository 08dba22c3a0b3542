import { nearestSegment } from '../../../core/geometry/polyline.ts';
import type { Point, Pose } from '../../../core/geometry/vector.ts';
import { bearing } from '../../../core/geometry/vector.ts';
import type { Road } from '../../../world/document/schema/road.ts';
import type { World } from '../../../world/document/schema/world.ts';
/** A road that refuses frontage on one side or both, and the line that it roughly takes. */
export interface Refusal {
  frontage: Road['frontage'];
  course: Point[];
}

export const refusalOf = (
  { nodes }: Pick<World, 'nodes'>,
  { frontage, from, via = [], to }: Road,
): Refusal | undefined =>
  frontage && frontage !== 'both'
    ? { frontage, course: frontage === 'none' ? [] : [nodes[from], ...via, nodes[to]].map(({ x, z }) => ({ x, z })) }
    : undefined;

/** Whether a road refuses frontage to what lies on the right of somebody who stands at `pose`, on or beside it, and looks along it. */
export function refusesRightOf({ frontage, course }: Refusal, pose: Pose): boolean {
  if (frontage === 'none') return true;
  const nearest = nearestSegment(course, pose);
  const isForward = Math.cos(bearing(course[nearest], course[nearest + 1]) - pose.headingRad) > 0;
  return isForward !== (frontage === 'right');
}
