import { boxOfPositions } from './loops.ts';
import { clamp } from './vector.ts';

const TRIANGLES_PER_CELL = 4;
/** A point this far outside a triangle, as a share of its size, still counts: edges must not leak. */
const EDGE_SLACK = 1e-9;
const CLEAR_M = 1e-4;
const lentSpans = new Int32Array(1 << 15);

/**
 * Twice the area in plan of the triangle that a point makes with an edge. `from` and `to` are the offsets of the edge's
 * ends in `p`, which holds x, y, z. This is the barycentric weight of the corner opposite the edge, before it is divided
 * by the sum of all three. Inside a triangle that faces up, all three are positive.
 */
export const edgeWeight = (p: ArrayLike<number>, from: number, to: number, x: number, z: number) =>
  (p[from + 2] - z) * (p[to] - x) - (p[from] - x) * (p[to + 2] - z);

/** The height at a point of the plane through three corners, which are given as offsets in `p`. */
export function planeHeight(p: Float64Array, a: number, b: number, c: number, x: number, z: number): number {
  const area = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2]);
  const u = ((x - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (z - p[a + 2])) / area;
  const v = ((p[b] - p[a]) * (z - p[a + 2]) - (x - p[a]) * (p[b + 2] - p[a + 2])) / area;
  return p[a + 1] + u * (p[b + 1] - p[a + 1]) + v * (p[c + 1] - p[a + 1]);
}

/** The least barycentric coordinate of a point: negative outside the triangle, and -Infinity if that has no area. */
function depthInside(p: Float64Array, a: number, b: number, c: number, x: number, z: number): number {
  const u = edgeWeight(p, b, c, x, z);
  const v = edgeWeight(p, c, a, x, z);
  const w = edgeWeight(p, a, b, x, z);
  const area = u + v + w;
  return area === 0 ? -Infinity : (area > 0 ? Math.min(u, v, w) : Math.max(u, v, w)) / area;
}

/** Whether three coordinates all lie clear to one side of a fourth. It spares most triangles the full test. */
const isBeside = (a: number, b: number, c: number, at: number) =>
  a > at + CLEAR_M ? b > at + CLEAR_M && c > at + CLEAR_M : a < at - CLEAR_M && b < at - CLEAR_M && c < at - CLEAR_M;

/** Finds the triangle of a mesh that lies over or under a point. It is a uniform grid, quick to make, and copies nothing. */
export class TriangleGrid {
  readonly #positions: Float64Array;
  readonly #indices: Uint32Array;
  readonly #minX: number;
  readonly #minZ: number;
  readonly #cellXM: number;
  readonly #cellZM: number;
  readonly #side: number;
  readonly #starts: Uint32Array;
  readonly #members: Uint32Array;

