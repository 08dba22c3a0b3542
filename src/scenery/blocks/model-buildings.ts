// A building whose entry or whose lot names a model. The model stands in the middle of the outline, and faces the street.
import { middleOf } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { bearing, DEG, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { BuiltBuilding } from '../../world/built/level.ts';
import type { Plot } from '../../world/built/plot.ts';
import { STREET_SEARCH_M } from '../buildings/raise-building.ts';
import type { BulkOf } from '../props/bulk.ts';
import { placedLoop } from '../props/bulk.ts';
import type { PlacedProp } from '../props/place-props.ts';
import type { Rectangle } from '../vicinity/rectangle.ts';
import { rectangleRound } from '../vicinity/rectangle.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';

export interface ModelBuilding {
  prop: PlacedProp;
  building: BuiltBuilding;
  claim: Region;
}

/** Of the four ways that the walls of an outline face, the one nearest to that of the street. */
function facingRad(frame: Rectangle, street: Point | undefined): number {
  const alongRad = bearing({ x: 0, z: 0 }, frame.along);
  const quarters = street ? Math.round(wrapAngle(bearing(frame.centre, street) - alongRad) / (Math.PI / 2)) : 1;
  return alongRad + (quarters * Math.PI) / 2;
}

export function standModel(vicinity: Vicinity, plot: Plot, model: string, bulkOf: BulkOf): ModelBuilding {
  const { id, kind = 'house', headingDeg } = plot;
  const frame = rectangleRound(plot.region[0]);
  const street = plot.street ?? vicinity.roads.nearest(frame.centre, STREET_SEARCH_M + frame.halfLengthM);
  const headingRad = headingDeg === undefined ? facingRad(frame, street) : headingDeg * DEG;
  const { plan, footPlan } = bulkOf(model);
  const middle = middleOf(plan);
  const pose = shifted({ ...frame.centre, headingRad }, middle.z, -middle.x);
  const y = Math.min(...placedLoop(footPlan, pose, 1).map((corner) => vicinity.heightAt(corner)));
  const door = shifted(pose, -footPlan.minZ, middleOf(footPlan).x);
  const thing = { kind: 'building', id, solid: true } as const;
  return {
    prop: { model, instance: { at: [pose.x, y, pose.z], headingRad, scale: 1, thing } },
    building: {
      id,
      kind,
      door: [door.x, vicinity.heightAt(door), door.z],
      headingRad,
      ...(!plot.isListed && { plot }),
    },
    claim: [placedLoop(plan, pose, 1)],
  };
}
