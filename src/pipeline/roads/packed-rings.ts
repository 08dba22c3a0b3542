// A split build holds the outline of every road throughout. As objects they would be half of all that it holds.

import type { Ring, RingPoint } from '../../world/built/footprint.ts';

export interface PackedRing {
  numbers: Float64Array;
  /** The distinct edges and owners, which `numbers` refers to. */
  names: string[];
}

const STRIDE = 6;
/** So many points stay unpacked, which is enough for the regions that are under way. */
const MOST_OPEN = 100_000;

export function packRing({ points }: Ring): PackedRing {
  const names = [...new Set(points.flatMap(({ edge, owner }) => [edge, owner]))];
  const numbers = new Float64Array(points.length * STRIDE);
  for (const [i, { x, y, z, outwardSlope, edge, owner }] of points.entries()) {
    numbers.set([x, y, z, outwardSlope, names.indexOf(edge), names.indexOf(owner)], i * STRIDE);
  }
  return { numbers, names };
}

function pointsOf({ numbers: n, names }: PackedRing): RingPoint[] {
  const points: RingPoint[] = [];
  for (let at = 0; at < n.length; at += STRIDE) {
    const [edge, owner] = [names[n[at + 4]] as RingPoint['edge'], names[n[at + 5]]];
    points.push({ x: n[at], y: n[at + 1], z: n[at + 2], outwardSlope: n[at + 3], edge, owner });
  }
  return points;
}

/** Rings that unpack their points when they are read, or copied to a worker. The latest stay unpacked. */
export function lazyRings(all: readonly PackedRing[]): Ring[] {
  const packed = new Map<Ring, PackedRing>();
  const open = new Map<Ring, RingPoint[]>();
  let openPoints = 0;
  function get(this: Ring): RingPoint[] {
    const known = open.get(this);
    if (known) return known;
    if (openPoints > MOST_OPEN) open.clear();
    const points = pointsOf(packed.get(this) as PackedRing);
    openPoints = (open.size > 0 ? openPoints : 0) + points.length;
    open.set(this, points);
    return points;
  }
  for (const own of all) packed.set(Object.defineProperty({} as Ring, 'points', { get, enumerable: true }), own);
  return [...packed.keys()];
}
