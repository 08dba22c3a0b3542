// A way in from a street to a paved place. It is no junction: the road keeps its lanes, and only its roadside becomes a ramp.
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { between } from '../../core/geometry/polyline.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { aheadOf, clamp, distance, eastOf, northOf, rightOf, shifted } from '../../core/geometry/vector.ts';
import type { RoadsideProfile } from '../profile/roadside-profile.ts';
import { blendRoadsides, roadsideHeightAt, roadsideWidthM } from '../profile/roadside-profile.ts';
import type { Outlook } from './room.ts';

/** It stands on the road's axis, and faces the place. */
export interface Entrance extends Pose {
  id: string;
  /** The id of the road's run. */
  run: string;
  halfWidthM: number;
  /** How far ahead the carriageway ends, and the place begins. */
  edgeM: number;
  lengthM: number;
}

/** Beside the ramp, the curb rises again over this length. */
const FLARE_M = 0.9;
/** The steepest that the ramp climbs. Behind a narrow sidewalk it so ends lower than the sidewalk does. */
const RAMP_GRADE = 0.05;
/** The edge may lie this far from where the plan has it, as at the corner of a junction. */
const EDGE_SLACK_M = 3;
const SAME_M = 0.01;

/** All of its ramp and its flares, for a roadside of any width. */
export const boxOfEntrance = (entrance: Entrance): Box =>
  boxOf([entrance, shifted(entrance, entrance.edgeM + EDGE_SLACK_M, 0)], entrance.halfWidthM + FLARE_M);

const looksInto = (entrance: Entrance, row: Outlook) =>
  Math.abs(aheadOf(entrance, row) - entrance.edgeM) < EDGE_SLACK_M &&
  row.outX * eastOf(entrance.headingRad) - row.outZ * northOf(entrance.headingRad) > 0.5;

/** Whether something that reaches so far from a point would stand in the way of a car that turns in. */
export const blocksEntrance = (entrance: Entrance, point: Point, reachM: number) =>
  aheadOf(entrance, point) > 0 &&
  aheadOf(entrance, point) < entrance.lengthM + reachM &&
  Math.abs(rightOf(entrance, point)) < entrance.halfWidthM + FLARE_M + reachM;

/** The shares of the way from one row to the next at which a ramp or a flare starts or ends. */
export function entranceBreaks(entrances: readonly Entrance[], a: Outlook, b: Outlook): number[] {
  const lengthM = distance(a, b);
  return entrances.flatMap((entrance) => {
    const [fromM, toM] = [rightOf(entrance, a), rightOf(entrance, b)];
    const { halfWidthM } = entrance;
    return [-halfWidthM - FLARE_M, -halfWidthM, halfWidthM, halfWidthM + FLARE_M]
      .map((atM) => (atM - fromM) / (toM - fromM))
      .filter((t) => t * lengthM > SAME_M && (1 - t) * lengthM > SAME_M)
      .filter((t) => looksInto(entrance, { ...a, ...between(a, b, t) }));
  });
}

/** The roadside of a row, laid as flat as the entrances there ask. */
export function rampedAt(entrances: readonly Entrance[], row: Outlook, roadside: RoadsideProfile): RoadsideProfile {
  let share = 0;
  for (const entrance of entrances) {
    const beyondM = Math.abs(rightOf(entrance, row)) - entrance.halfWidthM;
    if (looksInto(entrance, row)) share = Math.max(share, clamp(1 - (beyondM - SAME_M) / (FLARE_M - 2 * SAME_M), 0, 1));
  }
  if (share === 0 || share === 1) return share === 0 ? roadside : rampOf(roadside);
  const flare = blendRoadsides(roadside, rampOf(roadside), share);
  return flare.map(({ points }, i) => ({ ...roadside[i], points }));
}

/** Every strip keeps its width, and lies on one slope. */
const rampOf = weaklyMemoized((roadside: RoadsideProfile): RoadsideProfile => {
  const widthM = roadsideWidthM(roadside);
  const grade = clamp(roadsideHeightAt(roadside, widthM) / (widthM || 1), -RAMP_GRADE, RAMP_GRADE);
  return roadside.map((strip) => ({
    ...strip,
    surface: 'road',
    // Run-off is paired with its like by its material.
    material: strip.kind === 'run-off' ? strip.material : 'concrete',
    points: strip.points.map(([outM]) => [outM, outM * grade]),
  }));
});
