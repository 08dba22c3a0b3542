import { clamp } from '../../core/geometry/vector.ts';

const TRIANGLES_PER_CELL = 4;
/** A point this far outside a triangle, as a share of its size, still counts: edges must not leak. */
const EDGE_SLACK = 1e-9;

/** Finds the highest of a mesh's triangles over a point. */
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
    let [minX, minZ, maxX, maxZ] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 0; i < positions.length; i += 3) {
      minX = Math.min(minX, positions[i]);
      maxX = Math.max(maxX, positions[i]);
      minZ = Math.min(minZ, positions[i + 2]);
      maxZ = Math.max(maxZ, positions[i + 2]);
    }
    this.#side = Math.max(1, Math.ceil(Math.sqrt(indices.length / 3 / TRIANGLES_PER_CELL)));
    this.#minX = minX;
    this.#minZ = minZ;
    this.#cellXM = (maxX - minX) / this.#side || 1;
    this.#cellZM = (maxZ - minZ) / this.#side || 1;

    const starts = new Uint32Array(this.#side * this.#side + 1);
    this.#eachMembership((cell) => starts[cell]++);
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const members = new Uint32Array(starts[starts.length - 1]);
    this.#eachMembership((cell, firstIndex) => {
      members[--starts[cell]] = firstIndex;
    });
    this.#starts = starts;
    this.#members = members;
  }

  heightAt(x: number, z: number): number | undefined {
    const p = this.#positions;
    const cell = this.#row(z) * this.#side + this.#column(x);
    let topY = -Infinity;
    for (let i = this.#starts[cell]; i < this.#starts[cell + 1]; i++) {
      const a = this.#indices[this.#members[i]] * 3;
      const b = this.#indices[this.#members[i] + 1] * 3;
      const c = this.#indices[this.#members[i] + 2] * 3;
      const area = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2]);
      const u = ((x - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (z - p[a + 2])) / area;
      const v = ((p[b] - p[a]) * (z - p[a + 2]) - (x - p[a]) * (p[b + 2] - p[a + 2])) / area;
      if (!(u >= -EDGE_SLACK && v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK)) continue;
      topY = Math.max(topY, p[a + 1] + u * (p[b + 1] - p[a + 1]) + v * (p[c + 1] - p[a + 1]));
    }
    return topY > -Infinity ? topY : undefined;
  }

  #column(x: number): number {
    return clamp(Math.floor((x - this.#minX) / this.#cellXM), 0, this.#side - 1);
  }

  #row(z: number): number {
    return clamp(Math.floor((z - this.#minZ) / this.#cellZM), 0, this.#side - 1);
  }

  #eachMembership(visit: (cell: number, firstIndex: number) => void): void {
    const p = this.#positions;
    const indices = this.#indices;
    for (let i = 0; i < indices.length; i += 3) {
      const a = indices[i] * 3;
      const b = indices[i + 1] * 3;
      const c = indices[i + 2] * 3;
      const firstColumn = this.#column(Math.min(p[a], p[b], p[c]));
      const lastColumn = this.#column(Math.max(p[a], p[b], p[c]));
      const lastRow = this.#row(Math.max(p[a + 2], p[b + 2], p[c + 2]));
      for (let row = this.#row(Math.min(p[a + 2], p[b + 2], p[c + 2])); row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) visit(row * this.#side + column, i);
      }
    }
  }
}
