import { nextJob } from '../../core/workers/queue.ts';
import type { Urgency } from '../endless/chunk-maker.ts';

/** Lets a few pieces of work run at a time, the most urgent first. */
export class Turns {
  readonly #waiting = new Set<Urgency & { start(): void }>();
  #free: number;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  async take<Result>(urgency: Urgency, work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => this.#waiting.add({ priority: urgency.priority, start }));
    try {
      urgency.signal?.throwIfAborted();
      return await work();
    } finally {
      this.#passOn();
    }
  }

  #passOn(): void {
    const next = nextJob(this.#waiting, [], () => false);
    if (!next) this.#free++;
    else if (this.#waiting.delete(next)) next.start();
  }
}
