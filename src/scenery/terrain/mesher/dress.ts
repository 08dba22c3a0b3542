import type { Mesh } from '../../../world/built/mesh.ts';
import type { Triangles } from '../../../world/built/model-triangles.ts';
import { AREA_KINDS, CROPS, type GroundCover } from '../../../world/document/schema/land-use.ts';
import { averageColor } from '../../materials/resolve-material.ts';
import type { GroundPainter, GroundSample, Land } from './land.ts';

/** Faces steeper than 49° are bare rock, textured from the side. */
const ROCK_NORMAL_Y = 0.655;
const COVERS: readonly GroundCover[] = [...AREA_KINDS, ...CROPS];
const COVER_MATERIALS: Partial<Record<GroundCover, string>> = { sand: 'sand', rock: 'rock', paved: 'paving' };
/** A face whose normal agrees less than this with its corner's is shaded apart: the brow of a cliff stays sharp. */
const CREASE = 0.8;

type Projection = 'top' | 'east' | 'south';

/** Faces that look alike. They share corners with each other only, so that a field's border is crisp. */
interface FaceGroup {
  cover: GroundCover | undefined;
  projection: Projection;
  material: string;
  firstIndices: number[];
}

/** Normals as long as twice each face's area. */
function faceNormals({ positions: p, indices }: Triangles): Float64Array {
  const normals = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      normals[i + axis] = (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
    }
  }
  return normals;
}

const sizeAt = (v: Float64Array, at: number) => Math.sqrt(v[at] ** 2 + v[at + 1] ** 2 + v[at + 2] ** 2);

function groupsOf(
  { positions: p, indices }: Triangles,
  normals: Float64Array,
  land: Pick<Land, 'coverAt'>,
): FaceGroup[] {
  const groups = new Map<number, FaceGroup>();
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const steep = normals[i + 1] < ROCK_NORMAL_Y * sizeAt(normals, i);
    const east = Math.abs(normals[i]) > Math.abs(normals[i + 2]);
    const cover = steep ? 'rock' : land.coverAt?.((p[a] + p[b] + p[c]) / 3, (p[a + 2] + p[b + 2] + p[c + 2]) / 3);
    const key = steep ? COVERS.length + Number(east) : cover ? COVERS.indexOf(cover) : -1;
    let group = groups.get(key);
    if (!group) {
      const projection = steep ? (east ? 'east' : 'south') : 'top';
      group = { cover, projection, material: (cover && COVER_MATERIALS[cover]) ?? 'terrain', firstIndices: [] };
      groups.set(key, group);
    }
    group.firstIndices.push(i);
  }
  return [...groups.values()];
}

function sumsAtCorners({ positions, indices }: Triangles, normals: Float64Array, groups: FaceGroup[]): Float64Array {
  const sums = new Float64Array(positions.length);
  for (const { firstIndices } of groups) {
    for (const i of firstIndices) {
      for (let k = 0; k < 9; k++) sums[3 * indices[i + Math.floor(k / 3)] + (k % 3)] += normals[i + (k % 3)];
    }
  }
  return sums;
}

export interface Dressing {
  land: Pick<Land, 'coverAt' | 'waterAt'>;
  painter: GroundPainter;
  /** The normal at a corner that a neighbouring tile has too; undefined elsewhere. */
  sharedNormalAt?(x: number, z: number): readonly number[] | undefined;
}

/** Gives bare triangles their normals, colours and textures, as one mesh for each material. */
export function dress(triangles: Triangles, { land, painter, sharedNormalAt }: Dressing): Map<string, Mesh> {
  const { positions: p, indices } = triangles;
  const faces = faceNormals(triangles);
  const groups = groupsOf(triangles, faces, land);
  const ofKind = (steep: boolean) => groups.filter(({ projection }) => (projection !== 'top') === steep);
  const gentle = sumsAtCorners(triangles, faces, ofKind(false));
  const steep = sumsAtCorners(triangles, faces, ofKind(true));
  const meshes = new Map<string, GroundMesh>();
  const normal = new Float64Array(3);

  function findNormal(at: number, own: Float64Array): void {
    const shared = sharedNormalAt?.(p[at], p[at + 2]);
    let agreement = 0;
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] = shared?.[axis] ?? gentle[at + axis] + steep[at + axis];
      agreement += normal[axis] * own[at + axis];
    }
    if (agreement < CREASE * sizeAt(normal, 0) * sizeAt(own, at)) normal.set(own.subarray(at, at + 3));
    const size = sizeAt(normal, 0);
    for (let axis = 0; axis < 3; axis++) normal[axis] = size > 0 ? normal[axis] / size : Number(axis === 1);
  }

  for (const { cover, projection, material, firstIndices } of groups) {
    const mesh = meshes.get(material) ?? new GroundMesh(material, painter);
    meshes.set(material, mesh);
    const renumbered = new Int32Array(p.length / 3).fill(-1);
    for (const first of firstIndices) {
      for (let i = first; i < first + 3; i++) {
        if (renumbered[indices[i]] < 0) {
          const at = 3 * indices[i];
          findNormal(at, projection === 'top' ? gentle : steep);
          const waterY = land.waterAt?.(p[at], p[at + 2]);
          const sample = { x: p[at], y: p[at + 1], z: p[at + 2], normalY: normal[1], cover, waterY };
          renumbered[indices[i]] = mesh.addCorner(sample, normal, projection);
        }
        mesh.indices.push(renumbered[indices[i]]);
      }
    }
  }
  return new Map([...meshes].map(([material, mesh]) => [material, mesh.finish()]));
}

class GroundMesh {
  readonly indices: number[] = [];
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #colors: number[] = [];
  readonly #color = new Float32Array(3);
  readonly #textureColor: readonly number[];
  readonly #painter: GroundPainter;

  constructor(material: string, painter: GroundPainter) {
    this.#textureColor = averageColor(material);
    this.#painter = painter;
  }

  addCorner(sample: GroundSample, normal: Float64Array, projection: Projection): number {
    const { x, y, z } = sample;
    this.#painter(sample, this.#color);
    for (let axis = 0; axis < 3; axis++) {
      this.#normals.push(normal[axis]);
      // The tint multiplies the texture, and glTF allows it no more than 1.
      this.#colors.push(Math.min(1, this.#color[axis] / this.#textureColor[axis]));
    }
    this.#uvs.push(projection === 'east' ? z : x, projection === 'top' ? z : -y);
    return this.#positions.push(x, y, z) / 3 - 1;
  }

  finish(): Mesh {
    return {
      positions: new Float64Array(this.#positions),
      normals: new Float32Array(this.#normals),
      uvs: new Float64Array(this.#uvs),
      colors: new Float32Array(this.#colors),
      indices: new Uint32Array(this.indices),
    };
  }
}
