// Buildings and objects as things with ids, from the parts and the batches that hold them together.

import { memoized, once } from '../../core/collections/memoized.ts';
import { TintedMeshBuilder } from '../../core/geometry/tinted-mesh-builder.ts';
import type { SceneMesh } from './glb-scene.ts';
import { joinedTriangles, modelTriangles } from './glb-scene.ts';
import type { Mesh, MeshPart, PropBatch, PropInstance, PropThing, Surface, Triangles } from './mesh.ts';

/** A part that holds several buildings, as one part for each. They share its arrays. Any other part stays as it is. */
export function partsByBuilding({ buildings, ...part }: MeshPart): MeshPart[] {
  if (!buildings) return [part];
  const { ids, firsts } = buildings;
  return ids
    .map(
      (id, i): MeshPart => ({
        ...part,
        isOneBuilding: true,
        owner: { kind: 'building', id },
        indices: part.indices.subarray(firsts[i], firsts[i + 1]),
      }),
    )
    .filter(({ indices }) => indices.length > 0);
}

/** The triangles of a batch's model, in its own space. */
export const trianglesOfBatch = ({ glb, meshes }: PropBatch): Triangles[] => (glb ? modelTriangles(glb) : meshes);

/** Positions of a model's own space, where a copy puts them. */
export function placedPositions(positions: Float64Array, { at, headingRad, scale }: PropInstance): Float64Array {
  const [sin, cos] = [scale * Math.sin(headingRad), scale * Math.cos(headingRad)];
  const placed = new Float64Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) {
    placed[i] = at[0] + positions[i] * cos - positions[i + 2] * sin;
    placed[i + 1] = at[1] + positions[i + 1] * scale;
    placed[i + 2] = at[2] + positions[i] * sin + positions[i + 2] * cos;
  }
  return placed;
}

/** What a model's collider is made of, for its grip. */
export const THING_MATERIAL = 'concrete';

export const surfaceOfThing = ({ kind }: PropThing): Surface => (kind === 'building' ? 'building' : 'prop');

/** The triangles of the solid copies of a batch, where they stand. */
export function solidThingsOf(
  batch: PropBatch,
): Pick<MeshPart, 'positions' | 'indices' | 'surface' | 'material' | 'owner'>[] {
  const model = once(() => joinedTriangles(trianglesOfBatch(batch)));
  return batch.instances.flatMap((instance) => {
    const { thing } = instance;
    if (!thing?.solid) return [];
    const [owner, positions] = [{ kind: thing.kind, id: thing.id }, placedPositions(model().positions, instance)];
    return { positions, indices: model().indices, surface: surfaceOfThing(thing), material: THING_MATERIAL, owner };
  });
}

/** A mesh of a GLB as one of ours. Without normals its faces are flat unless `isSmooth`, and without texture coordinates it lies in plan. */
export function meshFrom(
  { positions: p, indices, normals, uvs, colors }: Omit<SceneMesh, 'names' | 'surface' | 'material'>,
  { isSmooth = false } = {},
): Mesh {
  const mesh = new TintedMeshBuilder();
  function add(corner: number): number {
    const [x, y, z] = p.subarray(3 * corner, 3 * corner + 3);
    if (colors) mesh.tint = [colors[3 * corner], colors[3 * corner + 1], colors[3 * corner + 2]];
    const vertex = mesh.vertex(x, y, z, uvs?.[2 * corner], uvs?.[2 * corner + 1]);
    if (normals) mesh.aim(vertex, normals[3 * corner], normals[3 * corner + 1], normals[3 * corner + 2]);
    return vertex;
  }
  const vertexOf = normals || isSmooth ? memoized(add) : add;
  for (let i = 0; i < indices.length; i += 3)
    mesh.triangle(vertexOf(indices[i]), vertexOf(indices[i + 1]), vertexOf(indices[i + 2]));
  const { colors: tints, ...arrays } = mesh.finish();
  return colors ? { ...arrays, colors: tints } : arrays;
}
