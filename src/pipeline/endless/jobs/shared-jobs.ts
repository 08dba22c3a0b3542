import { onAbort } from '../../../core/workers/on-abort.ts';

/** Who waits for a job, and how badly. */
export interface Wish {
  priority(): number;
  signal?: AbortSignal;
}

interface Running<Result> {
  result: Promise<Result>;
  wishes: Set<Wish>;
  controller: AbortController;
}

/**
 * Jobs whose results many chunks need. Each runs once, as urgently as its keenest waiter asks, and is cancelled with
 * the last. The most recently used results are kept.
 */
export class SharedJobs<Result> {
  readonly #capacity: number;
  readonly #running = new Map<string, Running<Result>>();
  /** The least recently used comes first. */
  readonly #done = new Map<string, Result>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  async get(id: string, wish: Wish, start: (wish: Wish) => Promise<Result>): Promise<Result> {
    wish.signal?.throwIfAborted();
    if (this.#done.has(id)) return this.#keep(id, this.#done.get(id) as Result);
    const job = this.#running.get(id) ?? this.#start(id, wish, start);
    job.wishes.add(wish);
    let leave = () => {};
    const left = new Promise<never>((_, reject) => {
      leave = () => {
        reject(wish.signal?.reason);
        job.wishes.delete(wish);
        if (job.wishes.size > 0) return;
        this.#forget(id, job);
        job.controller.abort();
      };
    });
    const stopListening = onAbort(wish.signal, leave);
    try {
      return await Promise.race([job.result, left]);
    } finally {
      stopListening();
    }
  }

  #start(id: string, first: Wish, start: (wish: Wish) => Promise<Result>): Running<Result> {
    const wishes = new Set([first]);
    const controller = new AbortController();
    const priority = () => Math.max(...[...wishes].map((wish) => wish.priority()));
    const result = start({ priority, signal: controller.signal })
      .then((done) => this.#keep(id, done))
      .finally(() => this.#forget(id, job));
    const job: Running<Result> = { result, wishes, controller };
    this.#running.set(id, job);
    return job;
  }

  #forget(id: string, job: Running<Result>): void {
    if (this.#running.get(id) === job) this.#running.delete(id);
  }

  #keep(id: string, result: Result): Result {
    this.#done.delete(id);
    this.#done.set(id, result);
    for (const oldest of this.#done.keys()) {
      if (this.#done.size <= this.#capacity) break;
      this.#done.delete(oldest);
    }
    return result;
  }
}
