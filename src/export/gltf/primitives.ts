import type { GLTF } from '@gltf-transform/core';
import type { Surface } from '../../world/built/mesh.ts';
import type { Compressor } from './compressor.ts';
import type { Engine } from './engines/engines.ts';
import {
  FLOAT,
  type GlbWriter,
  INDEX_TARGET,
  UNSIGNED_BYTE,
  UNSIGNED_INT,
  UNSIGNED_SHORT,
  VERTEX_TARGET,
} from './glb-writer.ts';
import type { Simplifier } from './lod.ts';
import type { Materials } from './materials.ts';
import { fillTangents } from './tangents.ts';
import type { TriangleSet } from './tiles.ts';
import { boundsOf, NORMAL_AT, packVertices, UV_AT, type VertexBuffer, type VertexSpace } from './vertex-buffer.ts';

const WORD_BYTES = 4;

/** What each step of an export writes to. */
export interface Output {
  glb: GlbWriter;
  materials: Materials;
  engine?: Engine;
  compressor?: Compressor;
  simplifier?: Simplifier;
  /** Whether meshes with a normal map get tangents. */
  writesTangents?: boolean;
}

export type Primitive = GLTF.IMeshPrimitive & { indices: number };

function addAttributes(glb: GlbWriter, buffer: VertexBuffer): Record<string, number> {
  const { count, hasUvs, tangentAt, colorAt } = buffer;
  const bufferView = glb.addView(buffer.words, { byteStride: buffer.stride * WORD_BYTES, target: VERTEX_TARGET });
  const attribute = (at: number, type: GLTF.AccessorType, more?: Partial<GLTF.IAccessor>) =>
    glb.add('accessors', {
      bufferView,
      byteOffset: at * WORD_BYTES || undefined,
      componentType: FLOAT,
      count,
      type,
      ...more,
    });
  const attributes: Record<string, number> = {
    POSITION: attribute(0, 'VEC3', boundsOf(buffer)),
    NORMAL: attribute(NORMAL_AT, 'VEC3'),
  };
  if (hasUvs) attributes.TEXCOORD_0 = attribute(UV_AT, 'VEC2');
  if (tangentAt !== undefined) attributes.TANGENT = attribute(tangentAt, 'VEC4');
  if (colorAt !== undefined) {
    attributes.COLOR_0 = attribute(colorAt, 'VEC4', { componentType: UNSIGNED_BYTE, normalized: true });
  }
  return attributes;
}

/** Returns the index of an accessor of triangles. */
export function addIndices({ glb, compressor }: Output, indices: Uint16Array | Uint32Array): number {
  return glb.add('accessors', {
    ...(compressor?.addTriangles(glb, indices) ?? { bufferView: glb.addView(indices, { target: INDEX_TARGET }) }),
    componentType: indices instanceof Uint16Array ? UNSIGNED_SHORT : UNSIGNED_INT,
    count: indices.length,
    type: 'SCALAR',
  });
}

/** Writes pieces of one material as one primitive, with the pieces in the order given. */
export function addPrimitive(
  output: Output,
  pieces: readonly TriangleSet[],
  materialName: string,
  frame: VertexSpace,
  surface: Surface,
) {
  const { glb, materials, compressor } = output;
  const { material, index } = materials.use(materialName);
  // In an engine, people put textures of their own on plain materials.
  const isMapped = output.engine !== undefined || Object.values(material.textures).some(Boolean);
  const needs = {
    repeatM: isMapped ? material.repeatM : undefined,
    hasTangents: output.writesTangents === true && material.textures.normal !== undefined,
  };
  const buffer = packVertices(compressor ? pieces.map((piece) => compressor.ordered(piece)) : pieces, needs, frame);
  fillTangents(buffer);
  const attributes = compressor?.addAttributes(glb, buffer, material.repeatM, surface) ?? addAttributes(glb, buffer);
  const primitive: Primitive = { attributes, indices: addIndices(output, buffer.indices), material: index };
  return { primitive, buffer };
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
