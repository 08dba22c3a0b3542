import type { Box } from '../../core/geometry/loops.ts';
import { clamp, length2, type Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';

/** The side of a chunk. */
export const CHUNK_M = 256;
/** Columns and rows go this far each way, which leaves room within a world's coordinates for the roads beyond. */
export const LAST_CHUNK = Math.floor((MAX_COORDINATE_M - 50_000) / CHUNK_M);

/** Which chunk: its west side is at x = `column` × `CHUNK_M`, and its north side at z = `row` × `CHUNK_M`. */
export interface ChunkPlace {
  column: number;
  row: number;
  /** All that it covers, where it is a tile of a split build. Such a tile is named after its north-west square. */
  box?: Box;
}

/** The chunk that holds a point. */
export const chunkAt = (x: number, z: number): ChunkPlace => ({
  column: Math.floor(x / CHUNK_M) + 0,
  row: Math.floor(z / CHUNK_M) + 0,
});

export const chunkName = ({ column, row }: ChunkPlace) => `chunk_${column}_${row}`;

export const chunkBox = ({ column, row }: ChunkPlace): Box => ({
  minX: column * CHUNK_M,
  minZ: row * CHUNK_M,
  maxX: (column + 1) * CHUNK_M,
  maxZ: (row + 1) * CHUNK_M,
});

/** The first and the last of the chunks that cover a box. */
export const cornerChunks = ({ minX, minZ, maxX, maxZ }: Box): [ChunkPlace, ChunkPlace] => [
  chunkAt(minX, minZ),
  { column: Math.ceil(maxX / CHUNK_M) - 1, row: Math.ceil(maxZ / CHUNK_M) - 1 },
];

/** The chunks that cover a box, column by column. */
export function chunksIn(box: Box): ChunkPlace[] {
  const [first, last] = cornerChunks(box);
  const places: ChunkPlace[] = [];
  for (let column = first.column; column <= last.column; column++) {
    for (let row = first.row; row <= last.row; row++) places.push({ column, row });
  }
  return places;
}

/** 0 within the chunk. */
export function distanceToChunk(place: ChunkPlace, { x, z }: Point): number {
  const { minX, minZ, maxX, maxZ } = place.box ?? chunkBox(place);
  return length2(x - clamp(x, minX, maxX), z - clamp(z, minZ, maxZ));
}

export const isChunk = ({ column, row }: ChunkPlace) =>
  [column, row].every((index) => Number.isInteger(index) && Math.abs(index) <= LAST_CHUNK);

export function checkPlace(place: ChunkPlace): void {
  if (isChunk(place)) return;
  throw new InputError({
    cause: `There is no chunk at column ${place.column}, row ${place.row}.`,
    cure: `Give whole numbers from ${-LAST_CHUNK} to ${LAST_CHUNK}, as chunkAt(x, z) does.`,
  });
}
