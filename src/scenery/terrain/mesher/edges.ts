import { lengthOf, mix, type Segment } from '../../../core/geometry/segments.ts';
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
      if (from.edge === 'seam') return;
      const count = Math.ceil(distance(from, to) / maxM);
      for (let step = 0; step < count; step++) {
        const start = step / count;
        const end = (step + 1) / count;
        const part = {
          ax: mix(from.x, to.x, start),
          az: mix(from.z, to.z, start),
          bx: mix(from.x, to.x, end),
          bz: mix(from.z, to.z, end),
        };
        edges.push(edgeOn(part, mix(from.y, to.y, start), mix(from.y, to.y, end), from.edge, from.owner));
      }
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
