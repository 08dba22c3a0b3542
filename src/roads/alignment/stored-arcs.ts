import { Path } from '../../core/geometry/curves/path.ts';
import { bearing, DEG, distance } from '../../core/geometry/vector.ts';
import { type Link, SAME_PLACE_M } from '../network.ts';

/** The plan that a road stores, turned and scaled to meet its nodes. There is none if it cannot meet them. */
export function storedPath({ road, ends }: Link): Path | undefined {
  if (!road.arcs) return undefined;
  const [from, to] = [ends[0].site, ends[1].site];
  const bends = road.arcs.pieces.map(({ lengthM, turnDeg = 0 }) => ({ lengthM, curvature: (turnDeg * DEG) / lengthM }));
  const stored = new Path({ x: from.x, z: from.z, headingRad: road.arcs.headingDeg * DEG }, bends);
  const [storedM, wantedM] = [distance(from, stored.end), distance(from, to)];
  if (storedM < SAME_PLACE_M || wantedM < SAME_PLACE_M) {
    return distance(stored.end, to) < SAME_PLACE_M && stored.lengthM > SAME_PLACE_M ? stored : undefined;
  }
  const scale = wantedM / storedM;
  const headingRad = stored.start.headingRad + bearing(from, to) - bearing(from, stored.end);
  return new Path(
    { ...stored.start, headingRad },
    bends.map(({ lengthM, curvature }) => ({ lengthM: lengthM * scale, curvature: curvature / scale })),
  );
}
