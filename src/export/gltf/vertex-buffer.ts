import { clamp, type Point } from '../../core/geometry/vector.ts';
import type { Material } from '../../scenery/materials/material.ts';
import type { CornerRounding } from './corner-rounding.ts';
import type { TriangleSet } from './tiles.ts';

/** Where each attribute starts in a vertex, in words of four bytes. The position is first. */
export const NORMAL_AT = 3;
export const UV_AT = 6;
const FIXED_WORDS = 8;
const TANGENT_WORDS = 4;
const COLOR_WORDS = 2;
const FULL_COLOR = 0xffff;
/** The last 16-bit index is reserved, to restart a strip. */
const MOST_SHORT_VERTICES = 0xffff;

/** Interleaved vertices, as the file holds them. */
export interface VertexBuffer {
  words: Float32Array;
  stride: number;
  count: number;
  tangentAt?: number;
  /** Where the colour starts. It is four unsigned shorts. */
  colorAt?: number;
  indices: Uint16Array | Uint32Array;
}

/** The space that positions are written in. */
export interface VertexSpace {
  origin: Point;
  grid: CornerRounding;
}

export const narrowed = (indices: Uint32Array, vertexCount: number) =>
  vertexCount <= MOST_SHORT_VERTICES ? new Uint16Array(indices) : indices;

/** For each vertex of the current mesh, this holds its new number plus one. It is all zero between uses. */
let renumbered = new Uint32Array(0);

/** Numbers the vertices that a piece uses from `first`, writes its triangles, and lists their old numbers. */
function renumber({ mesh, indices }: TriangleSet, first: number, target: Uint32Array, at: number): number[] {
  if (renumbered.length < mesh.positions.length / 3) renumbered = new Uint32Array(mesh.positions.length / 3);
  const used: number[] = [];
  for (let i = 0; i < indices.length; i++) {
    const old = indices[i];
    renumbered[old] ||= used.push(old);
    target[at + i] = first + renumbered[old] - 1;
  }
  for (const old of used) renumbered[old] = 0;
  return used;
}

function writeVertices(
  buffer: VertexBuffer,
  first: number,
  piece: TriangleSet,
  used: number[],
  frame: VertexSpace,
  repeatM: number,
) {
  const { words, stride } = buffer;
  const { positions, normals, uvs } = piece.mesh;
  // Textures wrap, so whole repeats can go. That keeps coordinates small enough for a graphics card's precision.
  const shiftU = Math.round(uvs[used[0] * 2] / repeatM);
  const shiftV = Math.round(uvs[used[0] * 2 + 1] / repeatM);
  for (let i = 0, at = first * stride; i < used.length; i++, at += stride) {
    const from = used[i] * 3;
    words[at] = frame.grid.round(positions[from]) - frame.origin.x;
    words[at + 1] = positions[from + 1];
    words[at + 2] = frame.grid.round(positions[from + 2]) - frame.origin.z;
    const size = Math.sqrt(normals[from] ** 2 + normals[from + 1] ** 2 + normals[from + 2] ** 2);
    if (size > 0) for (let axis = 0; axis < 3; axis++) words[at + NORMAL_AT + axis] = normals[from + axis] / size;
    else words[at + NORMAL_AT + 1] = 1;
    words[at + UV_AT] = uvs[used[i] * 2] / repeatM - shiftU || 0;
    words[at + UV_AT + 1] = uvs[used[i] * 2 + 1] / repeatM - shiftV || 0;
  }
}

function writeColors({ words, stride, colorAt }: VertexBuffer, first: number, { mesh }: TriangleSet, used: number[]) {
  if (colorAt === undefined) return;
  const shorts = new Uint16Array(words.buffer);
  for (let i = 0; i < used.length; i++) {
    const at = ((first + i) * stride + colorAt) * 2;
    for (let channel = 0; channel < 3; channel++) {
      shorts[at + channel] = Math.round(clamp(mesh.colors?.[used[i] * 3 + channel] ?? 1, 0, 1) * FULL_COLOR);
    }
    shorts[at + 3] = FULL_COLOR;
  }
}

/** Joins pieces into one buffer, in their order. It leaves room for tangents where the material has a normal map. */
export function packVertices(pieces: readonly TriangleSet[], material: Material, frame: VertexSpace): VertexBuffer {
  const indices = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.indices.length, 0));
  let count = 0;
  let indexCount = 0;
  const placed = pieces.map((piece) => {
    const first = count;
    const used = renumber(piece, first, indices, indexCount);
    count += used.length;
    indexCount += piece.indices.length;
    return { piece, first, used };
  });

  const tangentWords = material.textures.normal ? TANGENT_WORDS : 0;
  const colorWords = pieces.some(({ mesh }) => mesh.colors) ? COLOR_WORDS : 0;
  const stride = FIXED_WORDS + tangentWords + colorWords;
  const buffer: VertexBuffer = {
    words: new Float32Array(count * stride),
    stride,
    count,
    tangentAt: tangentWords > 0 ? FIXED_WORDS : undefined,
    colorAt: colorWords > 0 ? FIXED_WORDS + tangentWords : undefined,
    indices: narrowed(indices, count),
  };
  for (const { piece, first, used } of placed) {
    writeVertices(buffer, first, piece, used, frame, material.repeatM);
    writeColors(buffer, first, piece, used);
  }
  return buffer;
}

export function boundsOf({ words, stride }: Pick<VertexBuffer, 'words' | 'stride'>) {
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
