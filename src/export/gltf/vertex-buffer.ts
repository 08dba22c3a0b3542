import { clamp, type Point } from '../../core/geometry/vector.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import type { CornerRounding } from './corner-rounding.ts';
import type { TriangleSet } from './tiles.ts';

/** Where each attribute starts in a vertex, in words of four bytes. The position is first. */
export const NORMAL_AT = 3;
export const UV_AT = 6;
const UV_WORDS = 2;
const TANGENT_WORDS = 4;
const FULL_COLOR = 0xff;
/** The last 16-bit index is reserved, to restart a strip. */
const MOST_SHORT_VERTICES = 0xffff;

/** Interleaved vertices, as the file holds them. */
export interface VertexBuffer {
  words: Float32Array;
  stride: number;
  count: number;
  hasUvs: boolean;
  tangentAt?: number;
  /** Where the colour starts. It is four unsigned bytes. */
  colorAt?: number;
  indices: Uint16Array | Uint32Array;
}

/** The space that positions are written in. */
export interface VertexSpace {
  origin: Point;
  grid: CornerRounding;
}

/** What a vertex needs beside its position, its normal and its tint. */
export interface VertexNeeds {
  /** The length of one repeat of the texture. Without it there are no texture coordinates. */
  repeatM?: number;
  hasTangents: boolean;
}

export const narrowed = (indices: Uint32Array, vertexCount: number) =>
  vertexCount <= MOST_SHORT_VERTICES ? new Uint16Array(indices) : indices.slice();

/** For each vertex of the current mesh, this holds its new number plus one. It is all zero between uses. */
let newOfOld = new Uint32Array(0);
/** For each vertex of the current buffer, its number in its own mesh. */
let oldOfNew = new Uint32Array(0);
let newIndices = new Uint32Array(0);

/** Numbers the vertices that a piece uses from `first`, and writes its triangles from `at`. Returns the next number. */
function renumber({ mesh, indices }: TriangleSet, first: number, at: number): number {
  if (newOfOld.length < mesh.positions.length / 3) newOfOld = new Uint32Array(mesh.positions.length);
  const numbers = newOfOld;
  let count = first;
  for (let i = 0; i < indices.length; i++) {
    const old = indices[i];
    if (numbers[old] === 0) {
      oldOfNew[count++] = old;
      numbers[old] = count;
    }
    newIndices[at + i] = numbers[old] - 1;
  }
  for (let vertex = first; vertex < count; vertex++) numbers[oldOfNew[vertex]] = 0;
  return count;
}

function writePlaces(buffer: VertexBuffer, first: number, end: number, mesh: Mesh, { origin, grid }: VertexSpace) {
  const { words, stride } = buffer;
  const { positions, normals } = mesh;
  for (let vertex = first, at = first * stride; vertex < end; vertex++, at += stride) {
    const from = oldOfNew[vertex] * 3;
    words[at] = grid.round(positions[from]) - origin.x;
    words[at + 1] = positions[from + 1];
    words[at + 2] = grid.round(positions[from + 2]) - origin.z;
    const x = normals[from];
    const y = normals[from + 1];
    const z = normals[from + 2];
    const size = Math.sqrt(x * x + y * y + z * z);
    if (size > 0) {
      words[at + NORMAL_AT] = x / size;
      words[at + NORMAL_AT + 1] = y / size;
      words[at + NORMAL_AT + 2] = z / size;
    } else words[at + NORMAL_AT + 1] = 1;
  }
}

function writeUvs({ words, stride }: VertexBuffer, first: number, end: number, { uvs }: Mesh, repeatM: number) {
  // Textures wrap, so whole repeats can go. That keeps coordinates small enough for a graphics card's precision.
  const shiftU = Math.round(uvs[oldOfNew[first] * 2] / repeatM);
  const shiftV = Math.round(uvs[oldOfNew[first] * 2 + 1] / repeatM);
  for (let vertex = first, at = first * stride + UV_AT; vertex < end; vertex++, at += stride) {
    const from = oldOfNew[vertex] * 2;
    words[at] = uvs[from] / repeatM - shiftU || 0;
    words[at + 1] = uvs[from + 1] / repeatM - shiftV || 0;
  }
}

const colorByte = (light: number) => clamp(light, 0, 1) * FULL_COLOR + 0.5;

function writeColors({ words, stride }: VertexBuffer, first: number, end: number, { colors }: Mesh, colorAt: number) {
  const bytes = new Uint8Array(words.buffer);
  for (let vertex = first; vertex < end; vertex++) {
    const at = (vertex * stride + colorAt) * 4;
    const from = oldOfNew[vertex] * 3;
    bytes[at] = colors ? colorByte(colors[from]) : FULL_COLOR;
    bytes[at + 1] = colors ? colorByte(colors[from + 1]) : FULL_COLOR;
    bytes[at + 2] = colors ? colorByte(colors[from + 2]) : FULL_COLOR;
    bytes[at + 3] = FULL_COLOR;
  }
}

/** Joins pieces into one buffer, in their order. Tangents are left for `fillTangents`. */
export function packVertices(pieces: readonly TriangleSet[], needs: VertexNeeds, frame: VertexSpace): VertexBuffer {
  const { repeatM, hasTangents } = needs;
  const room = pieces.reduce((sum, piece) => sum + piece.indices.length, 0);
  if (newIndices.length < room) [newIndices, oldOfNew] = [new Uint32Array(2 * room), new Uint32Array(2 * room)];
  let count = 0;
  let indexCount = 0;
  const ends = pieces.map((piece) => {
    count = renumber(piece, count, indexCount);
    indexCount += piece.indices.length;
    return count;
  });

  const tangentAt = UV_AT + (repeatM === undefined ? 0 : UV_WORDS);
  const colorAt = tangentAt + (hasTangents ? TANGENT_WORDS : 0);
  const hasColors = pieces.some(({ mesh }) => mesh.colors);
  const stride = colorAt + (hasColors ? 1 : 0);
  const buffer: VertexBuffer = {
    words: new Float32Array(count * stride),
    stride,
    count,
    hasUvs: repeatM !== undefined,
    tangentAt: hasTangents ? tangentAt : undefined,
    colorAt: hasColors ? colorAt : undefined,
    indices: narrowed(newIndices.subarray(0, indexCount), count),
  };
  for (let i = 0, first = 0; i < pieces.length; first = ends[i++]) {
    writePlaces(buffer, first, ends[i], pieces[i].mesh, frame);
    if (repeatM !== undefined) writeUvs(buffer, first, ends[i], pieces[i].mesh, repeatM);
    if (hasColors) writeColors(buffer, first, ends[i], pieces[i].mesh, colorAt);
  }
  return buffer;
}

/** The same float32 in fewer digits. */
function shortest(value: number): number {
  for (let scale = 1e3; scale < 1e12; scale *= 10) {
    const short = Math.round(value * scale) / scale;
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** The least and the most of each coordinate, as an accessor of positions must have them. */
export function boundsOf({ words, stride }: Pick<VertexBuffer, 'words' | 'stride'>) {
  const [min, max]: number[][] = [[], []];
  for (let axis = 0; axis < 3; axis++) {
    let least = words[axis];
    let most = least;
    for (let at = stride + axis; at < words.length; at += stride) {
      if (words[at] < least) least = words[at];
      else if (words[at] > most) most = words[at];
    }
    min.push(shortest(least));
    max.push(shortest(most));
  }
  return { min, max };
}
