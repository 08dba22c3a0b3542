import { type Reply, type Request, type Tasks, unpackError } from './messages.ts';
import { onAbort } from './on-abort.ts';
import { onDeath, onMessage, type WorkerHandle } from './port.ts';
import { nextJob, type Queued } from './queue.ts';
import { WorkerError } from './worker-error.ts';

export interface PoolOptions {
  /** Starts a thread whose script calls `serveTasks`. */
  spawn(): WorkerHandle;
  /** The most workers. Each starts when there is first a job for it. */
  size: number;
  /** Sent once to each worker, for the jobs that bring none of their own. */
  setup?: unknown;
}

export interface JobOptions extends Queued {
  /** Cancels the job, which then fails with the signal's reason. One that has begun runs on unheard. */
  signal?: AbortSignal;
  /** Ends the worker of a cancelled job that has begun: for work that costs more than a new worker. */
  interrupts?: boolean;
  /** Buffers of the input that are moved and not copied. */
  transfer?: Iterable<ArrayBuffer>;
  /** Takes the place of the pool's setup. It is sent only if it is not the very object that the worker has already. */
  setup?: unknown;
  /** Called when a worker is given the job. */
  onStart?(): void;
}

interface Job extends JobOptions {
  task: string;
  input: unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: WorkerHandle;
  job: Job | undefined;
  setup?: unknown;
  /** The affinity keys of its latest jobs. */
  keys: string[];
}

const REMEMBERED_KEYS = 4;

/** Runs tasks on threads, in Node or a browser. An idle pool does not keep Node from ending. */
export class WorkerPool<T extends Tasks> {
  readonly #options: PoolOptions;
  readonly #threads = new Set<Thread>();
  readonly #waiting = new Set<Job>();
  #isClosed = false;

  constructor(options: PoolOptions) {
    if (!Number.isInteger(options.size) || options.size < 1) {
      throw new RangeError(`A pool needs a whole number of workers from 1 up, not ${options.size}.`);
    }
    this.#options = options;
  }

  run<Name extends keyof T & string>(task: Name, input: Parameters<T[Name]>[0], options: JobOptions = {}) {
    const { signal } = options;
    let stopListening = () => {};
    const result = new Promise<unknown>((resolve, reject) => {
      if (this.#isClosed) throw closedError();
      signal?.throwIfAborted();
      const job: Job = { ...options, task, input, resolve, reject };
      stopListening = onAbort(signal, () => this.#cancel(job, signal?.reason));
      this.#waiting.add(job);
      this.#dispatch();
    });
    return result.finally(stopListening) as Promise<Awaited<ReturnType<T[Name]>>>;
  }

  /** Ends the workers. Unfinished jobs fail with an `AbortError`. */
  close(): void {
    this.#isClosed = true;
    for (const job of this.#waiting) job.reject(closedError());
    this.#waiting.clear();
    for (const thread of this.#threads) this.#end(thread, closedError());
  }

  #cancel(job: Job, reason: unknown): void {
    job.reject(reason);
    if (this.#waiting.delete(job) || !job.interrupts) return;
    for (const thread of [...this.#threads]) if (thread.job === job) this.#end(thread, reason);
  }

  #dispatch(): void {
    while (this.#waiting.size > 0) {
      const threads = [...this.#threads];
      const idle = threads.filter(({ job }) => !job);
      if (idle.length === 0 && threads.length >= this.#options.size) return;
      const isKnown = (key: string) => threads.some(({ keys }) => keys.includes(key));
      const idleKeys = idle.flatMap(({ keys }) => keys);
      const job = nextJob(this.#waiting, idleKeys, isKnown) as Job;
      this.#waiting.delete(job);
      try {
        this.#give(idle.find(({ keys }) => keys.includes(job.affinity ?? '')) ?? idle[0] ?? this.#spawn(), job);
      } catch (error) {
        job.reject(error);
      }
    }
  }

  #give(thread: Thread, job: Job): void {
    const { task, input, affinity, transfer = [], setup = this.#options.setup } = job;
    if (setup !== thread.setup) thread.worker.postMessage({ setup } satisfies Request, []);
    thread.setup = setup;
    thread.worker.postMessage({ task, input } satisfies Request, [...transfer]);
    thread.worker.ref?.();
    thread.job = job;
    job.onStart?.();
    if (affinity === undefined) return;
    thread.keys = [affinity, ...thread.keys.filter((key) => key !== affinity)].slice(0, REMEMBERED_KEYS);
  }

  #spawn(): Thread {
    const worker = this.#options.spawn();
    const thread: Thread = { worker, job: undefined, keys: [] };
    onMessage<Reply>(worker, (reply) => this.#hear(thread, reply));
    onDeath(worker, (reason) => {
      this.#end(thread, new WorkerError(`A worker died in the task "${thread.job?.task}": ${reason}`));
    });
    worker.unref?.();
    this.#threads.add(thread);
    return thread;
  }

  #hear(thread: Thread, reply: Reply): void {
    if ('result' in reply) thread.job?.resolve(reply.result);
    else thread.job?.reject(unpackError(reply.error));
    thread.job = undefined;
    thread.worker.unref?.();
    this.#dispatch();
  }

  /** The next job gets a new worker. One that cannot start fails each job in turn, so nothing waits for ever. */
  #end(thread: Thread, error: unknown): void {
    if (!this.#threads.delete(thread)) return;
    thread.job?.reject(error);
    thread.worker.terminate();
    this.#dispatch();
  }
}

const closedError = () => new DOMException('The pool of workers is closed.', 'AbortError');
