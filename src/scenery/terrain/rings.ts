import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { signedArea, snapped, union } from '../../core/geometry/polygons.ts';
import { between } from '../../core/geometry/polyline.ts';
import { distanceTo, mix, nearestFraction, Outlines, segmentBox } from '../../core/geometry/segments.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { edgesOf, type RingEdge } from './mesher/edges.ts';

/** A closed line round the roads that lie on the ground, beyond their sidewalks and ditches. */
export interface TracedRing {
  /** An `outline` runs round a network, counter-clockwise seen from above; a `block` round a hole in one, clockwise. */
  kind: 'outline' | 'block';
  /** The last joins the first. */
  points: Vec3[];
  /** All that it encloses, the rings inside it included. */
  areaM2: number;
  /** The roads and junctions along it. */
  ids: string[];
  /** The rings directly inside it: an outline's blocks, or the outlines of the networks in a block. */
  children: TracedRing[];
}

/** Where roadsides touch, slivers are left between them that nobody would call a block. */
const LEAST_AREA_M2 = 0.5;
const LONGEST_EDGE_M = 50;
const SNAP_M = 0.01;

/** The corner as the road's mesh has it, or else the place where two roadsides cross. */
function restored(point: Point, edges: BoxIndex<RingEdge>): { at: Vec3; owner: string | undefined } {
  const near = edges.near(point.x, point.z, SNAP_M);
  const own = near.find(({ ax, az }) => {
    const { x, z } = snapped({ x: ax, z: az });
    return x === point.x && z === point.z;
  });
  if (own) return { at: [own.ax, own.ay, own.az], owner: own.owner };
  const edge = near.sort((a, b) => distanceTo(a, point.x, point.z) - distanceTo(b, point.x, point.z)).at(0);
  const y = edge ? mix(edge.ay, edge.by, nearestFraction(edge, point.x, point.z)) : 0;
  return { at: [point.x, y, point.z], owner: edge?.owner };
}

/**
 * The outer edges of a built world's roads, as trees of rings: one for each network that no other surrounds, the largest
 * first. Only roads on the ground count, so rings close at abutments and portals, and pass under bridges.
 */
export function traceRings({ footprint }: Pick<BuiltWorld, 'footprint'>): TracedRing[] {
  const edges = new BoxIndex(edgesOf(footprint.rings, LONGEST_EDGE_M), segmentBox);
  const traced = union(footprint.rings.map(({ points }) => points))
    .map((loop) => ({ loop, areaM2: Math.abs(signedArea(loop)) }))
    .filter(({ areaM2 }) => areaM2 >= LEAST_AREA_M2)
    .sort((a, b) => b.areaM2 - a.areaM2)
    .map(({ loop, areaM2 }) => {
      const corners = loop.map((point) => restored(point, edges));
      const ids = [...new Set(corners.flatMap(({ owner }) => owner ?? []))];
      const kind = signedArea(loop) > 0 ? 'outline' : 'block';
      const ring: TracedRing = { kind, points: corners.map(({ at }) => at), areaM2, ids, children: [] };
      return { ring, loop, outlines: Outlines.of([loop]) };
    });
  const index = new BoxIndex(traced, ({ loop }) => boxOf(loop));
  const roots: TracedRing[] = [];
  for (const { ring, loop } of traced) {
    // Rings may touch at a corner, but not along an edge.
    const { x, z } = between(loop[0], loop[1], 0.5);
    const parent = index
      .near(x, z)
      .findLast((other) => other.ring.areaM2 > ring.areaM2 && other.outlines.windingAt(x, z) !== 0);
    (parent?.ring.children ?? roots).push(ring);
  }
  return roots;
}
