import type { Urgency } from '../endless/chunk-maker.ts';

/** Lets a few pieces of work run at a time, the most urgent first. */
export class Turns {
  readonly #waiting = new Map<() => void, Urgency>();
  #free: number;

  constructor(atOnce: number) {
    this.#free = atOnce;
  }

  async take<Result>(urgency: Urgency, work: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => this.#waiting.set(start, urgency));
    try {
      urgency.signal?.throwIfAborted();
      return await work();
    } finally {
      this.#passOn();
    }
  }

  #passOn(): void {
    const priorityOf = ({ priority = 0 }: Urgency) => (typeof priority === 'number' ? priority : priority());
    const [next] = [...this.#waiting].sort(([, a], [, b]) => priorityOf(b) - priorityOf(a));
    if (!next) this.#free++;
    else if (this.#waiting.delete(next[0])) next[0]();
  }
}
