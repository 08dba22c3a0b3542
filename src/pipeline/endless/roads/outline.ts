import { distance } from '../../../core/geometry/vector.ts';
import type { Corridor, Footprint, Ring, RingPoint } from '../../../world/built/footprint.ts';

/** A piece's part of the footprint. */
export interface Outline extends Footprint {
  /** Lengths of rings that go on along other pieces. The last point of each is the first of the next piece's. */
  sides: RingPoint[][];
}

const MEETING_M = 0.25;

/** The rings and corridors of some roads and junctions, by their ids. */
export function outlineOf({ rings, corridors }: Footprint, ids: ReadonlySet<string>): Outline {
  const isOwn = ({ owner }: RingPoint | Corridor) => ids.has(owner);
  const sides = rings.flatMap(({ points }) =>
    points.flatMap((first, i) => {
      if (!isOwn(first) || isOwn(points.at(i - 1) as RingPoint)) return [];
      const side = [first];
      while (isOwn(side[side.length - 1])) side.push(points[(i + side.length) % points.length]);
      return [side];
    }),
  );
  return { rings: rings.filter(({ points }) => points.every(isOwn)), corridors: corridors.filter(isOwn), sides };
}

/** One footprint from those of pieces. Where the next piece is missing, the ring is closed across the road. */
export function joinOutlines(outlines: readonly Outline[]): Footprint {
  const unused = new Set(outlines.flatMap(({ sides }) => sides));
  const siblings = new Map(outlines.flatMap(({ sides }) => sides.map((side) => [side, sides])));
  const all = [...unused];
  const rings: Ring[] = outlines.flatMap((outline) => outline.rings);
  const nearest = (sides: RingPoint[][], end: RingPoint) =>
    sides.reduce((best, side) => (distance(side[0], end) < distance(best[0], end) ? side : best));
  for (const first of unused) {
    const points: RingPoint[] = [];
    for (let side = first; unused.delete(side); ) {
      const end = side[side.length - 1];
      const next = nearest(all, end);
      const meets = distance(next[0], end) < MEETING_M;
      points.push(...side.slice(0, -1), ...(meets ? [] : [{ ...end, edge: 'open-end' as const }]));
      side = meets ? next : nearest(siblings.get(side) ?? [], end);
    }
    rings.push({ points });
  }
  return { rings, corridors: outlines.flatMap(({ corridors }) => corridors) };
}
