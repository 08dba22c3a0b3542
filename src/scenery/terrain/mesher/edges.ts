import { divided, lengthOf, mix, type Segment, segmentBetween } from '../../../core/geometry/segments.ts';
import { distance } from '../../../core/geometry/vector.ts';
import type { Ring, RingPoint } from '../../../world/built/footprint.ts';
import type { Screen } from './land.ts';

/** A short piece of a ring, with the road on its left. A `screen` is no road's edge: it only hides those behind it. */
export interface RingEdge extends Segment {
  ay: number;
  by: number;
  lengthM: number;
  kind: Exclude<RingPoint['edge'], 'seam'> | 'screen';
  owner: string;
  stops: Screen['stops'] | 'both';
}

function edgeOn(piece: Segment, ay: number, by: number, kind: RingEdge['kind'], owner: string): RingEdge {
  return {
    ax: piece.ax,
    az: piece.az,
    bx: piece.bx,
    bz: piece.bz,
    ay,
    by,
    lengthM: lengthOf(piece),
    kind,
    owner,
    stops: 'both',
  };
}

/** The rings' edges, cut short enough to make well-shaped triangles with. Seams cancel, and are left out. */
export function edgesOf(rings: readonly Ring[], maxM: number): RingEdge[] {
  const edges: RingEdge[] = [];
  for (const ring of rings) {
    const points = ring.points.filter(({ x, y, z }) => Number.isFinite(x + y + z));
    points.forEach((from, i) => {
      const to = points[(i + 1) % points.length];
      const { edge } = from;
      if (edge === 'seam' || distance(from, to) === 0) return;
      divided(segmentBetween(from, to), maxM).forEach((piece, step, { length }) => {
        const [ay, by] = [mix(from.y, to.y, step / length), mix(from.y, to.y, (step + 1) / length)];
        edges.push(edgeOn(piece, ay, by, edge, from.owner));
      });
    });
  }
  return edges;
}

export const screenEdge = (screen: Screen): RingEdge => ({
  ...edgeOn(screen, 0, 0, 'screen', ''),
  stops: screen.stops,
});

/** A corner this near to an edge lies on it. */
export const ON_EDGE_M = 1e-4;
