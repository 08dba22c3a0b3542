import type { GLTF } from '@gltf-transform/core';
import { FLOAT, type GlbWriter, INDEX_TARGET, UNSIGNED_INT, UNSIGNED_SHORT, VERTEX_TARGET } from './glb-writer.ts';
import type { MaterialTable } from './materials.ts';
import { fillTangents } from './tangents.ts';
import type { Piece } from './tiles.ts';
import { type Frame, NORMAL_AT, packVertices, UV_AT, type VertexBuffer } from './vertex-buffer.ts';

const WORD_BYTES = 4;

/** What each step of an export writes to. */
export interface Output {
  glb: GlbWriter;
  materials: MaterialTable;
}

export type Primitive = GLTF.IMeshPrimitive & { indices: number };

function boundsOf({ words, stride }: VertexBuffer) {
  const min = [words[0], words[1], words[2]];
  const max = [...min];
  for (let at = stride; at < words.length; at += stride) {
    for (let axis = 0; axis < 3; axis++) {
      if (words[at + axis] < min[axis]) min[axis] = words[at + axis];
      if (words[at + axis] > max[axis]) max[axis] = words[at + axis];
    }
  }
  return { min, max };
}

function addAttributes(glb: GlbWriter, buffer: VertexBuffer): Record<string, number> {
  const { count, tangentAt, colorAt } = buffer;
  const bufferView = glb.addView(buffer.words, { byteStride: buffer.stride * WORD_BYTES, target: VERTEX_TARGET });
  const attribute = (at: number, type: GLTF.AccessorType, more?: Partial<GLTF.IAccessor>) =>
    glb.add('accessors', { bufferView, byteOffset: at * WORD_BYTES, componentType: FLOAT, count, type, ...more });
  const attributes: Record<string, number> = {
    POSITION: attribute(0, 'VEC3', boundsOf(buffer)),
    NORMAL: attribute(NORMAL_AT, 'VEC3'),
    TEXCOORD_0: attribute(UV_AT, 'VEC2'),
  };
  if (tangentAt !== undefined) attributes.TANGENT = attribute(tangentAt, 'VEC4');
  if (colorAt !== undefined) {
    attributes.COLOR_0 = attribute(colorAt, 'VEC4', { componentType: UNSIGNED_SHORT, normalized: true });
  }
  return attributes;
}

/** Writes pieces of one material as one primitive, with their triangles in the order given. */
export function addPrimitive(output: Output, pieces: readonly Piece[], materialName: string, frame: Frame): Primitive {
  const { glb, materials } = output;
  const { material, index } = materials.use(materialName);
  const buffer = packVertices(pieces, material, frame);
  fillTangents(buffer);
  const attributes = addAttributes(glb, buffer);
  const indices = glb.add('accessors', {
    bufferView: glb.addView(buffer.indices, { target: INDEX_TARGET }),
    componentType: buffer.indices instanceof Uint16Array ? UNSIGNED_SHORT : UNSIGNED_INT,
    count: buffer.indices.length,
    type: 'SCALAR',
  });
  return { attributes, indices, material: index };
}

/** The first `indexCount / 3` triangles of a primitive, unseen. They are the same bytes, so they cannot differ. */
export function colliderOf({ glb, materials }: Output, drawn: Primitive, indexCount: number): Primitive {
  const all = glb.lists.accessors[drawn.indices];
  return {
    attributes: { POSITION: drawn.attributes.POSITION },
    indices: indexCount === all.count ? drawn.indices : glb.add('accessors', { ...all, count: indexCount }),
    material: materials.unseen(),
  };
}
