import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { isSame } from '../core/collections/is-same.ts';
import type { WorkerPool } from '../core/workers/pool.ts';
import { Scheduler } from '../pipeline/scheduler/scheduler.ts';
import type { StageTasks } from '../pipeline/scheduler/stage-tasks.ts';
import { WorldBuilder } from '../pipeline/world-builder.ts';
import type { WorldFiles } from '../world/built/built-world.ts';
import { type BuildContext, contextOf, runSteps, type Steps } from '../world/built/jobs.ts';
import type { World } from '../world/document/schema/world.ts';
import type { ExportTasks } from './build/export-tasks.ts';
import { wholeNumber } from './parse-flags.ts';
import { nodePool, startWorker } from './threads.ts';

/** Each has a heap of its own, and with more than these the calling thread cannot keep them busy. */
const USUAL_THREADS = 4;
/** Enough that no worker waits long for another at the end of a round. */
const BATCHES_A_WORKER = 6;
const MOST_THREADS = 64;
/** A smaller world is built before another thread has warmed up. */
const LEAST_ROADS = 200;

export const workersOption = () =>
  new Option('--workers <n>', `how many threads; by default up to ${USUAL_THREADS}, for a large world`).argParser(
    wholeNumber(1, MOST_THREADS),
  );

/** One core is left to the calling thread, and to V8's compiler and collector. On two cores workers only slow a build. */
const usualThreads = ({ roads }: World) =>
  Object.keys(roads).length < LEAST_ROADS ? 1 : Math.min(USUAL_THREADS, availableParallelism() - 1);

/** With one thread, it is the calling one. With more, that one hands out the jobs. */
const workersFor = (world: World, threads = usualThreads(world)) => (threads > 1 ? threads : 0);

/** The threads that build and export a world of about this size. Nothing is remembered without a budget. */
export class BuildThreads {
  readonly workers: number;
  readonly pool: WorkerPool<StageTasks & ExportTasks> | undefined;
  readonly #schedulers: Record<'alone' | 'together', Scheduler> | undefined;
  #context: BuildContext | undefined;

  constructor(world: World, threads?: number, { budgetBytes }: { budgetBytes?: number } = {}) {
    this.workers = workersFor(world, threads);
    const pool = this.workers > 0 ? nodePool<StageTasks & ExportTasks>('build', { size: this.workers }) : undefined;
    this.pool = pool;
    if (!pool && !budgetBytes) return;
    const alone = new Scheduler({
      pool,
      budgetBytes,
      keepsSmallRounds: true,
      mostBatches: pool && BATCHES_A_WORKER * this.workers,
    });
    this.#schedulers = { alone, together: new Scheduler({ pool, budgetBytes }) };
  }

  /** It stays the same object for as long as its content does, so that workers keep what they have derived from it. */
  contextOf(world: World, files?: WorldFiles): BuildContext {
    const context = contextOf(world, files);
    if (!this.#context || !isSame(this.#context, context)) this.#context = context;
    return this.#context;
  }

  /** Steps with a `priority` run beside others, so they leave even their small rounds to the workers. */
  async run<Result>(steps: Steps<Result>, context: BuildContext, priority?: number): Promise<Result> {
    const scheduler = this.#schedulers?.[priority === undefined ? 'alone' : 'together'];
    return scheduler ? scheduler.run(steps, context, { priority }) : runSteps(steps, context);
  }
}

/** Does some work with threads, and ends them. */
export async function withThreads<Result>(
  world: World,
  count: number | undefined,
  work: (threads: BuildThreads) => Promise<Result>,
): Promise<Result> {
  const threads = new BuildThreads(world, count);
  try {
    return await work(threads);
  } finally {
    threads.pool?.close();
  }
}

/** A builder for a world of about this size. */
export function builderFor(world: World, threads?: number): WorldBuilder {
  const workers = workersFor(world, threads);
  return new WorldBuilder(workers > 0 ? { workers, spawn: () => startWorker('build') } : {});
}
