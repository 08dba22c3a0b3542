export interface MeshArrays {
  positions: Float64Array;
  normals: Float32Array;
  uvs: Float64Array;
  indices: Uint32Array;
}

/** Twice the area, squared, under which a triangle is a line or a point. */
const DEGENERATE = 1e-16;

/** Collects triangles. Faces that share a vertex are shaded smoothly across it; repeat a vertex for a crease. */
export class MeshBuilder {
  readonly positions: number[] = [];
  readonly uvs: number[] = [];
  readonly indices: number[] = [];

  /** Texture coordinates default to the plan position. */
  vertex(x: number, y: number, z: number, u = x, v = z): number {
    this.uvs.push(u, v);
    return this.positions.push(x, y, z) / 3 - 1;
  }

  /** Counter-clockwise seen from the front. One with no area is left out. */
  triangle(a: number, b: number, c: number): void {
    const [x, y, z] = this.#areaNormal(a, b, c);
    if (x * x + y * y + z * z > DEGENERATE) this.indices.push(a, b, c);
  }

  quad(a: number, b: number, c: number, d: number): void {
    this.triangle(a, b, c);
    this.triangle(a, c, d);
  }

  finish(): MeshArrays {
    const sums = new Float64Array(this.positions.length);
    for (let i = 0; i < this.indices.length; i += 3) {
      const normal = this.#areaNormal(this.indices[i], this.indices[i + 1], this.indices[i + 2]);
      // Faces count alike: weighting by area would let one long straight decide the shade of a tight bend.
      const size = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
      for (let corner = 0; corner < 3; corner++) {
        for (let axis = 0; axis < 3; axis++) sums[this.indices[i + corner] * 3 + axis] += normal[axis] / size;
      }
    }
    const normals = new Float32Array(sums.length);
    for (let i = 0; i < sums.length; i += 3) {
      const size = Math.sqrt(sums[i] ** 2 + sums[i + 1] ** 2 + sums[i + 2] ** 2);
      if (size < 1e-9) normals[i + 1] = 1;
      else for (let axis = 0; axis < 3; axis++) normals[i + axis] = sums[i + axis] / size;
    }
    return {
      positions: Float64Array.from(this.positions),
      normals,
      uvs: Float64Array.from(this.uvs),
      indices: Uint32Array.from(this.indices),
    };
  }

  #areaNormal(a: number, b: number, c: number): [number, number, number] {
    const p = this.positions;
    const ux = p[b * 3] - p[a * 3];
    const uy = p[b * 3 + 1] - p[a * 3 + 1];
    const uz = p[b * 3 + 2] - p[a * 3 + 2];
    const vx = p[c * 3] - p[a * 3];
    const vy = p[c * 3 + 1] - p[a * 3 + 1];
    const vz = p[c * 3 + 2] - p[a * 3 + 2];
    return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  }
}
