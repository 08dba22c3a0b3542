import { length2, type Vec3 } from '../../src/core/geometry/vector.ts';
import type { Lane } from '../../src/world/built/lanes.ts';

export interface StreetView {
  from: Vec3;
  to: Vec3;
}

const EYE_M = 1.5;

/** Views along lanes that are spread evenly from the middle of a town to its edge. */
export function streetViews(lanes: readonly Lane[], count: number): StreetView[] {
  const fromMiddleM = ({ points: [[x, , z]] }: Lane) => length2(x, z);
  const streets = lanes.filter(({ road }) => road).sort((a, b) => fromMiddleM(a) - fromMiddleM(b));
  return Array.from({ length: count }, (_, i) => {
    const [from, to] = streets[Math.floor((i * streets.length) / count)].points;
    return { from: [from[0], from[1] + EYE_M, from[2]], to: [to[0], to[1] + EYE_M, to[2]] };
  });
}
