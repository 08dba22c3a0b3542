import { bearing, distance, type Point, shifted } from '../../../core/geometry/vector.ts';
import { KEEP_SIDE_M } from '../../../scenery/blocks/landmarks/keep.ts';
import type { Landmark } from '../../../world/document/schema/settlement.ts';
import type { Engineer } from '../roads/engineer.ts';
import { rectangleAt } from '../shapes.ts';
import { landmarkAt, unevennessM } from './plots.ts';
import { laySpur } from './spurs.ts';

/** With its towers, and room round them. */
const GROUNDS_M = KEEP_SIDE_M + 12;
const MOST_UNEVEN_M = 9;
/** From the grounds to the middle of the turning circle before the gate. */
const FORECOURT_M = 15;
const ROAD_NEAR_M = 75;

/** A keep that faces the nearest road, and a street to its gate. */
export function layKeep(engineer: Engineer, place: Point): Landmark | undefined {
  const road = engineer.network.nearest(place, 600);
  if (!road) return undefined;
  const pose = { ...place, headingRad: bearing(place, road) };
  if (unevennessM(engineer, rectangleAt(pose, GROUNDS_M, GROUNDS_M)) > MOST_UNEVEN_M) return undefined;
  engineer.reserve(pose, GROUNDS_M, GROUNDS_M);
  const gate = shifted(pose, GROUNDS_M / 2 + FORECOURT_M, 0);
  const end = { x: gate.x, z: gate.z, headingRad: pose.headingRad + Math.PI };
  if (distance(place, road) < ROAD_NEAR_M || laySpur(engineer, gate, [end])) return landmarkAt('keep', pose);
  engineer.reserved.pop();
  return undefined;
}
