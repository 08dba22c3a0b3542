import { groupBy } from '../../../core/collections/group-by.ts';
import { Scratch } from '../../../core/collections/scratch.ts';
import type { Mesh, Triangles } from '../../../world/built/mesh.ts';
import { AREA_KINDS, CROPS, type GroundCover } from '../../../world/document/schema/land-use.ts';
import { averageColor } from '../../materials/resolve-material.ts';
import type { GroundPainter, GroundSample, Land } from './land.ts';

/** Faces steeper than 49° are bare rock, textured from the side. */
const ROCK_NORMAL_Y = 0.655;
const COVERS: readonly GroundCover[] = [...AREA_KINDS, ...CROPS];
const COVER_MATERIALS: Partial<Record<GroundCover, string>> = { sand: 'sand', rock: 'rock', paved: 'paving' };
/** A face whose normal agrees less than this with its corner's is shaded apart: the brow of a cliff stays sharp. */
const CREASE = 0.8;

const facesScratch = /* @__PURE__ */ new Scratch(Float64Array);
const sumsScratch = /* @__PURE__ */ new Scratch(Float64Array);
const renumberedScratch = /* @__PURE__ */ new Scratch(Int32Array);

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
  const normals = facesScratch.of(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    normals[i] = (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]);
    normals[i + 1] = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
    normals[i + 2] = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]);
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

/** For each corner, the sum of the normals of its gentle faces, and then that of its steep ones. */
function sumsAtCorners({ positions, indices }: Triangles, normals: Float64Array, groups: FaceGroup[]): Float64Array {
  const sums = sumsScratch.filled(2 * positions.length, 0);
  for (const { firstIndices, projection } of groups) {
    const offset = projection === 'top' ? 0 : 3;
    for (const first of firstIndices) {
      for (let i = first; i < first + 3; i++) {
        const at = 6 * indices[i] + offset;
        sums[at] += normals[first];
        sums[at + 1] += normals[first + 1];
        sums[at + 2] += normals[first + 2];
      }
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
export function dress(triangles: Triangles, dressing: Dressing): Map<string, Mesh> {
  const faces = faceNormals(triangles);
  const groups = groupsOf(triangles, faces, dressing.land);
  const sums = sumsAtCorners(triangles, faces, groups);
  const byMaterial = groupBy(groups, ({ material }) => material);
  return new Map([...byMaterial].map(([material, own]) => [material, meshOf(triangles, own, sums, dressing)]));
}

/** The groups' triangles, and for each group the corners that it has of its own. */
function renumberedGroups({ positions, indices }: Triangles, groups: FaceGroup[]) {
  const renumbered = renumberedScratch.filled(positions.length / 3, -1);
  const own = new Uint32Array(3 * groups.reduce((sum, { firstIndices }) => sum + firstIndices.length, 0));
  let size = 0;
  let count = 0;
  const corners = groups.map(({ firstIndices }) => {
    const start = count;
    const found: number[] = [];
    for (const first of firstIndices) {
      for (let i = first; i < first + 3; i++) {
        if (renumbered[indices[i]] < start) {
          renumbered[indices[i]] = count++;
          found.push(indices[i]);
        }
        own[size++] = renumbered[indices[i]];
      }
    }
    return found;
  });
  return { indices: own, corners, count };
}

const normal = /* @__PURE__ */ new Float64Array(3);
const color = /* @__PURE__ */ new Float32Array(3);

/** Sets `normal` for a corner, as its gentle or its steep faces have it. */
function findNormal(sums: Float64Array, corner: number, isSteep: boolean, shared: readonly number[] | undefined): void {
  const own = 6 * corner + (isSteep ? 3 : 0);
  let agreement = 0;
  for (let axis = 0; axis < 3; axis++) {
    normal[axis] = shared ? shared[axis] : sums[6 * corner + axis] + sums[6 * corner + 3 + axis];
    agreement += normal[axis] * sums[own + axis];
  }
  const isCrease = agreement < CREASE * sizeAt(normal, 0) * sizeAt(sums, own);
  if (isCrease) for (let axis = 0; axis < 3; axis++) normal[axis] = sums[own + axis];
  const size = sizeAt(normal, 0);
  for (let axis = 0; axis < 3; axis++) normal[axis] = size > 0 ? normal[axis] / size : Number(axis === 1);
}

function meshOf(triangles: Triangles, groups: FaceGroup[], sums: Float64Array, dressing: Dressing): Mesh {
  const { land, painter, sharedNormalAt } = dressing;
  const p = triangles.positions;
  const { indices, corners, count } = renumberedGroups(triangles, groups);
  const positions = new Float64Array(3 * count);
  const normals = new Float32Array(3 * count);
  const uvs = new Float64Array(2 * count);
  const colors = new Float32Array(3 * count);
  const textureColor = averageColor(groups[0].material);
  const sample: GroundSample = { x: 0, y: 0, z: 0, normalY: 1, cover: undefined, waterY: undefined };
  let at = 0;
  for (let group = 0; group < groups.length; group++) {
    const { cover, projection } = groups[group];
    sample.cover = cover;
    for (const corner of corners[group]) {
      const x = p[3 * corner];
      const y = p[3 * corner + 1];
      const z = p[3 * corner + 2];
      findNormal(sums, corner, projection !== 'top', sharedNormalAt?.(x, z));
      sample.x = x;
      sample.y = y;
      sample.z = z;
      sample.normalY = normal[1];
      sample.waterY = land.waterAt?.(x, z);
      painter(sample, color);
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * at + axis] = p[3 * corner + axis];
        normals[3 * at + axis] = normal[axis];
        // The tint multiplies the texture, and glTF allows it no more than 1.
        colors[3 * at + axis] = Math.min(1, color[axis] / textureColor[axis]);
      }
      uvs[2 * at] = projection === 'east' ? z : x;
      uvs[2 * at + 1] = projection === 'top' ? z : -y;
      at++;
    }
  }
  return { positions, normals, uvs, colors, indices };
}
