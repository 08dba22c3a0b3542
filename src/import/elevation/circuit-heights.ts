// A circuit's own heights often count from its start line, or from the ellipsoid, where real elevation counts from the sea.

import { quantileOf } from '../../core/collections/quantile.ts';
import { type Point, toDecimals } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';

/** A survey and a grid of heights may differ by this much and still count from the same level. */
const SAME_LEVEL_M = 3;

/** How far the heights of a world that is just a circuit mostly lie above the ground; 0 if they lie on it. */
export function circuitOffGroundM({ roads }: World, groundAt: (point: Point) => number): number {
  const all = Object.values(roads);
  if (!all.every(({ trackside, profile }) => trackside === 'circuit' || profile === 'pit')) return 0;
  const offsM = all.flatMap(({ via = [] }) =>
    via.flatMap((point) => (point.y === undefined ? [] : point.y - groundAt(point))),
  );
  const offM = toDecimals(quantileOf(offsM, 0.5) ?? 0, 1);
  return Math.abs(offM) > SAME_LEVEL_M ? offM : 0;
}

export function raisedBy({ nodes, roads }: World, byM: number): Pick<World, 'nodes' | 'roads'> {
  const raised = <P extends { y?: number }>(point: P) =>
    point.y === undefined ? point : { ...point, y: toDecimals(point.y + byM, 6) };
  return {
    nodes: Object.fromEntries(Object.entries(nodes).map(([id, node]) => [id, raised(node)])),
    roads: Object.fromEntries(
      Object.entries(roads).map(([id, road]) => [id, road.via ? { ...road, via: road.via.map(raised) } : road]),
    ),
  };
}
