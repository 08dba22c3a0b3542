import { length2, type Point, TURN } from '../../../core/geometry/vector.ts';
import type { Field } from '../ports.ts';

/** The ground at one place, as a street would lie on it. */
interface StreetLevel {
  y: number;
  /** Rise over run, in the steepest direction. */
  slope: number;
  /** Dry, even, not too steep, and within the mask. */
  isFit: boolean;
}

/** The ground is averaged over a ring that takes in the houses on both sides of a street. */
const RING_M = 22;
const RING = Array.from({ length: 8 }, (_, i) => ({ x: Math.sin((TURN * i) / 8), z: Math.cos((TURN * i) / 8) }));
const FREEBOARD_M = 1;
const MOST_EARTHWORK_M = 1.2;

/** The land that villages may stand on. All streets lie on one smoothed copy of it, so a junction's arms share a plane. */
export function buildingLand(fields: { ground: Field; water?: Field; mask?: Field }, maxSlope: number) {
  const { ground, water, mask } = fields;
  return ({ x, z }: Point): StreetLevel => {
    const groundY = ground.at(x, z);
    let isDry = !water || groundY > water.at(x, z) + FREEBOARD_M;
    let [sumY, eastY, southY] = [groundY, 0, 0];
    for (const way of RING) {
      const aroundY = ground.at(x + RING_M * way.x, z + RING_M * way.z);
      isDry &&= !water || aroundY > water.at(x + RING_M * way.x, z + RING_M * way.z) + FREEBOARD_M;
      sumY += aroundY;
      eastY += aroundY * way.x;
      southY += aroundY * way.z;
    }
    const y = sumY / (RING.length + 1);
    const slope = length2(eastY, southY) / ((RING_M * RING.length) / 2);
    const isEven = slope <= maxSlope && Math.abs(y - groundY) <= MOST_EARTHWORK_M;
    return { y, slope, isFit: isDry && isEven && (!mask || mask.at(x, z) > 0.5) };
  };
}

export type BuildingLand = ReturnType<typeof buildingLand>;
