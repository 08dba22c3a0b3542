import { HEADROOM_M } from '../../../world/built/footprint.ts';
import type { Earthworks } from './earthworks.ts';
import { ON_EDGE_M } from './edges.ts';
import type { TilePlan } from './plan.ts';
import { roadYOn } from './spans.ts';

/** A tile's ground, with each corner once. */
export interface TileSurface {
  positions: Float64Array;
  indices: Uint32Array;
  /** For each corner, 1 if it lies on a road's edge. */
  onRoadEdge: Uint8Array;
}

/** What lies this far under a corridor's surface is out of the way. */
export const UNDER_ROAD_M = 0.3;

/** Whether something between two heights at this place would be in the way on a deck or in a tunnel. */
export function blocksCorridor(ground: Earthworks, x: number, z: number, lowY: number, highY: number): boolean {
  for (const span of ground.spansOver(x, z) ?? []) {
    const roadY = roadYOn(span, x, z);
    if (highY > roadY - UNDER_ROAD_M && lowY < roadY + HEADROOM_M - UNDER_ROAD_M) return true;
  }
  return false;
}

/**
 * Gives the plan its heights. Where corridors lie so close that no ground fits between them, it is left out.
 * So is any triangle whose corners all fail `wanted`.
 */
export function liftPlan(
  { points, triangles, sampled }: TilePlan,
  ground: Earthworks,
  wanted?: (x: number, y: number, z: number) => boolean,
): TileSurface {
  const renumbered = new Int32Array(points.length / 2).fill(-1);
  const p: number[] = [];
  const onRoadEdge: number[] = [];
  const lifted = (point: number) => {
    if (renumbered[point] < 0) {
      const known = sampled.get(point);
      p.push(points[2 * point], known?.y ?? ground.heightAt(points[2 * point], points[2 * point + 1]));
      p.push(points[2 * point + 1]);
      renumbered[point] = onRoadEdge.push(!known && ground.roadDistanceM < ON_EDGE_M ? 1 : 0) - 1;
    }
    return 3 * renumbered[point];
  };
  const indices: number[] = [];
  for (let i = 0; i < triangles.length; i += 3) {
    const a = lifted(triangles[i]);
    const b = lifted(triangles[i + 1]);
    const c = lifted(triangles[i + 2]);
    if (wanted && ![a, b, c].some((at) => wanted(p[at], p[at + 1], p[at + 2]))) continue;
    const x = (p[a] + p[b] + p[c]) / 3;
    const z = (p[a + 2] + p[b + 2] + p[c + 2]) / 3;
    if (ground.spansOver(x, z)?.length && intrudes(ground, p, [a, b, c], x, z)) continue;
    indices.push(a / 3, b / 3, c / 3);
  }
  return {
    positions: new Float64Array(p),
    indices: new Uint32Array(indices),
    onRoadEdge: new Uint8Array(onRoadEdge),
  };
}

function intrudes(ground: Earthworks, p: number[], corners: number[], x: number, z: number): boolean {
  return (ground.spansOver(x, z) ?? []).some((span) => {
    const aboveM = corners.map((at) => p[at + 1] - roadYOn(span, p[at], p[at + 2]));
    return Math.max(...aboveM) > -UNDER_ROAD_M && Math.min(...aboveM) < HEADROOM_M - UNDER_ROAD_M;
  });
}
