import { lerp } from '../../core/geometry/vector.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import { facesUp, outlineOf } from './outline.ts';

/** The height of a storey is less than the gap between a road and a deck above it, so the two never share one. */
const STOREY_M = 3;

/** Storey 0 is centred on height 0, where flat worlds lie. */
export const storeyAt = (y: number) => Math.round(y / STOREY_M);

/**
 * The plan of a mesh's upper faces, sliced at fixed heights: for each storey, loops of x, z pairs. Drawing a world
 * storey by storey puts every deck over what it crosses, even a road that spirals over itself.
 */
export function sliceIntoStoreys({ positions, indices }: Mesh, liftM: number): Map<number, number[][]> {
  const vertexCount = positions.length / 3;
  const heightOf = (vertex: number) => positions[vertex * 3 + 1] + liftM;
  const cutPlan: number[] = [];
  const cuts = new Map<string, number>();
  const storeys = new Map<number, number[]>();
  const add = (storey: number, a: number, b: number, c: number) => {
    if (!storeys.get(storey)?.push(a, b, c)) storeys.set(storey, [a, b, c]);
  };

  /** The vertex where an edge passes through the floor of a storey, shared by the triangles on both its sides. */
  const cut = (a: number, b: number, storey: number): number => {
    if (a > b) return cut(b, a, storey);
    const key = `${a} ${b} ${storey}`;
    const known = cuts.get(key);
    if (known !== undefined) return known;
    const t = ((storey - 0.5) * STOREY_M - heightOf(a)) / (heightOf(b) - heightOf(a));
    cutPlan.push(lerp(positions[a * 3], positions[b * 3], t), lerp(positions[a * 3 + 2], positions[b * 3 + 2], t));
    cuts.set(key, vertexCount + cuts.size);
    return vertexCount + cuts.size - 1;
  };

  const addSlice = (corners: number[], storey: number) => {
    const polygon: number[] = [];
    for (const [i, from] of corners.entries()) {
      const to = corners[(i + 1) % 3];
      const [start, end] = [storeyAt(heightOf(from)), storeyAt(heightOf(to))];
      if (start === storey) polygon.push(from);
      for (const floor of start < end ? [storey, storey + 1] : [storey + 1, storey]) {
        if (start < floor !== end < floor) polygon.push(cut(from, to, floor));
      }
    }
    for (let i = 2; i < polygon.length; i++) add(storey, polygon[0], polygon[i - 1], polygon[i]);
  };

  for (let i = 0; i < indices.length; i += 3) {
    if (!facesUp(positions, indices, i)) continue;
    const [a, b, c] = [indices[i], indices[i + 1], indices[i + 2]];
    const lowest = storeyAt(Math.min(heightOf(a), heightOf(b), heightOf(c)));
    const highest = storeyAt(Math.max(heightOf(a), heightOf(b), heightOf(c)));
    if (!Number.isFinite(highest - lowest)) continue;
    if (lowest === highest) add(lowest, a, b, c);
    else for (let storey = lowest; storey <= highest; storey++) addSlice([a, b, c], storey);
  }

  const planOf = (loop: number[]) => {
    const plan: number[] = [];
    for (const vertex of loop) {
      if (vertex < vertexCount) plan.push(positions[vertex * 3], positions[vertex * 3 + 2]);
      else plan.push(cutPlan[(vertex - vertexCount) * 2], cutPlan[(vertex - vertexCount) * 2 + 1]);
    }
    return plan;
  };
  const outline = (triangles: number[]) => outlineOf(triangles, vertexCount + cuts.size).map(planOf);
  return new Map([...storeys].map(([storey, triangles]) => [storey, outline(triangles)]));
}
