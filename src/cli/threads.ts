import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Tasks } from '../core/workers/messages.ts';
import { type PoolOptions, WorkerPool } from '../core/workers/pool.ts';

/** Starts a script. One in TypeScript is the project's own source, run by its tests, and needs their loader. */
export function startThread(script: URL): Worker {
  if (!script.pathname.endsWith('.ts')) return new Worker(script);
  const load = `import('tsx/esm/api').then(({ register }) => (register(), import(${JSON.stringify(script.href)})))`;
  return new Worker(load, { eval: true, execArgv: [] });
}

/** Starts the script `name` in the folder `workers`. */
export const startWorker = (name: string) =>
  startThread(new URL(`workers/${name}.${import.meta.url.endsWith('.ts') ? 'ts' : 'js'}`, import.meta.url));

/** A pool of such workers, with one for each core unless `size` is given. */
export function nodePool<T extends Tasks>(name: string, options: Partial<Omit<PoolOptions, 'spawn'>> = {}) {
  const size = options.size ?? availableParallelism();
  return new WorkerPool<T>({ setup: options.setup, size, spawn: () => startWorker(name) });
}
