import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { buildWorld } from '../pipeline/build-world.ts';
import { Scheduler } from '../pipeline/scheduler/scheduler.ts';
import type { StageTasks } from '../pipeline/scheduler/stage-tasks.ts';
import { WorldBuilder } from '../pipeline/world-builder.ts';
import { worldSteps } from '../pipeline/world-steps.ts';
import type { BuildOptions, BuiltWorld } from '../world/built/built-world.ts';
import { contextOf } from '../world/built/jobs.ts';
import type { World } from '../world/document/schema/world.ts';
import { wholeNumber } from './parse-flags.ts';
import { nodePool, startWorker } from './threads.ts';

/** Each has a heap of its own, and with more than these the calling thread cannot keep them busy. */
const USUAL_THREADS = 4;
const MOST_THREADS = 64;
/** A smaller world is built before another thread has warmed up. */
const LEAST_ROADS = 200;

export const workersOption = () =>
  new Option('--workers <n>', `how many threads; by default up to ${USUAL_THREADS}, for a large world`).argParser(
    wholeNumber(1, MOST_THREADS),
  );

const usualThreads = ({ roads }: World) =>
  Object.keys(roads).length < LEAST_ROADS ? 1 : Math.min(USUAL_THREADS, availableParallelism());

/** With one thread, it is the calling one. With more, that one hands out the jobs. */
const workersFor = (world: World, threads = usualThreads(world)) => (threads > 1 ? threads : 0);

/** Builds a world once, so nothing is compared or kept. */
export async function buildOnce(world: World, options: BuildOptions, threads?: number): Promise<BuiltWorld> {
  const size = workersFor(world, threads);
  if (size === 0) return buildWorld(world, options);
  const pool = nodePool<StageTasks>('build', { size });
  const context = contextOf(world, options.files);
  try {
    return (await new Scheduler({ pool, keepsSmallRounds: true }).run(worldSteps(world, context, options), context))
      .built;
  } finally {
    pool.close();
  }
}

/** A builder for a world of about this size. */
export function builderFor(world: World, threads?: number): WorldBuilder {
  const workers = workersFor(world, threads);
  return new WorldBuilder(workers > 0 ? { workers, spawn: () => startWorker('build') } : {});
}
