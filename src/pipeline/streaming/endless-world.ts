import { InputError } from '../../core/input/input-error.ts';
import { WorkerPool } from '../../core/workers/pool.ts';
import type { WorkerHandle } from '../../core/workers/port.ts';
import { localWorker } from '../../core/workers/serve.ts';
import type { GraphOptions } from '../../generate/node-graph/parse-graph.ts';
import type { Graph } from '../../world/document/schema/graph.ts';
import type { Chunk, Lod } from '../endless/chunk.ts';
import { ChunkMaker } from '../endless/chunk-maker.ts';
import type { Recipe } from '../endless/graph-source.ts';
import { type ChunkPlace, checkPlace } from '../endless/grid.ts';
import type { StageTasks } from '../scheduler/stage-tasks.ts';
import { ChunkStream, type StreamOptions } from './chunk-stream.ts';

/** Which endless world, and where its chunks are made. */
export interface EndlessOptions extends Omit<Recipe, 'graph'>, Pick<GraphOptions, 'nodeTypes'> {
  /** Starts a worker whose script calls `serveChunks`. Without it, chunks are made on this thread. */
  spawn?(): WorkerHandle;
  /** How many to start; 2 by default. */
  workers?: number;
}

/**
 * A landscape without end, in chunks that depend on the graph, the seed and their place alone.
 *
 * @example
 * import { COUNTRYSIDE, EndlessWorld } from 'roadloom/generate';
 * const endless = new EndlessWorld(COUNTRYSIDE, { seed: 1 });
 * const stream = endless.stream({ solidM: 100, reachM: 100 });
 * stream.follow({ x: 128, z: 128 });
 * await stream.ready();
 * endless.close();
 */
export class EndlessWorld {
  readonly #pool: WorkerPool<StageTasks>;
  readonly #maker: ChunkMaker;

  constructor(graph: Graph, { spawn, workers = 2, nodeTypes, ...recipe }: EndlessOptions = {}) {
    // Loaded on demand, so that a page with workers does not hold the builder twice.
    const here = () =>
      localWorker(async (setup: Recipe) => (await import('../endless/serve-chunks.ts')).tasksOf(setup, { nodeTypes }));
    this.#pool = new WorkerPool({ spawn: spawn ?? here, size: spawn ? workers : 1, setup: { ...recipe, graph } });
    this.#maker = new ChunkMaker(this.#pool);
  }

  /** Makes one chunk, in full detail unless `lod` is given. It rejects with an `InputError` if the graph is at fault. */
  async chunk(place: ChunkPlace, { lod = 0, signal }: { lod?: Lod; signal?: AbortSignal } = {}): Promise<Chunk> {
    checkPlace(place);
    if (![0, 1, 2].includes(lod))
      throw new InputError({ cause: `There is no level of detail ${lod}.`, cure: 'Give 0, 1 or 2.' });
    return this.#maker.make(place, lod, { signal });
  }

  /** Keeps the chunks round a place that you move. */
  stream(options?: StreamOptions): ChunkStream {
    return new ChunkStream((place, lod, urgency) => this.#maker.make(place, lod, urgency), options);
  }

  /** Ends the workers. Chunks that were still to come fail with an `AbortError`. */
  close(): void {
    this.#pool.close();
  }
}
