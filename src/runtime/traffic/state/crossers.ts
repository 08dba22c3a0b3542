import { append } from '../../../core/collections/group-by.ts';

// What people ask of cars. Somebody who wants to cross marks the stretches of lane that they will pass. Cars that can
// stop in comfort do so, and the others say that the way is busy. Only when no car does may the person step out.

/** `watching` only looks for a gap. `asking` stops the cars that can stop, and `crossing` stops all. */
export type Intent = 'watching' | 'asking' | 'crossing';

export interface Crosser {
  intent: Intent;
  /** Set by a car that is in the way, or that will be. */
  isBusy: boolean;
  /** Until when they hold back for a car that has waited long. */
  yieldsUntilS: number;
}

interface Mark {
  fromM: number;
  toM: number;
  crosser: Crosser;
}

const NO_MARKS: readonly Mark[] = [];

export class Crossers {
  any = false;
  readonly #marks = new Map<number, Mark[]>();

  clear(): void {
    if (this.any) this.#marks.clear();
    this.any = false;
  }

  mark(crosser: Crosser, spans: readonly { link: number; fromM: number; toM: number }[]): void {
    for (const { link, fromM, toM } of spans) append(this.#marks, link, { fromM, toM, crosser });
    this.any = true;
  }

  on(link: number): readonly Mark[] {
    return (this.any && this.#marks.get(link)) || NO_MARKS;
  }
}
