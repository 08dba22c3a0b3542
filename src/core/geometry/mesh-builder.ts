export interface MeshArrays {
  positions: Float64Array;
  normals: Float32Array;
  uvs: Float64Array;
  indices: Uint32Array;
}

/** A triangle is a line or a point if the square of twice its area is less than this. */
const DEGENERATE = 1e-16;
/** A normal that is given outweighs those of all the faces at its vertex by this much. */
const GIVEN_WEIGHT = 1e6;
const FIRST_VERTICES = 256;
/** So many workspaces are kept for the next builders, of up to so many vertices. */
const SPARE = { count: 32, vertices: 1 << 15 };

type Numbers = Float64Array | Float32Array | Uint32Array;

/** Room to build in. Making typed arrays takes longer than filling them, so builders hand these on. */
class Workspace {
  positions = new Float64Array(FIRST_VERTICES * 3);
  uvs = new Float64Array(FIRST_VERTICES * 2);
  /** The sum of the unit normals of the faces at each vertex. */
  normals = new Float32Array(FIRST_VERTICES * 3);
  indices = new Uint32Array(FIRST_VERTICES * 6);
}

const spare: Workspace[] = [];

/** Collects triangles. Faces that share a vertex are shaded smoothly across it; repeat a vertex for a crease. */
export class MeshBuilder {
  #space = spare.pop() ?? new Workspace();
  #vertexCount = 0;
  #indexCount = 0;

  get vertexCount(): number {
    return this.#vertexCount;
  }

  get indexCount(): number {
    return this.#indexCount;
  }

  /** A view of what has been added so far. */
  get positions(): Float64Array {
    return this.#space.positions.subarray(0, this.#vertexCount * 3);
  }

  /** Makes room for this many more at once. */
  reserve(vertices: number, triangles: number): void {
    const space = this.#space;
    if ((this.#vertexCount + vertices) * 3 > space.positions.length) {
      const room = Math.max(this.#vertexCount + vertices, 2 * this.#vertexCount);
      space.positions = moved(space.positions, new Float64Array(room * 3));
      space.normals = moved(space.normals, new Float32Array(room * 3));
      space.uvs = moved(space.uvs, new Float64Array(room * 2));
    }
    if (this.#indexCount + triangles * 3 > space.indices.length) {
      const room = Math.max(this.#indexCount + triangles * 3, 2 * this.#indexCount);
      space.indices = moved(space.indices, new Uint32Array(room));
    }
  }

  /** Texture coordinates default to the plan position. */
  vertex(x: number, y: number, z: number, u = x, v = z): number {
    const at = this.#vertexCount;
    if (at * 3 === this.#space.positions.length) this.reserve(1, 0);
    const { positions, normals, uvs } = this.#space;
    positions[at * 3] = x;
    positions[at * 3 + 1] = y;
    positions[at * 3 + 2] = z;
    normals[at * 3] = normals[at * 3 + 1] = normals[at * 3 + 2] = 0;
    uvs[at * 2] = u;
    uvs[at * 2 + 1] = v;
    return this.#vertexCount++;
  }

  /** Gives a vertex this normal, whatever its faces. That lets one vertex serve both sides of a rounded edge. */
  aim(vertex: number, x: number, y: number, z: number): void {
    const { normals } = this.#space;
    normals[vertex * 3] = x * GIVEN_WEIGHT;
    normals[vertex * 3 + 1] = y * GIVEN_WEIGHT;
    normals[vertex * 3 + 2] = z * GIVEN_WEIGHT;
  }

  /** Adds a triangle, counter-clockwise seen from the front. One with no area is left out. */
  triangle(a: number, b: number, c: number): void {
    const { positions: p, normals } = this.#space;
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
    if (at === this.#space.indices.length) this.reserve(0, 1);
    const { indices } = this.#space;
    indices[at] = a;
    indices[at + 1] = b;
    indices[at + 2] = c;
    this.#indexCount = at + 3;

    // Faces count alike: weighting by area would let one long straight decide the shade of a tight bend.
    const scale = 1 / Math.sqrt(square);
    x *= scale;
    y *= scale;
    z *= scale;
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

  /** The builder is of no use after this. */
  finish(): MeshArrays {
    const space = this.#space;
    const sums = space.normals;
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
    const isKept = spare.length < SPARE.count && space.positions.length <= SPARE.vertices * 3;
    const taken = <T extends Numbers>(array: T, length: number) =>
      !isKept && length === array.length ? array : (array.slice(0, length) as T);
    const mesh = {
      positions: taken(space.positions, this.#vertexCount * 3),
      normals,
      uvs: taken(space.uvs, this.#vertexCount * 2),
      indices: taken(space.indices, this.#indexCount),
    };
    if (isKept) spare.push(space);
    // Any later use now throws, where it would have written into another builder's mesh.
    this.#space = undefined as never;
    return mesh;
  }
}

function moved<T extends Numbers>(from: T, to: T): T {
  to.set(from);
  return to;
}
