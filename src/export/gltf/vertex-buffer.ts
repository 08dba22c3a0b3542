import type { Point } from '../../core/geometry/vector.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import type { CornerRounding } from './corner-rounding.ts';
import type { TriangleSet } from './tiles.ts';

const FULL_COLOR = 0xff;

/** The vertices and triangles of one primitive. Its arrays are only lent, until the next is packed. */
export interface VertexBuffer {
  count: number;
  positions: Float32Array;
  normals: Float32Array;
  /** In repeats of the texture. */
  uvs?: Float32Array;
  tangents?: Float32Array;
  /** Four bytes each. */
  colors?: Uint8Array;
  indices: Uint32Array;
}

/** The space that positions are written in. */
export interface VertexSpace {
  origin: Point;
  grid: CornerRounding;
}

const roomFor = (indexCount: number) => ({
  /** For each vertex of the current buffer, its number in its own mesh. */
  oldOfNew: new Uint32Array(indexCount),
  indices: new Uint32Array(indexCount),
  positions: new Float32Array(indexCount * 3),
  normals: new Float32Array(indexCount * 3),
  uvs: new Float32Array(indexCount * 2),
  colors: new Uint8Array(indexCount * 4),
});

let room = roomFor(0);
/** For each vertex of the current mesh, this holds its new number plus one. It is all zero between uses. */
let newOfOld = new Uint32Array(0);

/** Numbers the vertices that a piece uses from `first`, and writes its triangles from `at`. Returns the next number. */
function renumber({ mesh, indices }: TriangleSet, first: number, at: number): number {
  if (newOfOld.length < mesh.positions.length / 3) newOfOld = new Uint32Array(mesh.positions.length);
  const numbers = newOfOld;
  const { oldOfNew, indices: renumbered } = room;
  let count = first;
  for (let i = 0; i < indices.length; i++) {
    const old = indices[i];
    if (numbers[old] === 0) {
      oldOfNew[count++] = old;
      numbers[old] = count;
    }
    renumbered[at + i] = numbers[old] - 1;
  }
  for (let vertex = first; vertex < count; vertex++) numbers[oldOfNew[vertex]] = 0;
  return count;
}

function writePlaces(first: number, end: number, { positions, normals }: Mesh, { origin, grid }: VertexSpace): void {
  const { oldOfNew, positions: places, normals: units } = room;
  const { x: originX, z: originZ } = origin;
  for (let vertex = first; vertex < end; vertex++) {
    const from = oldOfNew[vertex] * 3;
    const at = vertex * 3;
    places[at] = grid.round(positions[from]) - originX;
    places[at + 1] = positions[from + 1];
    places[at + 2] = grid.round(positions[from + 2]) - originZ;
    const x = normals[from];
    const y = normals[from + 1];
    const z = normals[from + 2];
    const size = Math.sqrt(x * x + y * y + z * z);
    units[at] = size > 0 ? x / size : 0;
    units[at + 1] = size > 0 ? y / size : 1;
    units[at + 2] = size > 0 ? z / size : 0;
  }
}

/** Textures wrap, so whole repeats can go. That keeps coordinates small enough for a graphics card's precision. */
const spareRepeats = (repeats: number) => (Math.abs(repeats) > 1 ? Math.round(repeats) : 0);

function writeUvs(first: number, end: number, { uvs }: Mesh, repeatM: number): void {
  const { oldOfNew, uvs: repeats } = room;
  const shiftU = spareRepeats(uvs[oldOfNew[first] * 2] / repeatM);
  const shiftV = spareRepeats(uvs[oldOfNew[first] * 2 + 1] / repeatM);
  for (let vertex = first; vertex < end; vertex++) {
    const from = oldOfNew[vertex] * 2;
    repeats[vertex * 2] = uvs[from] / repeatM - shiftU || 0;
    repeats[vertex * 2 + 1] = uvs[from + 1] / repeatM - shiftV || 0;
  }
}

const colorByte = (light: number) => (light < 1 ? (light > 0 ? light * FULL_COLOR + 0.5 : 0) : FULL_COLOR);

function writeColors(first: number, end: number, { colors }: Mesh): void {
  const { oldOfNew, colors: bytes } = room;
  bytes.fill(FULL_COLOR, first * 4, end * 4);
  if (!colors) return;
  for (let vertex = first; vertex < end; vertex++) {
    const from = oldOfNew[vertex] * 3;
    bytes[vertex * 4] = colorByte(colors[from]);
    bytes[vertex * 4 + 1] = colorByte(colors[from + 1]);
    bytes[vertex * 4 + 2] = colorByte(colors[from + 2]);
  }
}

/** Joins pieces into one buffer, in their order. Without the length of a texture's repeat, it has no `uvs`. */
export function packVertices(pieces: readonly TriangleSet[], frame: VertexSpace, repeatM?: number): VertexBuffer {
  const indexCount = pieces.reduce((sum, piece) => sum + piece.indices.length, 0);
  if (room.indices.length < indexCount) room = roomFor(Math.max(indexCount, 2 * room.indices.length));
  const hasColors = pieces.some(({ mesh }) => mesh.colors);
  let count = 0;
  for (let i = 0, at = 0; i < pieces.length; at += pieces[i++].indices.length) {
    const first = count;
    count = renumber(pieces[i], first, at);
    writePlaces(first, count, pieces[i].mesh, frame);
    if (repeatM !== undefined) writeUvs(first, count, pieces[i].mesh, repeatM);
    if (hasColors) writeColors(first, count, pieces[i].mesh);
  }
  return {
    count,
    positions: room.positions.subarray(0, count * 3),
    normals: room.normals.subarray(0, count * 3),
    uvs: repeatM === undefined ? undefined : room.uvs.subarray(0, count * 2),
    tangents: undefined,
    colors: hasColors ? room.colors.subarray(0, count * 4) : undefined,
    indices: room.indices.subarray(0, indexCount),
  };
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
export function boundsOf(positions: Float32Array) {
  const [min, max]: number[][] = [[], []];
  for (let axis = 0; axis < 3; axis++) {
    let least = positions[axis];
    let most = least;
    for (let at = 3 + axis; at < positions.length; at += 3) {
      if (positions[at] < least) least = positions[at];
      else if (positions[at] > most) most = positions[at];
    }
    min.push(shortest(least));
    max.push(shortest(most));
  }
  return { min, max };
}
