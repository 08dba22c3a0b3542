import type { WorkerPool } from '../core/workers/pool.ts';
import { type HelperTasks, type LaidRoads, takeShares } from './helper.ts';
import type { SharedStage } from './stage-clock.ts';

export interface Helpers {
  count: number;
  /** Starts a pool of `count` threads that serve `helperTasks`, with this setup. */
  start(setup: LaidRoads): WorkerPool<HelperTasks>;
}

async function shareOut({ stage, divide, brief }: SharedStage, pool: WorkerPool<HelperTasks>, helpers: number) {
  const job = { stage, brief: brief(), taken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
  const late = new AbortController();
  const helping = Array.from({ length: helpers }, () => pool.run('help', job, { signal: late.signal }));
  // A helper that comes too late to take a share is not waited for, and its failure is no loss.
  for (const helper of helping) helper.catch(() => {});
  try {
    const work = divide();
    const shares = takeShares(work, job.taken);
    await new Promise<void>((resolve, reject) => {
      const gather = (more: Map<number, unknown>) => {
        for (const [index, share] of more) shares.set(index, share);
        if (shares.size === work.count) resolve();
      };
      gather(new Map());
      for (const helper of helping) helper.then(gather, reject);
    });
    return Array.from({ length: work.count }, (_, index) => shares.get(index));
  } finally {
    late.abort();
  }
}

/** Runs a `pipeline` with terrain, buildings and the check shared among threads. The result is the same, bit for bit. */
export async function buildShared<Result>(steps: Generator<SharedStage, Result, unknown[]>, helpers: Helpers) {
  let pool: WorkerPool<HelperTasks> | undefined;
  try {
    let step = steps.next([]);
    while (!step.done) {
      pool ??= helpers.start(step.value.roads);
      step = steps.next(await shareOut(step.value, pool, helpers.count));
    }
    return step.value;
  } finally {
    pool?.close();
  }
}
