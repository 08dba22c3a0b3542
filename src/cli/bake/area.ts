import type { Box } from '../../core/geometry/loops.ts';
import { InputError } from '../../core/input/input-error.ts';
import { CHUNK_M, type ChunkPlace, chunksIn, cornerChunks, isChunk, LAST_CHUNK } from '../../pipeline/endless/grid.ts';
import { counted } from '../summary.ts';

/** A square of 128 km. */
const MOST_CHUNKS = 250_000;
/** Chunks are taken along bands this many rows deep, so that a road is still remembered when its next chunk comes. */
const BAND_ROWS = 8;

/** The chunks that cover an area, in an order that keeps neighbours together. */
export function chunksToBake(area: Box): ChunkPlace[] {
  const [first, last] = cornerChunks(area);
  if (!isChunk(first) || !isChunk(last)) {
    const cure = `Keep within ${counted(LAST_CHUNK * CHUNK_M, 'metre')} of the origin.`;
    throw new InputError({ place: '--area', cause: 'It reaches past the edge of the world.', cure });
  }
  const count = (last.column - first.column + 1) * (last.row - first.row + 1);
  if (count > MOST_CHUNKS) {
    const cause = `It holds ${counted(count, 'chunk')}, beyond the limit of ${counted(MOST_CHUNKS, 'chunk')}.`;
    throw new InputError({ place: '--area', cause, cure: 'Bake it in parts, each into a folder of its own.' });
  }
  const bandOf = ({ row }: ChunkPlace) => Math.floor((row - first.row) / BAND_ROWS);
  return chunksIn(area).sort((a, b) => bandOf(a) - bandOf(b));
}
