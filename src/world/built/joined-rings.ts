import type { Footprint, Ring, RingPoint } from './footprint.ts';

/** A corner is the same to a tenth of a millimetre. Heights tell a road from one that only touches it in plan. */
const keyOf = ({ x, y, z }: RingPoint) => `${Math.round(x * 1e4)} ${Math.round(y * 1e4)} ${Math.round(z * 1e4)}`;

/** The lengths of a ring between its seams. Each ends with the corner at which a seam starts. */
function sidesOf({ points }: Ring): RingPoint[][] {
  return points.flatMap((first, i) => {
    if (first.edge === 'seam' || points.at(i - 1)?.edge !== 'seam') return [];
    const side = [first];
    while (side[side.length - 1].edge !== 'seam') side.push(points[(i + side.length) % points.length]);
    return [side];
  });
}

/** A whole world's footprint with its rings joined across their seams: one round each network, and one in each block. */
export function withJoinedRings({ rings, corridors }: Footprint): Footprint {
  const joined = rings.filter(({ points }) => points.every(({ edge }) => edge !== 'seam'));
  const unused = new Map(rings.flatMap(sidesOf).map((side) => [keyOf(side[0]), side]));
  for (const first of unused.keys()) {
    const points: RingPoint[] = [];
    for (let key = first, side = unused.get(key); side; side = unused.get(key)) {
      unused.delete(key);
      points.push(...side.slice(0, -1));
      key = keyOf(side[side.length - 1]);
    }
    joined.push({ points });
  }
  return { rings: joined, corridors };
}
