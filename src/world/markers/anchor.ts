import type { Path } from '../../core/geometry/curves/path.ts';
import { DEG, type Pose, shifted } from '../../core/geometry/vector.ts';
import { planSome } from '../../roads/alignment/plan-near.ts';
import { splineIfAny } from '../../roads/ribbons/ribbon-spline.ts';
import type { Anchored } from '../document/schema/marker.ts';
import type { Ribbon } from '../document/schema/ribbon.ts';
import type { World } from '../document/schema/world.ts';

/** The place on its road's axis that a marker is anchored to. */
export const anchorOf = ({ along = 0.5 }: Anchored, axis: Path): Pose => axis.at(along * axis.lengthM);

/** Where a marker stands in plan. `axis` is that of its road, if it has one. */
export function poseOf(marker: Anchored, axis: Path | undefined): Pose {
  const { x = 0, z = 0, rightM = 0, headingDeg = 0 } = marker;
  const pose = axis ? shifted(anchorOf(marker, axis), 0, rightM) : { x, z, headingRad: 0 };
  return { ...pose, headingRad: pose.headingRad + headingDeg * DEG };
}

/** Where a marker stands on a ribbon, which may be banked. */
export function poseOnRibbon(
  { along = 0.5, rightM = 0, headingDeg = 0 }: Anchored,
  ribbon: Ribbon,
): Pose & { y: number } {
  const spline = splineIfAny(ribbon);
  // A ribbon of no length has no direction, but it has a place.
  if (!spline) return { y: 0, ...ribbon.points[0], headingRad: headingDeg * DEG };
  const at = spline.sampleAt(along * spline.lengthM);
  const headingRad = Math.atan2(at.tangentX, -at.tangentZ) + headingDeg * DEG;
  return { x: at.x + rightM * at.rightX, y: at.y + rightM * at.rightY, z: at.z + rightM * at.rightZ, headingRad };
}

/** The ribbon that something is anchored to. Those of a build have the heights of the ground that they follow. */
export const ribbonOf = ({ ribbon }: Anchored, ribbons: World['ribbons'] = {}): Ribbon | undefined =>
  ribbon === undefined ? undefined : ribbons[ribbon];

/** Gives the poses of some markers or objects of a world. Only the roads that they are anchored to are planned. */
export function posesIn(world: World, all: readonly Anchored[]): (anchored: Anchored) => Pose {
  const roads = all.flatMap(({ road }) => road ?? []);
  const plans = roads.length > 0 ? planSome(world, roads) : undefined;
  return (anchored) => {
    const [{ road }, ribbon] = [anchored, ribbonOf(anchored, world.ribbons)];
    if (ribbon) return poseOnRibbon(anchored, ribbon);
    const axis = road === undefined ? undefined : plans?.get(road)?.path;
    // A road of no length has no axis, but it has a place.
    const { x, z } = road !== undefined && !axis ? world.nodes[world.roads[road].from] : anchored;
    return poseOf({ ...anchored, x, z }, axis);
  };
}
