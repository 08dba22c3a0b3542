import type { Path } from '../../core/geometry/curves/path.ts';
import { DEG, type Pose, shifted } from '../../core/geometry/vector.ts';
import type { Marker } from '../document/schema/marker.ts';

/** The place on its road's axis that a marker is anchored to. */
export const anchorOf = ({ along = 0.5 }: Marker, axis: Path): Pose => axis.at(along * axis.lengthM);

/** Where a marker stands in plan. `axis` is that of its road, if it has one. */
export function poseOf(marker: Marker, axis: Path | undefined): Pose {
  const { x = 0, z = 0, rightM = 0, headingDeg = 0 } = marker;
  const pose = axis ? shifted(anchorOf(marker, axis), 0, rightM) : { x, z, headingRad: 0 };
  return { ...pose, headingRad: pose.headingRad + headingDeg * DEG };
}
