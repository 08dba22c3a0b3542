import { append } from '../../core/collections/group-by.ts';
import type { Run } from '../run.ts';

/**
 * Whether the solve of heights takes another round is decided for all runs at once: it does if any run calls for one. Runs
 * that are still moving, such as long ramps between decks, end where that leaves them. So a part of a world comes out as it
 * does in the whole only if it is given the whole's answers. Its own votes then show whether those still hold.
 */
export class RoundVotes {
  readonly answers: boolean[] = [];
  readonly #votes = new Map<Run, number[]>();
  readonly #given: readonly boolean[] | undefined;

  constructor(given?: readonly boolean[]) {
    this.#given = given;
  }

  decide(voters: readonly Run[]): boolean {
    const question = this.answers.length;
    for (const run of new Set(voters)) append(this.#votes, run, question);
    this.answers.push(this.#given ? this.#given[question] === true : voters.length > 0);
    return this.answers[question];
  }

  /** The numbers of the questions to which a run said yes. */
  votesOf(run: Run): number[] {
    return this.#votes.get(run) ?? [];
  }
}

/** Whether these answers are what the votes of all a world's runs give. */
export function areUpheld(answers: readonly boolean[], votes: Iterable<{ votes: readonly number[] }>): boolean {
  const called = new Set<number>();
  for (const run of votes) for (const question of run.votes) called.add(question);
  return answers.every((answer, question) => answer === called.has(question));
}
