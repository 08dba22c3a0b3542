export interface MeshArrays {
  positions: Float64Array;
  normals: Float32Array;
  uvs: Float64Array;
  indices: Uint32Array;
}

/** A triangle is a line or a point if the square of twice its area is less than this. */
const DEGENERATE = 1e-16;
const FIRST_ROOM = 32;
const NO_NUMBERS = new Float64Array(0);
const NO_INDICES = new Uint32Array(0);

/** Collects triangles. Faces that share a vertex are shaded smoothly across it; repeat a vertex for a crease. */
export class MeshBuilder {
  #positions = NO_NUMBERS;
  #uvs = NO_NUMBERS;
  /** The sum of the unit normals of the faces at each vertex. */
  #normals = new Float32Array(0);
  #indices = NO_INDICES;
  #vertexCount = 0;
  #indexCount = 0;

  /** Views of what has been added so far. */
  get positions(): Float64Array {
    return this.#positions.subarray(0, this.#vertexCount * 3);
  }

  get uvs(): Float64Array {
    return this.#uvs.subarray(0, this.#vertexCount * 2);
  }

  get indices(): Uint32Array {
    return this.#indices.subarray(0, this.#indexCount);
  }

  /** Makes room for this many more at once. */
  reserve(vertices: number, triangles: number): void {
    if ((this.#vertexCount + vertices) * 3 > this.#positions.length) {
      const room = Math.max(FIRST_ROOM, this.#vertexCount + vertices, 2 * this.#vertexCount);
      this.#positions = moved(this.#positions, new Float64Array(room * 3));
      this.#normals = moved(this.#normals, new Float32Array(room * 3));
      this.#uvs = moved(this.#uvs, new Float64Array(room * 2));
    }
    if (this.#indexCount + triangles * 3 > this.#indices.length) {
      const room = Math.max(FIRST_ROOM * 3, this.#indexCount + triangles * 3, 2 * this.#indexCount);
      this.#indices = moved(this.#indices, new Uint32Array(room));
    }
  }

  /** Texture coordinates default to the plan position. */
  vertex(x: number, y: number, z: number, u = x, v = z): number {
    const at = this.#vertexCount;
    if (at * 3 === this.#positions.length) this.reserve(1, 0);
    const positions = this.#positions;
    positions[at * 3] = x;
    positions[at * 3 + 1] = y;
    positions[at * 3 + 2] = z;
    this.#uvs[at * 2] = u;
    this.#uvs[at * 2 + 1] = v;
    return this.#vertexCount++;
  }

  /** Adds a triangle, counter-clockwise seen from the front. One with no area is left out. */
  triangle(a: number, b: number, c: number): void {
    const p = this.#positions;
    const i = a * 3;
    const j = b * 3;
    const k = c * 3;
    const ux = p[j] - p[i];
    const uy = p[j + 1] - p[i + 1];
    const uz = p[j + 2] - p[i + 2];
    const vx = p[k] - p[i];
    const vy = p[k + 1] - p[i + 1];
    const vz = p[k + 2] - p[i + 2];
    let x = uy * vz - uz * vy;
    let y = uz * vx - ux * vz;
    let z = ux * vy - uy * vx;
    const square = x * x + y * y + z * z;
    if (!(square > DEGENERATE)) return;

    const at = this.#indexCount;
    if (at === this.#indices.length) this.reserve(0, 1);
    const indices = this.#indices;
    indices[at] = a;
    indices[at + 1] = b;
    indices[at + 2] = c;
    this.#indexCount = at + 3;

    // Faces count alike: weighting by area would let one long straight decide the shade of a tight bend.
    const scale = 1 / Math.sqrt(square);
    x *= scale;
    y *= scale;
    z *= scale;
    const normals = this.#normals;
    for (let corner = at; corner < at + 3; corner++) {
      const n = indices[corner] * 3;
      normals[n] += x;
      normals[n + 1] += y;
      normals[n + 2] += z;
    }
  }

  quad(a: number, b: number, c: number, d: number): void {
    this.triangle(a, b, c);
    this.triangle(a, c, d);
  }

  finish(): MeshArrays {
    const sums = this.#normals;
    const normals = new Float32Array(this.#vertexCount * 3);
    for (let i = 0; i < normals.length; i += 3) {
      const size = Math.sqrt(sums[i] * sums[i] + sums[i + 1] * sums[i + 1] + sums[i + 2] * sums[i + 2]);
      if (size < 1e-6) {
        normals[i + 1] = 1;
        continue;
      }
      const scale = 1 / size;
      normals[i] = sums[i] * scale;
      normals[i + 1] = sums[i + 1] * scale;
      normals[i + 2] = sums[i + 2] * scale;
    }
    return {
      positions: trimmed(this.#positions, this.#vertexCount * 3),
      normals,
      uvs: trimmed(this.#uvs, this.#vertexCount * 2),
      indices: trimmed(this.#indices, this.#indexCount),
    };
  }
}

type Numbers = Float64Array | Float32Array | Uint32Array;

function moved<T extends Numbers>(from: T, to: T): T {
  to.set(from);
  return to;
}

/** Cuts an array to length. A full one is not copied, since the builder would move to a larger one before writing again. */
const trimmed = <T extends Numbers>(array: T, length: number) =>
  length > 0 && length === array.length ? array : (array.slice(0, length) as T);
