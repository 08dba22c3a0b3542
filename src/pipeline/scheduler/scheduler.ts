// Runs the `Steps` of a build, a draft or a chunk, any number at once. For each round of jobs it:
//   1. looks each job up in the cache by its place, input and context, and answers from there where it can;
//   2. joins the batches that other runs have started for the same jobs;
//   3. cuts the rest into batches, the nearest first, for the workers or for turns on the calling thread.
// A batch is as urgent as the keenest run that waits for it. It is dropped when the last of them is cancelled, unless it
// has begun: then its outputs are kept for the next run.

import { type Box, distanceToBox } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { onAbort } from '../../core/workers/on-abort.ts';
import type { WorkerPool } from '../../core/workers/pool.ts';
import { priorityOf } from '../../core/workers/queue.ts';
import { inTurn } from '../../core/workers/this-thread.ts';
import { type BuildContext, batchesOf, type Job, type Round, type Steps } from '../../world/built/jobs.ts';
import { type Cached, JobCache } from './job-cache.ts';
import type { StageTasks } from './stage-tasks.ts';

export interface SchedulerOptions {
  /** Workers that serve `stageTasks`. Without them, jobs run on the calling thread. */
  pool?: Pick<WorkerPool<StageTasks>, 'run'>;
  /** How much to keep of the outputs that no run holds. Without a budget nothing is kept or shared. */
  budgetBytes?: number;
  /** Makes a round of a single batch on the calling thread, which saves copying it but keeps that thread busy. */
  keepsSmallRounds?: boolean;
  /** Makes batches larger where a round would have more. What neighbouring jobs share is copied once for each batch. */
  mostBatches?: number;
}

/** How far a round of jobs has come. Jobs that were answered from memory count as done. */
export interface RoundProgress {
  stage: string;
  done: number;
  total: number;
}

export interface RunOptions {
  /** Cancels the run, which then fails with the signal's reason. */
  signal?: AbortSignal;
  /** The higher goes first. A function is asked again whenever a thread comes free. */
  priority?: number | (() => number);
  /** Runs with the same key use the same worker where they can. */
  affinity?: string;
  /** The jobs of each round start in order of their distance from here. */
  near?: Point;
  /** Holds the outputs that the run has used, whatever the budget, until a later run that holds has finished. */
  holds?: boolean;
  onProgress?(progress: RoundProgress): void;
  /** Called for every job, whether it was run or remembered. */
  onOutput?(output: unknown, job: Job<unknown>, stage: string): void;
}

interface ScheduledRun extends RunOptions {
  context: BuildContext | undefined;
  held: Cached[];
  /** The batches that it waits for. */
  awaited: Set<Batch>;
  fail(error: unknown): void;
}

/** A job with its entry in the cache, if there is a cache. */
interface Listed {
  box: Box;
  input: unknown;
  index: number;
  cached: Cached | undefined;
}

interface Batch {
  entries: Cached[];
  waiters: Map<ScheduledRun, (outputs: readonly unknown[]) => void>;
  controller: AbortController;
  hasBegun: boolean;
}

function nearestFirst(batches: Listed[][], near: Point | undefined): Listed[][] {
  if (!near) return batches;
  const leastM = (jobs: Listed[]) =>
    jobs.reduce((least, { box }) => Math.min(least, distanceToBox(box, near.x, near.z)), Infinity);
  const distances = new Map(batches.map((jobs) => [jobs, leastM(jobs)]));
  return batches.sort((a, b) => (distances.get(a) as number) - (distances.get(b) as number));
}

export class Scheduler {
  readonly #options: SchedulerOptions;
  #cache: JobCache | undefined;
  /** The unfinished entries of the cache: the batch of each, and its number there. */
  readonly #pending = new Map<Cached, [Batch, number]>();
  readonly #runs = new Set<ScheduledRun>();
  /** The latest finished run of those that hold, numbered in the order in which they began. */
  #holder = { number: 0, held: [] as Cached[] };
  #begun = 0;

  constructor(options: SchedulerOptions = {}) {
    this.#options = options;
    this.#cache = options.budgetBytes === undefined ? undefined : new JobCache(options.budgetBytes);
  }