  constructor(positions: Float64Array, indices: Uint32Array) {
    this.#positions = positions;
    this.#indices = indices;
    const { minX, minZ, maxX, maxZ } = boxOfPositions(positions);
    this.#side = Math.max(1, Math.ceil(Math.sqrt(indices.length / 3 / TRIANGLES_PER_CELL)));
    this.#minX = minX;
    this.#minZ = minZ;
    this.#cellXM = (maxX - minX) / this.#side || 1;
    this.#cellZM = (maxZ - minZ) / this.#side || 1;

    const side = this.#side;
    const spans = this.#spans();
    const starts = new Uint32Array(side * side + 1);
    for (let at = 0; at < spans.length; at += 4) {
      for (let row = spans[at + 2]; row <= spans[at + 3]; row++) {
        for (let column = spans[at]; column <= spans[at + 1]; column++) starts[row * side + column]++;
      }
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const members = new Uint32Array(starts[starts.length - 1]);
    for (let at = 0, firstIndex = 0; at < spans.length; at += 4, firstIndex += 3) {
      for (let row = spans[at + 2]; row <= spans[at + 3]; row++) {
        for (let column = spans[at]; column <= spans[at + 1]; column++)
          members[--starts[row * side + column]] = firstIndex;
      }
    }
    this.#starts = starts;
    this.#members = members;
  }

  /** The height of the highest triangle that holds the point. */
  heightAt(x: number, z: number): number | undefined {
    const p = this.#positions;
    const cell = this.#row(z) * this.#side + this.#column(x);
    let topY = -Infinity;
    const [indices, members] = [this.#indices, this.#members];
    for (let i = this.#starts[cell], end = this.#starts[cell + 1]; i < end; i++) {
      const a = indices[members[i]] * 3;
      const b = indices[members[i] + 1] * 3;
      const c = indices[members[i] + 2] * 3;
      if (isBeside(p[a], p[b], p[c], x) || isBeside(p[a + 2], p[b + 2], p[c + 2], z)) continue;
      if (!(depthInside(p, a, b, c, x, z) >= -EDGE_SLACK)) continue;
      const y = planeHeight(p, a, b, c, x, z);
      if (y > topY && y < Infinity) topY = y;
    }
    return topY > -Infinity ? topY : undefined;
  }

  /**
   * The height on a mesh of one layer, carried a little past its border. Of the triangles whose boxes come within `reachM`,
   * the one that the point lies deepest in answers, unless the point is outside it by half its size.
   */
  heightNear(x: number, z: number, reachM: number): number | undefined {
    const first = this.triangleNear(x, z, reachM);
    if (first === undefined) return undefined;
    const indices = this.#indices;
    return planeHeight(this.#positions, indices[first] * 3, indices[first + 1] * 3, indices[first + 2] * 3, x, z);
  }

  /** The place among the indices where that triangle starts. */
  triangleNear(x: number, z: number, reachM: number): number | undefined {
    const p = this.#positions;
    const reaches = (a: number, b: number, c: number, to: number) =>
      Math.min(p[a], p[b], p[c]) <= to + reachM && Math.max(p[a], p[b], p[c]) >= to - reachM;
    let bestDepth = -0.5;
    let first: number | undefined;
    for (let row = this.#row(z - reachM); row <= this.#row(z + reachM); row++) {
      const end = this.#starts[row * this.#side + this.#column(x + reachM) + 1];
      for (let i = this.#starts[row * this.#side + this.#column(x - reachM)]; i < end; i++) {
        const a = this.#indices[this.#members[i]] * 3;
        const b = this.#indices[this.#members[i] + 1] * 3;
        const c = this.#indices[this.#members[i] + 2] * 3;
        const depth = depthInside(p, a, b, c, x, z);
        if (!(depth > bestDepth && reaches(a, b, c, x) && reaches(a + 2, b + 2, c + 2, z))) continue;
        bestDepth = depth;
        first = this.#members[i];
      }
    }
    return first;
  }

  #column(x: number): number {
    return clamp(Math.floor((x - this.#minX) / this.#cellXM), 0, this.#side - 1);
  }

  #row(z: number): number {
    return clamp(Math.floor((z - this.#minZ) / this.#cellZM), 0, this.#side - 1);
  }

  /** For each triangle, its first and last column and its first and last row. They are only lent. */
  #spans(): Int32Array {
    const p = this.#positions;
    const indices = this.#indices;
    const length = (indices.length / 3) * 4;
    const spans = length <= lentSpans.length ? lentSpans.subarray(0, length) : new Int32Array(length);
    for (let i = 0, at = 0; i < indices.length; i += 3, at += 4) {
      const a = indices[i] * 3;
      const b = indices[i + 1] * 3;
      const c = indices[i + 2] * 3;
      spans[at] = this.#column(Math.min(p[a], p[b], p[c]));
      spans[at + 1] = this.#column(Math.max(p[a], p[b], p[c]));
      spans[at + 2] = this.#row(Math.min(p[a + 2], p[b + 2], p[c + 2]));
      spans[at + 3] = this.#row(Math.max(p[a + 2], p[b + 2], p[c + 2]));
    }
    return spans;
  }
}
