import type { GLTF } from '@gltf-transform/core';
import type { Surface } from '../../world/built/mesh.ts';
import type { Engine } from './engines/engines.ts';
import type { GlbWriter } from './glb-writer.ts';
import type { Simplifier } from './lod.ts';
import type { Materials } from './materials.ts';
import { tangentsOf } from './tangents.ts';
import type { TriangleSet } from './tiles.ts';
import { packVertices, type VertexSpace } from './vertex-buffer.ts';
import type { VertexEncoder } from './vertex-encoder.ts';

/** What each step of an export writes to. */
export interface Output {
  glb: GlbWriter;
  materials: Materials;
  engine?: Engine;
  encoder: VertexEncoder;
  simplifier?: Simplifier;
  /** Whether meshes with a normal map get tangents. */
  writesTangents?: boolean;
}

export type Primitive = GLTF.IMeshPrimitive & { indices: number };

/** Writes pieces of one material as one primitive, with the pieces in the order given. */
export function addPrimitive(
  output: Output,
  pieces: readonly TriangleSet[],
  materialName: string,
  frame: VertexSpace,
  surface: Surface,
) {
  const { glb, materials, encoder } = output;
  const { material, index } = materials.use(materialName);
  // In an engine, people put textures of their own on plain materials.
  const isMapped = output.engine !== undefined || Object.values(material.textures).some(Boolean);
  const ordered = pieces.map((piece) => encoder.ordered(piece));
  const buffer = packVertices(ordered, frame, isMapped ? material.repeatM : undefined);
  if (buffer.uvs && output.writesTangents && material.textures.normal) buffer.tangents = tangentsOf(buffer, buffer.uvs);
  const primitive: Primitive = {
    attributes: encoder.addAttributes(glb, buffer, material.repeatM, surface),
    indices: encoder.addTriangles(glb, buffer.indices, buffer.count),
    material: index,
  };
  return { primitive, buffer, ordered };
}

/** A collider of a primitive's first `indexCount / 3` triangles. It shares their bytes, so the two cannot differ. */
export function colliderOf({ glb, materials }: Output, drawn: Primitive, indexCount: number): Primitive {
  const all = glb.lists.accessors[drawn.indices];
  return {
    attributes: { POSITION: drawn.attributes.POSITION },
    indices: indexCount === all.count ? drawn.indices : glb.add('accessors', { ...all, count: indexCount }),
    material: materials.unseen(),
  };
}
