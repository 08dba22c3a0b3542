import { Scratch } from '../../../core/collections/scratch.ts';
import { HEADROOM_M } from '../../../world/built/footprint.ts';
import type { Earthworks } from './earthworks.ts';
import { ON_EDGE_M } from './edges.ts';
import type { TilePlan } from './plan.ts';
import { roadYOn, type Span } from './spans.ts';

/** A tile's ground, with each corner once. */
export interface TileSurface {
  positions: Float64Array;
  indices: Uint32Array;
  /** For each corner, 1 if it lies on a road's edge. */
  onRoadEdge: Uint8Array;
}

/** What lies this far under a corridor's surface is out of the way. */
export const UNDER_ROAD_M = 0.3;

const renumberedScratch = /* @__PURE__ */ new Scratch(Int32Array);
const positionsScratch = /* @__PURE__ */ new Scratch(Float64Array);

/** Whether something between two heights at this place would be in the way on a deck or in a tunnel. */
export function blocksCorridor(ground: Earthworks, x: number, z: number, lowY: number, highY: number): boolean {
  for (const span of ground.spansOver(x, z)) {
    const roadY = roadYOn(span, x, z);
    if (highY > roadY - UNDER_ROAD_M && lowY < roadY + HEADROOM_M - UNDER_ROAD_M) return true;
  }
  return false;
}

/** Says whether to keep a triangle, from the offsets of its corners among the positions. */
export type TriangleFilter = (positions: Float64Array, a: number, b: number, c: number) => boolean;

/** Gives the plan its heights. Where corridors lie so close that no ground fits between them, it is left out. */
export function liftPlan(plan: TilePlan, ground: Earthworks, wanted?: TriangleFilter): TileSurface {
  const { points, triangles, sampledY, firstSampled } = plan;
  const renumbered = renumberedScratch.filled(points.length / 2, -1);
  const p = positionsScratch.of(1.5 * points.length);
  const onRoadEdge = new Uint8Array(points.length / 2);
  let count = 0;
  for (const point of triangles) {
    if (renumbered[point] >= 0) continue;
    const isSampled = point >= firstSampled && point < firstSampled + sampledY.length;
    p[3 * count] = points[2 * point];
    p[3 * count + 1] = isSampled
      ? sampledY[point - firstSampled]
      : ground.heightAt(points[2 * point], points[2 * point + 1]);
    p[3 * count + 2] = points[2 * point + 1];
    if (!isSampled && ground.roadDistanceM < ON_EDGE_M) onRoadEdge[count] = 1;
    renumbered[point] = count++;
  }
  let size = 0;
  for (let i = 0; i < triangles.length; i += 3) {
    const a = 3 * renumbered[triangles[i]];
    const b = 3 * renumbered[triangles[i + 1]];
    const c = 3 * renumbered[triangles[i + 2]];
    if (wanted && !wanted(p, a, b, c)) continue;
    const spans = ground.spansOver((p[a] + p[b] + p[c]) / 3, (p[a + 2] + p[b + 2] + p[c + 2]) / 3);
    if (spans.length > 0 && intrudes(spans, p, [a, b, c])) continue;
    for (let k = 0; k < 3; k++) triangles[size++] = renumbered[triangles[i + k]];
  }
  return { positions: p.slice(0, 3 * count), indices: triangles.slice(0, size), onRoadEdge };
}

function intrudes(spans: readonly Span[], p: Float64Array, corners: number[]): boolean {
  return spans.some((span) => {
    const aboveM = corners.map((at) => p[at + 1] - roadYOn(span, p[at], p[at + 2]));
    return Math.max(...aboveM) > -UNDER_ROAD_M && Math.min(...aboveM) < HEADROOM_M - UNDER_ROAD_M;
  });
}
