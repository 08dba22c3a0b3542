import { Path } from '../../core/geometry/curves/path.ts';
import { scaledBend } from '../../core/geometry/curves/spiral.ts';
import { bearing, DEG, distance } from '../../core/geometry/vector.ts';
import { bendsOf } from '../../world/document/arcs.ts';
import { type NetworkRoad, SAME_PLACE_M } from '../network.ts';

/** The plan that a road stores, turned and scaled to meet its nodes. There is none if it cannot meet them. */
export function storedPath({ stored, ends }: NetworkRoad): Path | undefined {
  if (!stored.arcs) return undefined;
  const [from, to] = [ends[0].node, ends[1].node];
  const bends = bendsOf(stored.arcs.pieces);
  const path = new Path({ x: from.x, z: from.z, headingRad: stored.arcs.headingDeg * DEG }, bends);
  const [storedM, wantedM] = [distance(from, path.end), distance(from, to)];
  if (storedM < SAME_PLACE_M || wantedM < SAME_PLACE_M) {
    return distance(path.end, to) < SAME_PLACE_M && path.lengthM > SAME_PLACE_M ? path : undefined;
  }
  const scale = wantedM / storedM;
  const headingRad = path.start.headingRad + bearing(from, to) - bearing(from, path.end);
  return new Path(
    { ...path.start, headingRad },
    bends.map((bend) => scaledBend(bend, scale)),
  );
}
