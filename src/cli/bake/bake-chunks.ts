import { WorkerError } from '../../core/workers/worker-error.ts';
import type { Urgency } from '../../pipeline/endless/chunk-maker.ts';
import { ChunkMaker } from '../../pipeline/endless/chunk-maker.ts';
import type { Recipe } from '../../pipeline/endless/graph-source.ts';
import { type ChunkPlace, chunkName } from '../../pipeline/endless/grid.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { progressMeter } from '../io/messages.ts';
import { nodePool } from '../threads.ts';
import type { BakeTasks } from '../workers/bake.ts';
import type { ChunkToWrite } from './write-chunk.ts';

/** Enough that no worker waits while the chunks before wait for one route. */
const CHUNKS_PER_WORKER = 6;

export interface Baking extends Omit<ChunkToWrite, 'chunk'> {
  recipe: Recipe;
  workers: number;
  /** Called before each chunk is written, once it is known to be sound input. */
  prepare(): void;
}

function withCure({ message }: WorkerError, place: ChunkPlace): WorkerError {
  const cure = 'What is finished is kept: run the same command to go on, with fewer --workers if memory is short.';
  return new WorkerError(`${chunkName(place)} could not be baked. ${message}.\n${cure}`);
}

/** Makes and writes chunks, a few at a time, so that memory stays flat. Returns their diagnostics, in order. */
export async function bakeChunks(places: readonly ChunkPlace[], baking: Baking): Promise<Diagnostic[]> {
  const { recipe, workers, folder, options, force, prepare } = baking;
  const pool = nodePool<BakeTasks>('bake', { size: workers, setup: recipe });
  const maker = new ChunkMaker(pool);
  const diagnostics: Diagnostic[][] = [];
  const waiting = places.entries();
  const advance = progressMeter(
    'chunk',
    places.map(() => 1),
  );
  async function bake(place: ChunkPlace, urgency: Urgency): Promise<Diagnostic[]> {
    const chunk = await maker.make(place, 0, urgency);
    prepare();
    await pool.run('write', { chunk, folder, options, force }, urgency);
    return chunk.diagnostics;
  }
  async function bakeInTurn(): Promise<void> {
    for (const [turn, place] of waiting) {
      diagnostics[turn] = await bake(place, { priority: () => -turn }).catch((error) => {
        throw error instanceof WorkerError ? withCure(error, place) : error;
      });
      advance(1);
    }
  }
  try {
    await Promise.all(Array.from({ length: workers * CHUNKS_PER_WORKER }, bakeInTurn));
  } finally {
    pool.close();
  }
  return diagnostics.flat();
}