  /**
   * Pass the same context object while its content is the same: a worker is sent any other, and starts afresh. With none,
   * workers keep the pool's own setup.
   */
  run<Result>(steps: Steps<Result>, context: BuildContext | undefined, options: RunOptions = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      const number = ++this.#begun;
      const ended = new AbortController();
      const end = (released: Cached[]) => {
        ended.abort();
        stopListening();
        this.#runs.delete(run);
        for (const batch of run.awaited) this.#leave(batch, run);
        this.#cache?.release(released);
      };
      const fail = (error: unknown) => {
        if (!ended.signal.aborted) end(run.held);
        reject(error);
      };
      const run: ScheduledRun = { ...options, signal: ended.signal, context, held: [], awaited: new Set(), fail };
      const stopListening = onAbort(options.signal, () => fail(options.signal?.reason));
      const advance = (outputs: unknown[]) => {
        const takeStep = () => {
          const step = steps.next(outputs);
          if (ended.signal.aborted) return;
          if (!step.done) return this.#startRound(step.value, run, advance);
          const holds = run.holds && number > this.#holder.number;
          end(holds ? this.#holder.held : run.held);
          if (holds) this.#holder = { number, held: run.held };
          resolve(step.value);
        };
        inTurn(takeStep, run).catch(fail);
      };
      this.#runs.add(run);
      advance([]);
    });
  }

  /** Fails every unfinished run with the reason, and forgets all outputs for good. The pool is its owner's to close. */
  close(reason: unknown): void {
    this.#cache = undefined;
    this.#holder.held = [];
    for (const run of this.#runs) run.fail(reason);
  }

  #startRound({ stage, jobs }: Round, run: ScheduledRun, onDone: (outputs: unknown[]) => void): void {
    const cache = stage.isForgotten ? undefined : this.#cache;
    const entries = jobs.map((job) => cache?.entryOf(`${stage.name} ${job.id}`, job.essence ?? job.input, run.context));
    const outputs = new Array<unknown>(jobs.length);
    let done = 0;
    const take = (indices: readonly number[]) => {
      for (const index of indices) {
        const cached = entries[index];
        if (!cached) continue;
        outputs[index] = cached.output;
        cache?.hold(cached);
        run.held.push(cached);
      }
      done += indices.length;
      // Any of these calls may cancel the run.
      for (const index of indices) if (!run.signal?.aborted) run.onOutput?.(outputs[index], jobs[index], stage.name);
      if (!run.signal?.aborted) run.onProgress?.({ stage: stage.name, done, total: jobs.length });
      if (done === jobs.length) onDone(outputs);
    };

    const remembered: number[] = [];
    const missing: Listed[] = [];
    const joining: number[] = [];
    const begun = new Set<Cached>();
    for (const [index, cached] of entries.entries()) {
      if (cached?.isMade) remembered.push(index);
      else if (cached && (this.#pending.has(cached) || begun.has(cached))) joining.push(index);
      else {
        missing.push({ box: jobs[index].box, input: jobs[index].input, index, cached });
        if (cached) begun.add(cached);
      }
    }

    const batches = nearestFirst(this.#batchesOf(missing, stage), run.near);
    const pool = batches.length === 1 && this.#options.keepsSmallRounds ? undefined : this.#options.pool;
    const slots = new Map<Batch, [index: number, slot: number][]>();
    const started = batches.map((listed) => {
      const own = listed.map(({ cached }) => cached).filter((cached) => cached !== undefined);
      const batch: Batch = { entries: own, waiters: new Map(), controller: new AbortController(), hasBegun: false };
      for (const [slot, cached] of own.entries()) this.#pending.set(cached, [batch, slot]);
      slots.set(
        batch,
        listed.map(({ index }, slot) => [index, slot]),
      );
      return batch;
    });
    for (const index of joining) {
      const [batch, slot] = this.#pending.get(entries[index] as Cached) as [Batch, number];
      slots.get(batch)?.push([index, slot]) ?? slots.set(batch, [[index, slot]]);
    }
    for (const [batch, own] of slots) {
      batch.waiters.set(run, (made) => {
        for (const [index, slot] of own) outputs[index] = made[slot];
        take(own.map(([index]) => index));
      });
      run.awaited.add(batch);
    }
    for (const [i, batch] of started.entries()) {
      const inputs = batches[i].map(({ input }) => input);
      void this.#make(batch, stage, inputs, run, pool);
    }
    take(remembered);
  }

  #batchesOf(jobs: Listed[], { batchJobs }: Round['stage']): Listed[][] {
    const { mostBatches = Infinity } = this.#options;
    const batches = batchesOf(jobs, batchJobs);
    const isTooFine = batchJobs === undefined && batches.length > mostBatches;
    return isTooFine ? batchesOf(jobs, Math.ceil(jobs.length / mostBatches)) : batches;
  }

  async #make(
    batch: Batch,
    stage: Round['stage'],
    inputs: unknown[],
    run: ScheduledRun,
    pool: SchedulerOptions['pool'],
  ) {
    const { context, affinity } = run;
    const options = {
      signal: batch.controller.signal,
      priority: () => Math.max(...[...batch.waiters.keys()].map(priorityOf)),
      onStart() {
        batch.hasBegun = true;
      },
    };
    const makeHere = () => {
      options.onStart();
      return stage.make(inputs, context as BuildContext);
    };
    let outputs: unknown[];
    try {
      outputs = await (pool?.run(stage.name, inputs, { ...options, affinity, setup: context }) ??
        inTurn(makeHere, options));
    } catch (error) {
      for (const waiter of batch.waiters.keys()) waiter.fail(error);
      return this.#abandon(batch);
    }
    for (const [slot, cached] of batch.entries.entries()) {
      this.#pending.delete(cached);
      this.#cache?.fill(cached, outputs[slot]);
    }
    for (const [waiter, take] of batch.waiters) {
      waiter.awaited.delete(batch);
      try {
        take(outputs);
      } catch (error) {
        waiter.fail(error);
      }
    }
    this.#cache?.release(batch.entries);
  }

  #leave(batch: Batch, run: ScheduledRun): void {
    batch.waiters.delete(run);
    if (batch.waiters.size > 0 || batch.hasBegun) return;
    this.#abandon(batch);
    batch.controller.abort();
  }

  #abandon(batch: Batch): void {
    for (const cached of batch.entries.splice(0)) {
      this.#pending.delete(cached);
      this.#cache?.drop(cached);
    }
  }
}
