import { clamp, rightOf, wrapAngle } from '../../core/geometry/vector.ts';
import type { PlannedJunction } from '../../roads/junctions/planned-junction.ts';
import { crossingOf } from '../../roads/roadside/crossings.ts';
import { armHalfWidthM, armMiddle } from '../../roads/run.ts';
import { element } from './element.ts';
import type { Numbering } from './segments.ts';
import type { TurnRoad } from './turn-roads.ts';

/** Once round a rectangle, back to the first corner, as CARLA and RoadRunner expect. */
const OUTLINE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];

/** A pedestrian crossing lies inside its junction, so it is an object of the straightest connecting road over it. */
export function crosswalksOf(
  { arms }: PlannedJunction,
  connectors: readonly TurnRoad[],
  numbering: Numbering,
): Map<TurnRoad, string[]> {
  const objects = new Map<TurnRoad, string[]>();
  const straightest = connectors.toSorted((a, b) => a.turn.path.totalTurnRad - b.turn.path.totalTurnRad);
  for (const arm of arms) {
    const crossing = crossingOf(arm);
    const road = straightest.find(({ turn }) => turn.from === arm || turn.to === arm);
    if (!crossing || !road) continue;
    const outM = (crossing.fromM + crossing.toM) / 2;
    const middle = armMiddle(arm, outM);
    const alongM = clamp(road.turn.path.nearest(middle), road.fromM, road.toM);
    const pose = road.turn.path.at(alongM);
    // It is as long as the walk over it.
    const [length, width] = [2 * armHalfWidthM(arm, outM), crossing.toM - crossing.fromM];
    const hdg = wrapAngle(pose.headingRad - middle.headingRad + Math.PI / 2);
    const place = { s: alongM - road.fromM, t: -rightOf(pose, middle), zOffset: 0, hdg, orientation: 'none' };
    const corners = OUTLINE.map(([u, v], id) =>
      element('cornerLocal', { id, u: (u * length) / 2, v: (v * width) / 2, z: 0, height: 0 }),
    );
    const attributes = { id: numbering.nextId(), type: 'crosswalk', name: 'zebra', ...place, length, width };
    objects.set(road, [...(objects.get(road) ?? []), element('object', attributes, [element('outline', {}, corners)])]);
  }
  return objects;
}
