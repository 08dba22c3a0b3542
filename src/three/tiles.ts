import { weaklyMemoized } from '../core/collections/memoized.ts';
import { hashCell, hashInt, hashText } from '../core/random/random.ts';
import { splitByTile, type Tile, tileKeyAt, tileOf } from '../export/gltf/tiles.ts';
import type { MeshPart } from '../world/built/mesh.ts';

/** Wide enough that a city takes a few hundred draw calls, and narrow enough to cull and to keep float32 exact. */
export const TILE_M = 256;

/** The triangles of one part that lie in one tile. */
export interface PartInTile {
  part: MeshPart;
  tile: Tile;
  /** Names its batch. It is kept, since a drag sorts every piece of a town again on each move. */
  key: string;
  /** The part's vertices that the piece uses, and its triangles as places in that list. */
  vertices: Uint32Array;
  indices: Uint32Array;
  /** Differs if the piece would be drawn differently. */
  hash: number;
}

/** What one mesh draws: the pieces of one tile with the same surface and material. */
export interface TileBatch {
  pieces: PartInTile[];
  hash: number;
}

export const tileAt = (x: number, z: number) => tileOf(tileKeyAt(x, z, TILE_M), TILE_M);

/** Parts are immutable, so one that a rebuild kept needs no second look. */
const piecesOf = weaklyMemoized(cutIntoPieces);

export function chunksOf(parts: readonly MeshPart[]): Map<string, TileBatch> {
  const chunks = new Map<string, TileBatch>();
  for (const part of parts) {
    for (const piece of piecesOf(part)) {
      const chunk = chunks.get(piece.key) ?? { pieces: [], hash: 0 };
      if (chunk.pieces.length === 0) chunks.set(piece.key, chunk);
      chunk.pieces.push(piece);
      // The hashes are summed, since the order of parts makes no difference to the picture.
      chunk.hash += piece.hash;
    }
  }
  return chunks;
}

function cutIntoPieces(part: MeshPart): PartInTile[] {
  const paintHash = part.paint ? hashText(JSON.stringify({ ...part.paint, uvs: undefined })) : 0;
  const places = new Int32Array(part.positions.length / 3).fill(-1);
  return [...splitByTile(part, TILE_M)].map(([tileKey, { indices: corners }]) => {
    const used: number[] = [];
    const indices = new Uint32Array(corners.length);
    for (let i = 0; i < corners.length; i++) {
      if (places[corners[i]] < 0) places[corners[i]] = used.push(corners[i]) - 1;
      indices[i] = places[corners[i]];
    }
    for (const vertex of used) places[vertex] = -1;
    const vertices = new Uint32Array(used);
    const tile = tileOf(tileKey, TILE_M);
    return {
      part,
      tile,
      key: `${tile.name} ${part.surface} ${part.material}`,
      vertices,
      indices,
      hash: hashPiece(part, vertices, indices, paintHash),
    };
  });
}

function hashPiece(part: MeshPart, vertices: Uint32Array, indices: Uint32Array, seed: number): number {
  const count = part.positions.length / 3;
  let hash = hashWords(indices, 0, indices.length, seed);
  for (const values of [part.positions, part.normals, part.uvs, part.colors, part.paint?.uvs]) {
    if (!values) continue;
    const words = new Uint32Array(values.buffer, values.byteOffset, values.byteLength / 4);
    const stride = words.length / count;
    for (const vertex of vertices) hash = hashWords(words, vertex * stride, stride, hash);
  }
  return hashCell(hash, vertices.length, indices.length);
}

function hashWords(words: Uint32Array, from: number, count: number, seed: number): number {
  let hash = seed;
  for (let i = from; i < from + count; i++) hash = hashInt(hash, words[i]);
  return hash;
}
